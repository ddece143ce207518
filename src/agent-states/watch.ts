import type { WorkspaceService } from "../workspace/service.js";
import { observeAgents, type StoredAgent, storedAgents, type TranscriptReader } from "./statuses.js";

const LOOK_EVERY_MS = 400;

/**
 * Calls `onChange` when anything is stored in the workspace's scope, and when an agent's state changes with nothing
 * stored, as when its host is killed. Returns the way to stop.
 */
export async function watchAgents(
  workspace: WorkspaceService,
  read: TranscriptReader,
  onChange: () => void,
): Promise<() => void> {
  const { store, scope } = await workspace.lenientRuntime();
  let agents: StoredAgent[] | undefined;
  let seen: string | undefined;
  let revision = 0;
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  async function look(): Promise<void> {
    const readAt = revision;
    const stored = agents ?? (await workspace.within({}, storedAgents).catch(() => []));
    if (readAt === revision) agents = stored;
    const states = (await observeAgents(stored, read))
      .map((each) => [each.session, each.state, each.waiting_for])
      .join();
    if (isStopped) return;
    if (seen !== undefined && states !== seen) onChange();
    seen = states;
    timer = setTimeout(look, LOOK_EVERY_MS);
  }

  const stopWatching = store.watch(scope, () => {
    revision++;
    agents = undefined;
    onChange();
  });
  await look();
  return () => {
    isStopped = true;
    clearTimeout(timer);
    stopWatching();
  };
}
