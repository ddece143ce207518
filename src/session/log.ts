import type { Transaction } from "../store/store.js";
import { storedBytes } from "../trail/rules/trim.js";
import type { Context } from "../workspace/context.js";
import { preview } from "./rules/activity.js";
import { type ActivityEntry, activityIn, byTime, LOG_STEP_BYTES, type LogEntry, trimLog } from "./rules/log.js";

export async function appendToLog(
  { tx, config, caller, now }: Pick<Context, "tx" | "config" | "caller" | "now">,
  entries: readonly LogEntry[],
): Promise<void> {
  const id = caller.session ?? "";
  const before = await tx.sessionLogBytes(id);
  await tx.appendToSessionLog(id, entries, now);
  const after = entries.reduce((sum, entry) => sum + storedBytes(entry), before);
  if (Math.floor(after / LOG_STEP_BYTES) > Math.floor(before / LOG_STEP_BYTES))
    await tx.replaceSessionLog(id, trimLog(await tx.readSessionLog(id), config));
}

/** `detail` is masked and cut to a preview here. Activity alone is no reason to start storing things in a project. */
export async function logActivity(
  context: Context,
  entry: Omit<ActivityEntry, "kind" | "at" | "worker">,
): Promise<void> {
  const { tx, now, caller } = context;
  if (await tx.isEmpty()) return;
  const worker = caller.subagent || !caller.session ? context.worker?.name : undefined;
  await appendToLog(context, [{ kind: "activity", at: now, ...entry, detail: await preview(entry.detail), worker }]);
}

/** The newest activity of all sessions, oldest first. */
export async function recentActivity(
  tx: Transaction,
  limit: number,
): Promise<(ActivityEntry & { session?: string })[]> {
  let newest: (ActivityEntry & { session?: string })[] = [];
  for (const { id, at } of await tx.listSessions({ limit })) {
    if (newest.length === limit && byTime({ at }, newest[0] ?? { at }) < 0) break;
    const own = activityIn(await tx.readSessionLog(id)).map((entry) => ({ ...entry, session: id || undefined }));
    newest = [...own, ...newest].sort(byTime).slice(-limit);
  }
  return newest;
}
