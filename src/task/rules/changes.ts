import type { Task } from "./task.js";
import { DETAIL_KEYS, type DetailKey, isFinished, sameDetail, type Todo, type TodoStatus } from "./todo.js";

/** The part of a task whose changes matter to its readers. */
export type TaskOutline = Pick<Task, "title" | "rules"> & { todos: readonly Todo[] };

export type Change =
  /** `next` is the older todo in front of which it stands. */
  | { kind: "added"; todo: Todo; next?: Todo }
  | { kind: "dropped"; todo: Todo }
  | { kind: "reworded" | "edited"; todo: Todo; was: Todo }
  | { kind: "moved" | "reopened"; todo: Todo; from: TodoStatus }
  | { kind: "rule_added" | "rule_removed" | "retitled"; text: string }
  | { kind: "reordered"; order: readonly Todo[] };

export function changesBetween(before: TaskOutline, after: TaskOutline): Change[] {
  const changes: Change[] = [];
  const unmatched = new Map(before.todos.map((todo) => [todo.id, todo]));
  const keptOrder: number[] = [];

  for (const [index, todo] of after.todos.entries()) {
    const old = unmatched.get(todo.id);
    if (!old) {
      changes.push({ kind: "added", todo, next: after.todos.slice(index + 1).find(({ id }) => unmatched.has(id)) });
      continue;
    }
    unmatched.delete(todo.id);
    keptOrder.push(todo.id);
    if (old.content !== todo.content) changes.push({ kind: "reworded", todo, was: old });
    else if (changedDetails(old, todo).length > 0) changes.push({ kind: "edited", todo, was: old });
    if (old.status !== todo.status) {
      changes.push({ kind: isFinished(old) && !isFinished(todo) ? "reopened" : "moved", todo, from: old.status });
    }
  }
  for (const todo of unmatched.values()) changes.push({ kind: "dropped", todo });
  if (before.todos.filter((todo) => !unmatched.has(todo.id)).some((todo, index) => todo.id !== keptOrder[index])) {
    changes.push({ kind: "reordered", order: after.todos });
  }

  for (const text of after.rules) if (!before.rules.includes(text)) changes.push({ kind: "rule_added", text });
  for (const text of before.rules) if (!after.rules.includes(text)) changes.push({ kind: "rule_removed", text });
  if (before.title !== after.title) changes.push({ kind: "retitled", text: after.title });
  return changes;
}

/** A reason that comes or goes with a new status belongs to that change. */
export function changedDetails(old: Todo, todo: Todo): DetailKey[] {
  return DETAIL_KEYS.filter((key) => !sameDetail(old, todo, key) && (key !== "reason" || old.status === todo.status));
}
