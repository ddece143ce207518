import { TaskkeelError } from "../../errors/errors.js";
import type { Todo, TodoDraft } from "./todo.js";

// Each worker has at most one todo in progress, and at most one more is in progress without a claim. A list that can be
// sent again is refused when it breaks this rule, and any other list is corrected.

type HasStatus = Pick<TodoDraft, "status"> & Pick<Todo, "worker">;

function isUnclaimed(todo: HasStatus): boolean {
  return todo.status === "in_progress" && todo.worker === undefined;
}

export function isClaimed(todo: HasStatus | undefined): boolean {
  return todo?.status === "in_progress" && todo.worker !== undefined;
}

export function claimOf<T extends HasStatus>(todos: readonly T[], worker: string | undefined): T | undefined {
  return todos.find((todo) => isClaimed(todo) && todo.worker === worker);
}

/** The todo that `worker` has claimed, else the one that is in progress without a claim. */
export function currentTodo<T extends HasStatus>(todos: readonly T[], worker?: string): T | undefined {
  return claimOf(todos, worker) ?? todos.find(isUnclaimed);
}

/** `name` is the argument that holds the list. */
export function requireOneInProgress(todos: readonly HasStatus[], name: string): void {
  const started = todos.flatMap((todo, index) => (isUnclaimed(todo) ? [`${name}[${index}]`] : []));
  if (started.length > 1) throw new TaskkeelError("invalid_argument", (m) => m.severalInProgress(started));
}

/** Of the unclaimed todos in progress, the first that is `preferred` stays, or else the first. The others go back to pending. */
export function withOneInProgress<T extends HasStatus>(
  todos: readonly T[],
  preferred: (todo: T) => boolean = () => true,
): T[] {
  const current = currentTodo(todos.filter(preferred)) ?? currentTodo(todos);
  return todos.map((todo) => (isUnclaimed(todo) && todo !== current ? { ...todo, status: "pending" } : todo));
}
