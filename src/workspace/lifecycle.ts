import { type Change, changesBetween, describeChange } from "../core/changes.js";
import { oneLine } from "../core/excerpt.js";
import { MESSAGES } from "../core/messages/index.js";
import { encodeTask } from "../core/state-format.js";
import { NOTES, TASK_FILES, type Task } from "../core/task.js";
import { allFinished, countByStatus } from "../core/todos.js";
import { workOrder } from "../core/work-order.js";
import { bind } from "./binding.js";
import type { Context } from "./context.js";

// Every change to a task goes through here, so that its state, work order and progress log always agree.

export async function createTask(context: Context, details: Omit<Task, "place">): Promise<Task> {
  const task = await context.tx.create(details);
  for (const note of NOTES) await context.tx.writeFile(task, TASK_FILES[note], "");
  await record(context, task, [context.m.log.started(task.todos.length)]);
  return allFinished(task.todos) ? archiveTask(context, task) : task;
}

/**
 * Stores `after` if it differs from `before`, and archives it if every todo is finished.
 * `cause` goes into the log ahead of the changes.
 */
export async function changeTask(
  context: Context,
  before: Task,
  after: Task,
  cause?: string,
): Promise<{ task: Task; changes: Change[] }> {
  const changes = changesBetween(before, after);
  let task = before;
  if (cause || encodeTask(after) !== encodeTask(before)) {
    task = { ...after, updated_at: context.now };
    if (!allFinished(task.todos)) delete task.finished_at;
    await context.tx.save(task);
    await record(context, task, [...(cause ? [cause] : []), ...changes.map((each) => describeChange(each, context.m))]);
  }
  return { task: await settleTask(context, task), changes };
}

export async function archiveTask(context: Context, open: Task): Promise<Task> {
  const { tx, now, config, session } = context;
  const task = await tx.archive({ ...open, updated_at: now, finished_at: now });
  await record(context, task, [context.m.log.archived]);
  if (session.task?.id === task.id) bind(context, task);

  const { completed: done, cancelled } = countByStatus(task.todos);
  const summary = { ts: now, slug: task.slug, total: task.todos.length, done, cancelled, title: task.title };
  tx.appendLog("summary", summary, config.summary_max_lines);
  return task;
}

export async function reopenTask(context: Context, archived: Task): Promise<Task> {
  const { finished_at = context.now, ...rest } = archived;
  const task = await context.tx.reopen({
    ...rest,
    updated_at: context.now,
    ...(allFinished(archived.todos) ? { finished_at } : {}),
  });
  await record(context, task, [context.m.log.reopened]);
  return task;
}

/** Archives a task that is finished, or else renews a work order that an outside edit has left behind. */
export async function settleTask(context: Context, task: Task): Promise<Task> {
  if (task.place === "archive") return task;
  // A finished task that was reopened stays open until there has been something left to do in it.
  if (allFinished(task.todos) && task.finished_at === undefined) return archiveTask(context, task);

  const stored = await context.tx.readFile(task, TASK_FILES.work_order).catch(() => undefined);
  // Processes may differ in language, and must not take turns at rewriting the file.
  const isCurrent = [context.m, ...Object.values(MESSAGES)].some((m) => workOrder(task, m) === stored);
  if (!isCurrent) await record(context, task, []);
  return task;
}

export async function logProgress({ tx, now }: Context, task: Task, lines: readonly string[]): Promise<void> {
  if (lines.length === 0) return;
  const log = (await tx.readFile(task, TASK_FILES.progress)) ?? "";
  const added = lines.map((line) => `[${now}] ${oneLine(line)}\n`).join("");
  await tx.writeFile(task, TASK_FILES.progress, log === "" || log.endsWith("\n") ? log + added : `${log}\n${added}`);
}

async function record(context: Context, task: Task, lines: readonly string[]): Promise<void> {
  await context.tx.writeFile(task, TASK_FILES.work_order, workOrder(task, context.m));
  await logProgress(context, task, lines);
}
