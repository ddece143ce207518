import { toJsonLines } from "../schema/json.js";
import { LOG_STEP_BYTES } from "../session/rules/log.js";
import { listSessions } from "../session/session.js";
import type { Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { readTrail, taskTrail } from "./lookup.js";
import { TRAIL_FILE, TRAIL_LIFETIME_DAYS } from "./rules/entry.js";
import { trimTrail } from "./rules/trim.js";

const LIFETIME_MS = TRAIL_LIFETIME_DAYS * 24 * 60 * 60 * 1000;

/** Copies a task's part of the trail into its folder, with which it is about to be archived. */
export async function saveTaskTrail(context: Pick<Context, "tx" | "caller" | "session">, task: Task): Promise<void> {
  const entries = trimTrail((await taskTrail(context, task)).entries, 2 * LOG_STEP_BYTES);
  if (entries.length > 0) await context.tx.writeFile(task, TRAIL_FILE, toJsonLines(entries));
}

/** For hooks, which look once a day. */
export async function expireSessionsDaily(context: Pick<Context, "now" | "tx" | "caller">): Promise<void> {
  const day = context.now.slice(0, 10);
  if ((await context.tx.readRecord("sweeps", "sessions"))?.day === day) return;
  await context.tx.writeRecord("sweeps", "sessions", { day });
  await expireSessions(context);
}

/** Deletes the sessions that have been idle for too long, except those that an open task or a later session still needs. */
export async function expireSessions({ tx, now, caller }: Pick<Context, "tx" | "now" | "caller">): Promise<void> {
  const before = new Date(Date.parse(now) - LIFETIME_MS).toISOString();
  if ((await tx.listSessions({ before, limit: 1 })).length === 0) return;
  const [sessions, open] = [await listSessions(tx), await tx.openTasks()];
  // A task that cannot be read may be the one that a session names.
  const mayBeOpen = (id?: string): boolean => !!id && open.some((task) => "error" in task || task.id === id);
  const continued = new Set<string | undefined>();
  for (const { id, at, state } of sessions) {
    const isNeeded =
      [at, state.importedAt ?? ""].some((time) => time >= before) ||
      id === caller.session ||
      continued.has(id) ||
      mayBeOpen(state.task?.id) ||
      (await readTrail(tx, id)).some(({ task }) => mayBeOpen(task));
    if (isNeeded) continued.add(state.continues);
    else await tx.deleteSession(id);
  }
}
