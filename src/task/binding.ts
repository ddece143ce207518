import { describeError, TaskkeelError } from "../errors/errors.js";
import { checkoutName } from "../git/checkout.js";
import type { Messages } from "../messages/index.js";
import { dispatch } from "../session/dispatch.js";
import { CURRENT, type DamagedTask } from "../store/contract/tasks.js";
import { joinLines, oneLine } from "../text/lines.js";
import type { OpenTask } from "../tools/rules/api.js";
import type { Context } from "../workspace/context.js";
import { belongsHere } from "./checkout.js";
import { ownOpenTasks, type ReadOpenTasks, recentOpenTasks, type TaskFinder } from "./open-tasks.js";
import { requireMayChange } from "./ownership.js";
import { newestFirst } from "./rules/idle.js";
import { claimOf } from "./rules/in-progress.js";
import { progress } from "./rules/recap.js";
import { isOpen, type Task } from "./rules/task.js";

// Which task a call is about. docs/tools.md has these rules as a table.

const LISTED = 5;

export async function bind(context: Context, task: Task): Promise<void> {
  const { caller, config, now } = context;
  const { task: before, cleared, trail } = context.session.state;
  await dispatch(context, { type: "task_bound", task });
  // This entry gives the task what led up to it, even if nothing else happens before it is archived.
  if (caller.session && trail && config.trail !== false && (before?.id !== task.id || cleared)) {
    const stamp = { at: now, session: caller.session, task: task.id };
    await dispatch(context, { type: "facts_seen", facts: [{ kind: "task", slug: task.slug }], stamp });
  }
}

/** The session's own task, archived or not. */
export async function boundTask(context: Context): Promise<Task | undefined> {
  const { task } = context.session.state;
  return task ? context.tx.findTask(task) : taskOfOwnRun(context);
}

/** The task that this process was started for, if it is an agent of a run in this workspace, or works for one. */
export async function taskOfOwnRun(context: TaskFinder & Pick<Context, "runWorker">): Promise<Task | undefined> {
  if (!context.runWorker) return undefined;
  const { tasks } = await recentOpenTasks(context);
  return tasks.find((task): task is Task => !("error" in task) && !!claimOf(task.todos, context.runWorker));
}

export async function namedTask({ tx }: Pick<Context, "tx">, slug: string): Promise<Task> {
  const task = (await tx.findOpen(slug)) ?? (await tx.findArchived(slug));
  if (!task) throw new TaskkeelError("not_found", (m) => m.unknownTask(slug));
  return task;
}

/** The task that a read goes to: the named one, else the session's, else this checkout's current or only open one. */
export async function findTaskToRead(context: Context, slug?: string, read?: ReadOpenTasks): Promise<Task | undefined> {
  if (slug) return namedTask(context, slug);
  return (await boundTask(context)) ?? defaultTask(context, read);
}

export async function taskToRead(context: Context, slug?: string): Promise<Task> {
  const task = await findTaskToRead(context, slug);
  if (!task) throw await noTaskError(context, "ambiguous_task");
  return task;
}

/** As for a read, except that a session never changes a task that it has neither named nor been bound to. */
export async function taskToChange(context: Context, slug?: string): Promise<Task> {
  if (slug || !context.caller.session) return requireMayChange(context, await taskToRead(context, slug));
  const task = await boundTask(context);
  if (!task) throw await noTaskError(context, "not_bound");
  await requireMayChange(context, task);
  if (!context.caller.subagent) await bind(context, task);
  return task;
}

export function requireOpen(task: Task): Task {
  if (!isOpen(task)) throw new TaskkeelError("task_archived", (m) => m.taskArchived(task.slug));
  return task;
}

export function refuseSubagent({ caller }: Pick<Context, "caller">): void {
  if (caller.subagent) throw new TaskkeelError("subagent", (m) => m.subagentCannotChange);
}

/** The task of this checkout that was touched last. */
export async function newestOwnTask(context: Context): Promise<Task | undefined> {
  return newestFirst(await ownOpenTasks(context)).find((task): task is Task => !("error" in task));
}

/** The open tasks, most recently changed first. */
export function summarise(context: Pick<Context, "m" | "root">, tasks: readonly (Task | DamagedTask)[]): OpenTask[] {
  return newestFirst(tasks).map((task) => summaryOf(context, task));
}

export function summaryOf(context: Pick<Context, "m" | "root">, task: Task | DamagedTask): OpenTask {
  if ("error" in task) return { slug: task.slug, error: describeError(task.error, context.m) };
  const elsewhere = belongsHere(context, task) ? {} : { checkout: checkoutName(task.checkout ?? "") };
  return { slug: task.slug, title: task.title, progress: progress(task.todos), ...elsewhere };
}

/** A line each for the newest few. */
export function openTaskLines(tasks: readonly OpenTask[], total: number, m: Messages): string {
  const lines = tasks.slice(0, LISTED).map(({ slug, error, title = "", progress, checkout }) => {
    const where = checkout ? m.aside(m.checkoutName(oneLine(checkout, 100))) : "";
    return `- ${slug}: ${error ?? `${oneLine(title, 100)} [${progress}]${where}`}`;
  });
  return joinLines(...lines, total > LISTED && m.recap.more(total - LISTED));
}

async function defaultTask(context: Context, read?: ReadOpenTasks): Promise<Task | undefined> {
  const [current] = await context.tx.openTasks([CURRENT]);
  const [task, ...others] = current && belongsHere(context, current) ? [current] : await ownOpenTasks(context, read);
  if (!task || others.length > 0) return undefined;
  if ("error" in task) throw task.error;
  return task;
}

async function noTaskError(
  context: TaskFinder & Pick<Context, "m">,
  code: "ambiguous_task" | "not_bound",
): Promise<Error> {
  const { tasks, total } = await recentOpenTasks(context);
  if (total === 0) return new TaskkeelError("no_task", (m) => m.noTask);
  const open = summarise(context, tasks);
  const reason = (m: Messages): string => (code === "not_bound" ? m.notBound : whyNameOne(open, m));
  return new TaskkeelError(code, (m) => joinLines(reason(m), openTaskLines(open, total, m)));
}

/** Why none of the open tasks is taken for granted. */
export function whyNameOne(open: readonly OpenTask[], m: Messages): string {
  return open.every(({ checkout }) => checkout !== undefined) ? m.noTaskHere : m.ambiguousTask;
}
