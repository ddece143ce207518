import type { Activity } from "../core/activity.js";
import type { Context } from "./context.js";

export function logActivity({ tx, now, caller, config }: Context, entry: Omit<Activity, "ts" | "session">): void {
  tx.appendLog("activity", { ts: now, ...entry, session: caller.session }, config.activity_max_lines);
}
