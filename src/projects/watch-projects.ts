import type { TranscriptReader } from "../agent-states/statuses.js";
import { watchAgents } from "../agent-states/watch.js";
import type { WorkspaceService } from "../workspace/service.js";
import type { Project, Projects } from "./projects.js";

const LIST_EVERY_MS = 500;

/**
 * Calls `onChange` after a change in any project, in the list of them, or in `shown`, which may be another scope of one.
 * `isElsewhere` means that `shown` is as it was. Returns the way to stop.
 */
export async function watchProjects(
  projects: Projects,
  shown: WorkspaceService,
  read: TranscriptReader,
  onChange: (isElsewhere: boolean) => void,
): Promise<() => void> {
  const language = await shown.language();
  const watched = new Map<string, () => void>();
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  // One change may be seen by two watchers in the same tick.
  let due: { isElsewhere: boolean } | undefined;
  function announce(isElsewhere: boolean): void {
    if (due) {
      due.isElsewhere &&= isElsewhere;
      return;
    }
    const change = { isElsewhere };
    due = change;
    setTimeout(() => {
      due = undefined;
      if (!isStopped) onChange(change.isElsewhere);
    }, 5);
  }
  const [here, elsewhere] = [(): void => announce(false), (): void => announce(true)];

  /** The overview says why a project cannot be watched. */
  const watch = (project: Project): Promise<() => void> =>
    project
      .open(language)
      .then((workspace) => watchAgents(workspace, read, elsewhere))
      .catch(() => () => undefined);

  async function followList(isFirst = false): Promise<void> {
    const listed: Project[] = await projects.list().catch(() => []);
    const added = listed.filter(({ id }) => !watched.has(id));
    const dropped = [...watched].filter(([id]) => isStopped || !listed.some((project) => project.id === id));
    for (const [id, stop] of dropped) {
      stop();
      watched.delete(id);
    }
    for (const project of added) watched.set(project.id, await watch(project));
    if (isStopped) return stopWatching();
    if (!isFirst && added.length + dropped.length > 0) elsewhere();
    timer = setTimeout(followList, LIST_EVERY_MS);
  }

  function stopWatching(): void {
    for (const stop of watched.values()) stop();
    watched.clear();
  }

  const stops = [await watchAgents(shown, read, here), shown.watchConfig(here), stopWatching];
  await followList(true);
  return () => {
    isStopped = true;
    clearTimeout(timer);
    for (const stop of stops) stop();
  };
}
