import { resolve } from "node:path";
import { isWritable } from "../plan-file/file.js";
import { type ImportedPlan, importPlan } from "../plan-file/import.js";
import { requireHere, taskToReview } from "../proof/reviewed-task.js";
import { withCodeSeen, withFailure, withJudgement } from "../proof/rules/proof.js";
import { invalid } from "../schema/fields.js";
import { namedTask, newestOwnTask, requireOpen } from "../task/binding.js";
import { catchUp } from "../task/catch-up.js";
import { belongsHere } from "../task/checkout.js";
import { archiveTask, changeTask, reopenTask, saveProof } from "../task/lifecycle.js";
import { readableOpenTasks } from "../task/open-tasks.js";
import { isOpen, type Task, type TaskRef } from "../task/rules/task.js";
import { sameValue } from "../task/rules/todo.js";
import { allFinished, withTodo } from "../task/rules/todo-list.js";
import { checkName } from "../text/names.js";
import { startTask } from "../tools/start.js";
import type { Context } from "../workspace/context.js";
import type { Consent } from "./rules/consent.js";
import { brokenSteps } from "./rules/next-step.js";
import { isAllProved, stepsByOutcome } from "./rules/summary.js";
import type { Check } from "./rules/verdict.js";
import { loadTask, toDoAfresh } from "./stored-steps.js";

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

interface Recheck extends Check {
  ids: readonly number[];
  passed: boolean;
  tree?: string;
  /** The pass is all that the step lacks. */
  canVerify: boolean;
}

/** A pass renews what was known of these steps. */
export async function recordRecheck(context: Context, ref: TaskRef, recheck: Recheck): Promise<void> {
  const { check, ids, passed, folder, tree, canVerify } = recheck;
  const task = await loadTask(context, ref);
  const result = { passed, at: context.now, tree, folder };
  const todos = task.todos.map((todo) => {
    if (!ids.includes(todo.id)) return todo;
    if (!passed) return withFailure(todo, result);
    const outcome = todo.passing ? "passing" : todo.verified || canVerify ? "verified" : undefined;
    return outcome ? withJudgement(todo, { outcome, editedTests: todo.edited_tests }, result) : todo;
  });
  const rechecked = tree ? withCodeSeen({ ...task, todos }, tree) : { ...task, todos };
  await saveProof(context, rechecked, [context.m.log.verified(check, passed)]);
}

/**
 * Archives a task whose steps are all proved. Any other stays open, or the next run would take the plan's ticks for a
 * person's. `unproven` are steps that someone else has marked as verified.
 */
export async function closeTask(
  context: Context,
  ref: TaskRef,
  unproven: readonly number[],
  consent: Consent,
): Promise<Task> {
  const stored = await loadTask(context, ref);
  const todos = stored.todos.map((todo) =>
    todo.verified && unproven.includes(todo.id) ? { ...todo, verified: false, last_run: undefined } : todo,
  );
  const task = { ...stored, todos };
  if (todos.some((todo, index) => todo !== stored.todos[index])) await saveProof(context, task);
  const isDone = isOpen(task) && allFinished(todos) && isAllProved(stepsByOutcome(todos, consent));
  return isDone ? archiveTask(context, task) : task;
}
