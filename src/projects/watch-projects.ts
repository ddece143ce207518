import type { TranscriptReader } from "../agent-states/statuses.js";
import { watchAgents } from "../agent-states/watch.js";
import type { WorkspaceService } from "../workspace/service.js";
import { entryFor } from "./project-list.js";
import type { Project, Projects } from "./projects.js";

const LIST_EVERY_MS = 500;

/** Calls `onChange` after a change in the list of projects, or in any but `shown`. Returns the way to stop. */
export async function watchOtherProjects(
  projects: Projects,
  shown: WorkspaceService,
  read: TranscriptReader,
  onChange: () => void,
): Promise<() => void> {
  const language = await shown.language();
  const shownId = entryFor(await shown.lenientRuntime()).id;
  const watched = new Map<string, (() => void) | undefined>();
  let isStopped = false;

  /** The overview says why a project cannot be watched. */
  const watch = ({ open }: Project) =>
    open(language)
      .then((workspace) => watchAgents(workspace, read, onChange))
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
