import { TaskkeelError } from "../errors/errors.js";
import { listSessions } from "../session/session.js";
import type { Context } from "../workspace/context.js";
import type { Task } from "./rules/task.js";

// Where several people share a scope, a task belongs to whoever started it, and to admins. Everyone can read it.
// A task of irmia or of the first release names nobody, so it belongs to the sessions that are bound to it.

type Asker = Pick<Context, "tx" | "person" | "session">;

export function mayChange({ person, session }: Pick<Context, "person" | "session">, task: Task): boolean {
  if (!person || person.isAdmin) return true;
  return task.started_by === undefined ? session.state.task?.id === task.id : task.started_by === person.id;
}

/** Besides their own tasks, people may take up one that is nobody's. */
export async function mayResume(context: Asker, task: Task): Promise<boolean> {
  if (mayChange(context, task)) return true;
  if (task.started_by !== undefined) return false;
  return !(await listSessions(context.tx)).some(({ state }) => state.task?.id === task.id);
}

export async function requireMayResume(context: Asker, task: Task): Promise<Task> {
  if (await mayResume(context, task)) return task;
  throw new TaskkeelError("forbidden", (m) => m.notYourTask(task.slug));
}

export async function requireMayChange(context: Asker, task: Task): Promise<Task> {
  if (mayChange(context, task)) return task;
  await requireMayResume(context, task);
  throw new TaskkeelError("not_bound", (m) => m.resumeThis(task.slug));
}

/** The line under the brief of a task that is not the session's. */
export async function resumeHint(context: Asker & Pick<Context, "m">, task: Task): Promise<string> {
  return context.m[(await mayResume(context, task)) ? "resumeThis" : "notYourTask"](task.slug);
}
