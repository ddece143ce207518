import { resolve } from "node:path";
import { type ImportedPlan, importPlan } from "../plan-file/import.js";
import { requireHere, taskToReview } from "../proof/reviewed-task.js";
import { withCodeSeen, withResult } from "../proof/rules/proof.js";
import { currentTree } from "../proof/snapshots.js";
import { namedTask, newestOwnTask, requireOpen } from "../task/binding.js";
import { catchUp } from "../task/catch-up.js";
import { belongsHere } from "../task/checkout.js";
import { archiveTask, changeTask, saveProof } from "../task/lifecycle.js";
import { readableOpenTasks } from "../task/open-tasks.js";
import { isOpen, type Task, type TaskRef } from "../task/rules/task.js";
import { allFinished, withStatus, withTodo } from "../task/rules/todo-list.js";
import { checkName } from "../text/names.js";
import { startTask } from "../tools/start.js";
import type { Context } from "../workspace/context.js";
import { brokenSteps } from "./rules/next-step.js";
import { loadTask } from "./stored-steps.js";

// What `taskkeel run` does to a task as a whole.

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
  const plan = await importPlan(context, resolve(context.cwd, planFile));
  // A file outside the project is not followed, and its task is known by its title.
  const isItsTask = (task: Task): boolean =>
    belongsHere(context, task) &&
    task.plan_file?.path === plan.task.plan_file?.path &&
    (task.plan_file !== undefined || task.title === plan.task.title);
  const open = (await readableOpenTasks(context.tx)).find(isItsTask);
  return open ? { task: await catchUp(context, open) } : { task: plan.task, plan };
}

/** Stores a plan's task if it is new, and reopens the steps whose checks failed when they were last run. */
export async function prepareTask(context: Context, choice: TaskChoice): Promise<Task> {
  const { task, plan } = await findTaskToRun(context, choice);
  if (plan) return namedTask(context, (await startTask(context, { parallel: true }, plan)).slug);
  const reopened = brokenSteps(task).map((todo) => ({
    ...withStatus(todo, "pending", context.now),
    start_tree: undefined,
  }));
  return reopened.length > 0 ? (await changeTask(context, task, reopened.reduce(withTodo, task))).task : task;
}

/** Records a run of `check` for the steps with these `ids` alone. */
export async function recordRecheck(
  context: Context,
  ref: TaskRef,
  { check, ids, passed, folder }: { check: string; ids: readonly number[]; passed: boolean; folder?: string },
): Promise<void> {
  const task = await loadTask(context, ref);
  const tree = await currentTree(context, task);
  const { todos } = withResult(task, check, { passed, at: context.now, tree, folder });
  const recorded = { ...task, todos: task.todos.map((todo, index) => (ids.includes(todo.id) && todos[index]) || todo) };
  await saveProof(context, tree ? withCodeSeen(recorded, tree) : recorded, [context.m.log.verified(check, passed)]);
}

/** Archives a task that has nothing left to do or to mend. `unproven` are steps that someone else has marked as verified. */
export async function closeTask(context: Context, ref: TaskRef, unproven: readonly number[]): Promise<Task> {
  const stored = await loadTask(context, ref);
  const todos = stored.todos.map((todo) =>
    todo.verified && unproven.includes(todo.id) ? { ...todo, verified: false, last_run: undefined } : todo,
  );
  const task = { ...stored, todos };
  if (todos.some((todo, index) => todo !== stored.todos[index])) await saveProof(context, task);
  const isDone = isOpen(task) && allFinished(todos) && brokenSteps(task).length === 0;
  return isDone ? archiveTask(context, task) : task;
}
