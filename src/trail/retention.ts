import { toJsonLines } from "../schema/json-lines.js";
import { LOG_STEP_BYTES } from "../session/rules/log.js";
import { listSessions } from "../session/session.js";
import type { Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { readTrail, taskTrail } from "./lookup.js";
import { TRAIL_FILE, TRAIL_LIFETIME_DAYS } from "./rules/entry.js";
import { trimTrail } from "./rules/trim.js";

const LIFETIME_MS = TRAIL_LIFETIME_DAYS * 24 * 60 * 60 * 1000;

/** Copies a task's part of the trail into its folder, with which it is about to be archived. */
export async function saveTaskTrail(context: Context, task: Task): Promise<void> {
  const entries = trimTrail((await taskTrail(context, task)).entries, 2 * LOG_STEP_BYTES);
  if (entries.length > 0) await context.tx.writeFile(task, TRAIL_FILE, toJsonLines(entries));
}

/** Deletes the sessions that have been idle for too long, except the caller's and those that an open task still needs. */
export async function expireSessions({ tx, now, caller }: Context): Promise<void> {
  const before = new Date(Date.parse(now) - LIFETIME_MS).toISOString();
  const idle = (await listSessions(tx, { before })).filter(({ id }) => id !== caller.session);
  const open = idle.length > 0 ? await tx.openTasks() : [];
  // A task that cannot be read may be the one that a session names.
  const mayBeOpen = (id?: string): boolean => !!id && open.some((task) => "error" in task || task.id === id);
  for (const { id, state } of idle)
    if (!mayBeOpen(state.task?.id) && !(await readTrail(tx, id)).some(({ task }) => mayBeOpen(task)))
      await tx.deleteSession(id);
}
