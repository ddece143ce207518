import { resolve } from "node:path";
import { isWritable } from "../plan-file/file.js";
import { type ImportedPlan, importPlan } from "../plan-file/import.js";
import { requireHere, taskToReview } from "../proof/reviewed-task.js";
import { invalid } from "../schema/fields.js";
import { namedTask, newestOwnTask, requireOpen } from "../task/binding.js";
import { catchUp } from "../task/catch-up.js";
import { belongsHere } from "../task/checkout.js";
import { changeTask, reopenTask } from "../task/lifecycle.js";
import { readableOpenTasks } from "../task/open-tasks.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { sameValue } from "../task/rules/todo.js";
import { allFinished, withTodo } from "../task/rules/todo-list.js";
import { checkName } from "../text/names.js";
import { startTask } from "../tools/start.js";
import type { Context } from "../workspace/context.js";
import { brokenSteps } from "./rules/next-step.js";
import { toDoAfresh } from "./stored-steps.js";

export interface TaskChoice {
  planFile?: string;
  slug?: string;
}

/** With `plan`, the task is not stored yet. */
export async function findTaskToRun(
  context: Context,
  { planFile, slug }: TaskChoice,
): Promise<{ task: Task; plan?: ImportedPlan }> {
  if (planFile === undefined) {
    const named = slug && checkName("task", slug);
    const task = requireOpen((!named && (await newestOwnTask(context))) || (await taskToReview(context, named)));
    requireHere(context, task);
    return { task: await catchUp(context, task) };
  }
  const file = resolve(context.cwd, planFile);
  const plan = await importPlan(context, file);
  // A file outside the project is not followed, and its task is known by its title.
  const isItsTask = (task: Task): boolean =>
    belongsHere(context, task) &&
    task.plan_file?.path === plan.task.plan_file?.path &&
    (task.plan_file !== undefined || task.title === plan.task.title);
  const open = (await readableOpenTasks(context.tx)).find(isItsTask);
  if (open) {
    const task = await catchUp(context, open);
    // Only its ticks wait for a file that cannot be written. With any other problem, the task is not what the file says.
    const { path, problem } = task.plan_file ?? {};
    if (problem && isWritable(file)) throw invalid(() => `${path}: ${problem}`);
    return { task };
  }
  const finished = allFinished(plan.task.todos) && (await lastArchived(context, plan.task, isItsTask));
  return finished ? { task: finished } : { task: plan.task, plan };
}

/** The task that has done this very plan. It knows how each step was proved, which the plan's ticks do not say. */
async function lastArchived(
  { tx }: Context,
  read: Task,
  isItsTask: (task: Task) => boolean,
): Promise<Task | undefined> {
  const stepsOf = ({ todos }: Task): unknown => todos.map(({ content }) => content);
  const hasItsChecks = ({ todos }: Task): boolean =>
    read.todos.every(({ check }, n) => !check || check === todos[n]?.check);
  const last = (await tx.readLog("summary")).findLast(({ title }) => title === read.title);
  const task = last && (await tx.findArchived(last.slug));
  const isSame = task && isItsTask(task) && sameValue(stepsOf(task), stepsOf(read)) && hasItsChecks(task);
  return isSame && allFinished(task.todos) ? task : undefined;
}

/** Makes sure that the task is stored and open, and reopens the steps whose checks failed when they were last run. */
export async function prepareTask(context: Context, choice: TaskChoice): Promise<Task> {
  const { task: found, plan } = await findTaskToRun(context, choice);
  const stored = plan ? await namedTask(context, (await startTask(context, { parallel: true }, plan)).slug) : found;
  const task = isOpen(stored) ? stored : await reopenTask(context, stored);
  const reopened = brokenSteps(task).map((todo) => toDoAfresh(todo, context.now));
  return reopened.length > 0 ? (await changeTask(context, task, reopened.reduce(withTodo, task))).task : task;
}
