import type { LocalizedText } from "../../messages/index.js";
import type { Task } from "../../task/rules/task.js";
import type { CheckResult, StoredTodo, Todo } from "../../task/rules/todo.js";

// Ties steps to the code that they were done on. A tree is the id of a snapshot of the working files.

/**
 * What is known of a completed step. `changed` was verified on other code than there is now. `passing` changed files
 * and passed, with nothing to show that it would have failed without them. `failing` was seen to fail its check.
 */
export type Proof = "verified" | "passing" | "changed" | "failing" | "claimed";

export function proofOf(todo: Todo): Proof | undefined {
  const { status, verified, passing, code_changed, code_unknown, last_run } = todo;
  if (status !== "completed") return undefined;
  if (verified && code_unknown) return "claimed";
  if (verified) return code_changed ? "changed" : "verified";
  return last_run?.passed === false ? "failing" : passing ? "passing" : "claimed";
}

/** `editedTests` were there before the step, and as they were then they fail on its code. With `isAsked`, the pass came from removing tests that the step names. */
export type Judgement =
  | { outcome: "verified" | "passing"; editedTests?: string[] }
  | { outcome: "not_done"; why: LocalizedText; isAsked?: boolean };

/** Stores a judgement on a completed todo. `run` is the pass that was judged. One that is not done reads as claimed. */
export function withJudgement(todo: StoredTodo, judgement: Judgement, run = todo.last_run): StoredTodo {
  const counts = judgement.outcome !== "not_done";
  return {
    ...todo,
    verified: todo.check ? judgement.outcome === "verified" : undefined,
    passing: judgement.outcome === "passing" || undefined,
    edited_tests: counts ? judgement.editedTests : undefined,
    last_run: counts ? run : undefined,
    code_changed: undefined,
    code_unknown: undefined,
  };
}

/** In a task with no checks and no passes every step is only claimed, which is not worth saying of each. */
export function shownProof(todo: Todo, todos: readonly Todo[]): Proof | undefined {
  return todos.some(({ check, passing }) => check || passing) ? proofOf(todo) : undefined;
}

/** Whether a look at the code could change what is said of a step. */
export function dependsOnCode({ todos }: Task): boolean {
  return todos.some(({ verified, last_run }) => verified && last_run?.tree);
}

/** Returns the same task if nothing is new. Without a `tree`, all that is known is that the code has changed. */
export function withCodeSeen(task: Task, tree?: string): Task {
  const todos = task.todos.map((todo) => {
    const isChanged = Boolean(todo.verified && todo.last_run?.tree && todo.last_run.tree !== tree);
    return isChanged === Boolean(todo.code_changed) && !todo.code_unknown
      ? todo
      : { ...todo, code_changed: isChanged || undefined, code_unknown: undefined };
  });
  return todos.every((todo, index) => todo === task.todos[index]) ? task : { ...task, todos };
}

/** After a look at the code, which has no `tree` if git gave no answer. */
export function afterLookAtCode(task: Task, tree: string | undefined): Task {
  if (tree) return withCodeSeen(task, tree);
  const isInDoubt = ({ verified, last_run, code_changed, code_unknown }: Todo): boolean =>
    Boolean(verified && last_run?.tree && !code_changed && !code_unknown);
  if (!task.todos.some(isInDoubt)) return task;
  return { ...task, todos: task.todos.map((todo) => (isInDoubt(todo) ? { ...todo, code_unknown: true } : todo)) };
}

export function withoutPass(todo: StoredTodo): StoredTodo {
  return { ...todo, verified: todo.check ? false : undefined, passing: undefined, last_run: undefined };
}

/** A completed step after a failure of its check. */
export function withFailure(todo: StoredTodo, result: CheckResult): StoredTodo {
  return { ...todo, verified: false, code_changed: undefined, last_run: { ...result, passed_at: lastPassOf(todo) } };
}

/** Whether a completed step has ever been verified. Any later pass of its check then renews that. */
export function wasVerified(todo: StoredTodo): boolean {
  return !todo.passing && lastPassOf(todo) !== undefined;
}

/** A completed step after a pass of its check, where nothing shows what the check says without the step's work. */
export function withPass(todo: StoredTodo, todos: readonly Todo[], result: CheckResult): StoredTodo {
  const editedTests = todo.edited_tests;
  if (wasVerified(todo)) return withJudgement(todo, { outcome: "verified", editedTests }, result);
  if (todo.end_tree && todo.start_tree === todo.end_tree) return withoutPass(todo);
  const outcome = todo.passing || !hasOwnCheck(todo, todos) ? "passing" : "verified";
  return withJudgement(todo, { outcome, editedTests }, result);
}

/** Records a run that Taskkeel made itself, for a person. `judgements` are by the id of the step. */
export function withResult(
  task: Task,
  check: string,
  result: CheckResult,
  judgements?: ReadonlyMap<number, Judgement>,
): Task {
  const { passed, at, tree, folder } = result;
  const todos = task.todos.map((todo): StoredTodo => {
    if (todo.check !== check || todo.status === "cancelled") return todo;
    if (todo.status === "completed") {
      const judgement = judgements?.get(todo.id);
      if (!passed) return withFailure(todo, result);
      return judgement ? withJudgement(todo, judgement, result) : withPass(todo, task.todos, result);
    }
    const last_run = { ...result, passed_at: passed ? undefined : lastPassOf(todo) };
    const shared = !hasOwnCheck(todo, task.todos) || undefined;
    const failed = todo.evidence?.failed || (!passed && todo.status === "in_progress") || undefined;
    return { ...todo, last_run, evidence: { ...todo.evidence, passed, at, tree, folder, shared, failed } };
  });
  return { ...task, todos };
}

export function lastPassOf({ verified, finished_at, last_run, evidence }: StoredTodo): string | undefined {
  if (evidence?.passed) return evidence.at;
  return last_run?.passed ? last_run.at : (last_run?.passed_at ?? (verified ? finished_at : undefined));
}

export function hasOwnCheck({ id, check }: Todo, todos: readonly Todo[]): boolean {
  const others = todos.filter((other) => other.id !== id && other.status !== "cancelled");
  return check !== undefined && !others.some((other) => isSameCheck(check, other.check));
}

/** Checks that differ only in their spaces and quotes are the same. */
export function isSameCheck(one: string, other = ""): boolean {
  return one.replace(/["'\s]/g, "") === other.replace(/["'\s]/g, "");
}
