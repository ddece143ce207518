import { oneLine } from "./excerpt.js";
import type { Messages } from "./messages/index.js";
import type { Status, Task, Todo } from "./task.js";
import { isFinished } from "./todos.js";

/** The part of a task whose changes matter to its readers. */
export type Outline = Pick<Task, "title" | "rules"> & { todos: readonly Todo[] };

export type Change =
  | { kind: "added" | "dropped" | "edited"; todo: Todo }
  | { kind: "reworded"; todo: Todo; was: Todo }
  | { kind: "moved" | "reopened"; todo: Todo; from: Status }
  | { kind: "rule_added" | "rule_removed" | "retitled"; text: string }
  | { kind: "reordered" };

export function changesBetween(before: Outline, after: Outline): Change[] {
  const changes: Change[] = [];
  const unmatched = new Map(before.todos.map((todo) => [todo.id, todo]));
  const keptOrder: number[] = [];

  for (const todo of after.todos) {
    const old = unmatched.get(todo.id);
    if (!old) {
      changes.push({ kind: "added", todo });
      continue;
    }
    unmatched.delete(todo.id);
    keptOrder.push(todo.id);
    if (old.content !== todo.content) changes.push({ kind: "reworded", todo, was: old });
    else if (old.check !== todo.check || old.priority !== todo.priority) changes.push({ kind: "edited", todo });
    if (old.status !== todo.status) {
      changes.push({ kind: isFinished(old) && !isFinished(todo) ? "reopened" : "moved", todo, from: old.status });
    }
  }
  for (const todo of unmatched.values()) changes.push({ kind: "dropped", todo });
  if (before.todos.filter((todo) => !unmatched.has(todo.id)).some((todo, index) => todo.id !== keptOrder[index])) {
    changes.push({ kind: "reordered" });
  }

  for (const text of after.rules) if (!before.rules.includes(text)) changes.push({ kind: "rule_added", text });
  for (const text of before.rules) if (!after.rules.includes(text)) changes.push({ kind: "rule_removed", text });
  if (before.title !== after.title) changes.push({ kind: "retitled", text: after.title });
  return changes;
}

/** `maxContent` shortens a todo's text. A rule is always given whole. */
export function describeChange(change: Change, m: Messages, maxContent?: number): string {
  if (change.kind === "reordered") return m.change.reordered;
  if ("text" in change) return m.change[change.kind](oneLine(change.text));
  const todo = todoLabel(change.todo, maxContent);
  if ("was" in change)
    return m.change.reworded(todo + checkLabel(change.todo, m), oneLine(change.was.content, maxContent));
  if ("from" in change) return m.change[change.kind](todo, change.from, change.todo.status) + verdict(change.todo, m);
  return m.change[change.kind](todo + (change.kind === "dropped" ? "" : checkLabel(change.todo, m)));
}

export function todoLabel(todo: Todo, maxContent?: number): string {
  return `#${todo.id} ${oneLine(todo.content, maxContent)}`;
}

export function checkLabel(todo: Pick<Todo, "check">, m: Messages): string {
  return todo.check ? m.aside(m.checkIs(oneLine(todo.check))) : "";
}

/** How a completed todo with a check is marked in every view. */
export function verdict(todo: Todo, m: Messages): string {
  if (todo.status !== "completed" || !todo.check) return "";
  return m.aside(todo.verified ? m.verified : m.unverified);
}
