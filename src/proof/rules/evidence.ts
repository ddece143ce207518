import type { Config } from "../../config/rules/config.js";
import type { CheckRun } from "../../shell/check-run.js";
import { firstWritingPart } from "../../shell/read-only.js";
import { currentTodo } from "../../task/rules/in-progress.js";
import type { Task } from "../../task/rules/task.js";
import { type CheckResult, type Evidence, isFinished, type StoredTodo } from "../../task/rules/todo.js";
import { hasOwnCheck, lastPassOf, withCodeSeen, withFailure, withoutPass, withPass } from "./proof.js";

// What tool calls prove about todos. Taskkeel never runs a check: it only watches the agent do so.

/** An edit makes stale every pass that names no code. It is also progress on `current`, the id of the editor's own step. */
export function recordEdit(task: Task, current?: number): Task {
  return withEvidence(withCodeSeen(task), (todo) => ({
    ...(!todo.evidence?.tree && { passed: false }),
    ...(todo.id === current && { edited: true }),
  }));
}

/** How one command ran each check, by the check's text. */
type Runs = ReadonlyMap<string, CheckRun>;

/** Records a command's result for every todo whose check it decides. `ran` is the number of its tests. */
export function recordRuns(task: Task, runs: Runs, result: CheckResult, current?: number, ran?: number): Task {
  const { passed, at, tree, folder } = result;
  const withRuns = withEvidence(task, (todo) => {
    const run = runs.get(todo.check);
    if (run?.kind !== "decisive") return {};
    // In `npm test && npm run lint`, the failure may be the other command's.
    const failed = !passed && todo.id === current && (run.rest === "" || firstWritingPart(run.rest) === undefined);
    const shared = !hasOwnCheck(todo, task.todos) || undefined;
    return { passed, at, tree, folder, shared, ...(failed && { failed, ran }) };
  });
  if (!tree) return withRuns;

  const underWay = new Set(task.todos.flatMap(({ status, check }) => (status === "in_progress" ? check : [])));
  const todos = withRuns.todos.map((todo): StoredTodo => {
    const run = todo.status === "completed" ? runs.get(todo.check ?? "") : undefined;
    if (run?.kind !== "decisive") return todo;
    // A pass renews a step that was verified, and counts for one that was completed on this very code.
    if (passed) return lastPassOf(todo) || todo.end_tree === tree ? withPass(todo, task.todos, result) : todo;
    // A failure may be that of the next command, or of a step under way that shares the check.
    const isItsOwn = run.rest === "" && (!underWay.has(todo.check) || todo.last_run?.tree === tree);
    return isItsOwn ? withFailure(todo, result) : todo;
  });
  return withCodeSeen({ ...withRuns, todos }, tree);
}

/** Records a run of the project's tests for the steps that have no check: the `current` one, and any that ended on this code. */
export function recordTests(task: Task, result: CheckResult, current?: number): Task {
  const { passed, at, tree } = result;
  const todos = task.todos.map((todo): StoredTodo => {
    if (todo.check) return todo;
    if (todo.id === current) return { ...todo, evidence: passed ? { passed, at, tree } : undefined };
    if (todo.status !== "completed" || todo.end_tree !== tree) return todo;
    return passed ? withPass(todo, task.todos, result) : withoutPass(todo);
  });
  return { ...task, todos };
}

/**
 * The todo that a successful call of an ordinary tool completes, if any. A pass says that the step is done only if the
 * check could not have passed all along: it failed during the step, or it is this step's alone and there was an edit.
 */
export function todoToAdvance(
  task: Task,
  setting: Config["auto_advance"],
  runs: Runs,
  worker?: string,
): StoredTodo | undefined {
  const todo = currentTodo(task.todos, worker);
  if (!todo || setting === "off" || task.mirror) return undefined;
  const { check, evidence = {} } = todo;
  if (!check) return setting === "any_tool" ? todo : undefined;
  if (!evidence.passed || runs.get(check)?.kind !== "decisive") return undefined;
  const isChanged = evidence.tree && todo.start_tree ? evidence.tree !== todo.start_tree : evidence.edited;
  return evidence.failed || (isChanged && !evidence.shared) ? todo : undefined;
}

/** Returns the same task if nothing is new, so that most calls store nothing. */
function withEvidence(task: Task, factsFor: (todo: StoredTodo & { check: string }) => Evidence): Task {
  const todos = task.todos.map((todo) => {
    if (!todo.check || isFinished(todo)) return todo;
    const facts = Object.entries(factsFor({ ...todo, check: todo.check })) as [keyof Evidence, unknown][];
    const changed = facts.filter(([fact, holds]) => (holds ?? false) !== (todo.evidence?.[fact] ?? false));
    return changed.length === 0 ? todo : { ...todo, evidence: { ...todo.evidence, ...Object.fromEntries(changed) } };
  });
  return todos.every((todo, index) => todo === task.todos[index]) ? task : { ...task, todos };
}
