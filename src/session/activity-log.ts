import type { Context } from "../workspace/context.js";
import { type Activity, preview } from "./rules/activity.js";

/** `detail` is masked and cut to a preview here. */
export async function logActivity(context: Context, entry: Omit<Activity, "ts" | "session" | "worker">): Promise<void> {
  const { tx, now, caller, config } = context;
  const detail = await preview(entry.detail);
  const worker = caller.subagent || !caller.session ? context.worker?.name : undefined;
  tx.appendLog("activity", { ts: now, ...entry, detail, session: caller.session, worker }, config.activity_max_lines);
}
