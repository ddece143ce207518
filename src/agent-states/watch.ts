import { journalsStamp, runsFolder } from "../run/recorded-runs.js";
import type { WorkspaceService } from "../workspace/service.js";
import type { StoredAgent } from "./rules/record.js";
import { observeAgents, storedAgents, type TranscriptReader } from "./statuses.js";

const LOOK_EVERY_MS = 400;

/**
 * Calls `onChange` when anything is stored in the workspace's scope, and when an agent's state changes with nothing
 * stored, as when its host is killed, or a run begins another attempt. Returns the way to stop.
 */
export async function watchAgents(
  workspace: WorkspaceService,
  read: TranscriptReader,
  onChange: () => void,
): Promise<() => void> {
  const runtime = await workspace.lenientRuntime();
  let journals: string | undefined;
  let agents: Promise<StoredAgent[]> | undefined;
  let seen: string | undefined;
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  async function look(): Promise<void> {
    // The page's own request reports a folder that cannot be read.
    const stamp = await Promise.resolve(runsFolder(runtime)).then(journalsStamp).catch(String);
    if (stamp !== journals) agents = undefined;
    journals = stamp;
    agents ??= workspace.within({}, storedAgents).catch(() => []);
    const statuses = await observeAgents(await agents, read);
    const states = statuses.map((each) => [each.session, each.state, each.waiting_for]).join();
    if (isStopped) return;
    if (seen !== undefined && states + stamp !== seen) onChange();
    seen = states + stamp;
    timer = setTimeout(look, LOOK_EVERY_MS);
  }

  const stopWatching = runtime.store.watch(runtime.scope, () => {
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
