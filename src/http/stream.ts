import { streamSSE } from "hono/streaming";
import type { TranscriptReader } from "../agent-states/statuses.js";
import { watchAgents } from "../agent-states/watch.js";
import type { Projects } from "../projects/projects.js";
import { watchOtherProjects } from "../projects/watch-projects.js";
import { watchPlanFiles } from "../task/routes/plan-file.js";
import type { RequestContext } from "./request.js";

/** Often enough that no proxy takes a quiet stream for a dead one. */
const HEARTBEAT_MS = 20_000;

/** Says `changed` at each change in the request's scope. With `all=1` it follows agents too, and other projects. */
export async function streamChanges(c: RequestContext, projects: Projects, read: TranscriptReader): Promise<Response> {
  const { workspace } = c.var;
  // A page has to hear that a broken config has been mended.
  const { store, scope } = await workspace.lenientRuntime();
  return streamSSE(c, async (stream) => {
    const aborted = new Promise<void>((resolve) => stream.onAbort(resolve));
    const changed = (): void => void stream.writeSSE({ data: "changed" });
    const elsewhere = (): void => void stream.writeSSE({ data: "elsewhere" });
    const stops =
      c.req.query("all") === "1"
        ? [await watchAgents(workspace, read, changed), await watchOtherProjects(projects, workspace, read, elsewhere)]
        : [store.watch(scope, changed)];
    stops.push(workspace.watchConfig(changed), await watchPlanFiles(workspace, changed));
    const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MS);
    changed();
    await aborted;
    clearInterval(heartbeat);
    for (const stop of stops) stop();
  });
}
