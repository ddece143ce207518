import { streamSSE } from "hono/streaming";
import { watchAgents } from "../agent-states/watch.js";
import { readUnsentEvent } from "../hosts/registry.js";
import { entryFor } from "../projects/project-list.js";
import type { Project, Projects } from "../projects/projects.js";
import { watchPlanFiles } from "../task/routes/plan-file.js";
import type { RequestContext } from "./request.js";

/** Often enough that no proxy takes a quiet stream for a dead one. */
const HEARTBEAT_MS = 20_000;
const LIST_EVERY_MS = 500;

/** Says `changed` at each change in the request's scope. With `all=1` it follows agents too, and other projects. */
export async function streamChanges(c: RequestContext, projects: Projects): Promise<Response> {
  const { workspace } = c.var;
  // A page has to hear that a broken config has been mended.
  const runtime = await workspace.lenientRuntime();
  return streamSSE(c, async (stream) => {
    const aborted = new Promise<void>((resolve) => stream.onAbort(resolve));
    const changed = (): void => void stream.writeSSE({ data: "changed" });
    const elsewhere = (): void => void stream.writeSSE({ data: "elsewhere" });
    const stops =
      c.req.query("all") === "1"
        ? [
            await watchAgents(workspace, readUnsentEvent, changed),
            await watchOtherProjects(projects, entryFor(runtime).id, elsewhere),
          ]
        : [runtime.store.watch(runtime.scope, changed)];
    stops.push(workspace.watchConfig(changed), await watchPlanFiles(workspace, changed));
    const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MS);
    changed();
    await aborted;
    clearInterval(heartbeat);
    for (const stop of stops) stop();
  });
}

/** Calls `onChange` after a change in the list of projects, or in any but the one shown. Returns the way to stop. */
async function watchOtherProjects(projects: Projects, shownId: string, onChange: () => void): Promise<() => void> {
  const watched = new Map<string, (() => void) | undefined>();
  let isStopped = false;

  /** The overview says why a project cannot be watched. */
  const watch = ({ open }: Project) =>
    open()
      .then((workspace) => watchAgents(workspace, readUnsentEvent, onChange))
      .catch(() => undefined);

  /** Returns whether the list has changed. */
  async function followList(): Promise<boolean> {
    const listed: Project[] = isStopped ? [] : await projects.list().catch(() => []);
    const added = listed.filter(({ id }) => !watched.has(id));
    const dropped = [...watched].filter(([id]) => !listed.some((project) => project.id === id));
    for (const [id, stop] of dropped) {
      stop?.();
      watched.delete(id);
    }
    for (const project of added) watched.set(project.id, project.id === shownId ? undefined : await watch(project));
    return added.length + dropped.length > 0;
  }

  await followList();
  // Once it is stopped, one more round drops every project.
  const timer = setTimeout(async () => {
    if ((await followList()) && !isStopped) onChange();
    if (!isStopped || watched.size > 0) timer.refresh();
  }, LIST_EVERY_MS);
  return () => {
    isStopped = true;
  };
}
