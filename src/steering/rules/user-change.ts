import { TaskkeelError } from "../../errors/errors.js";
import { LIMITS, limitItems } from "../../errors/limits.js";
import type { Task } from "../../task/rules/task.js";
import { DETAIL_KEYS, type StoredTodo, sameValue, type TodoDraft } from "../../task/rules/todo.js";
import { withTodo } from "../../task/rules/todo-list.js";
import { patchTodos } from "../../task/rules/todo-patches.js";
import { movedTo, type Slot, slotTowards, type Way } from "./reorder.js";

// One thing that a person does, in a form that fits any version of the task. It says what the person saw, and is refused
// only if it would overwrite something else.

export const FIELD_KEYS = ["content", "status", ...DETAIL_KEYS] as const;
export type FieldKey = (typeof FIELD_KEYS)[number];

/** `null` stands for a detail that is not set. */
export type TodoValues = { [Key in FieldKey]?: TodoDraft[Key] | null };

export interface UserChange {
  title?: { from: string; to: string };
  /** Rules that somebody else has added or removed since `from` stay so. */
  rules?: { from: string[]; to: string[] };
  add?: TodoValues;
  /** Sets the fields in `to`, provided that those in `from` still read so. */
  todo?: { id: number; from: TodoValues; to: TodoValues };
  move?: { id: number; to: Way | Slot };
}

export function staleError(): TaskkeelError {
  return new TaskkeelError("stale", (m) => m.stale);
}

export function applyUserChange(before: Task, { title, rules, add, todo, move }: UserChange, now: string): Task {
  let task = before;
  if (title) {
    if (task.title !== title.from && task.title !== title.to) throw staleError();
    task = { ...task, title: title.to };
  }
  if (rules) task = { ...task, rules: mergedRules(task.rules, rules) };
  if (add) task = withValues(task, undefined, { ...add, status: null }, now);
  if (todo) {
    const { from, to } = todo;
    const old = todoSeen(task, todo.id);
    const isUnseen = (key: FieldKey): boolean =>
      key in from && !sameValue(old[key], from[key]) && !(key in to && sameValue(old[key], to[key]));
    if (FIELD_KEYS.some(isUnseen)) throw staleError();
    task = withValues(task, old, to, now);
  }
  if (move) {
    const moved = todoSeen(task, move.id);
    const slot = typeof move.to === "string" ? slotTowards(task.todos, moved, move.to) : move.to;
    const todos = slot ? movedTo(task.todos, moved, slot) : task.todos;
    if (!todos) throw staleError();
    task = { ...task, todos };
  }
  return task;
}

export function mergedRules(rules: readonly string[], { from, to }: NonNullable<UserChange["rules"]>): string[] {
  const kept = to.filter((rule) => rules.includes(rule) || !from.includes(rule));
  const merged = [...new Set([...kept, ...rules.filter((rule) => !from.includes(rule))])];
  limitItems("rules", merged, Math.max(LIMITS.rules, rules.length));
  return merged;
}

function todoSeen({ todos }: Task, id: number): StoredTodo {
  const todo = todos.find((each) => each.id === id);
  if (!todo) throw staleError();
  return todo;
}

function withValues(task: Task, old: StoredTodo | undefined, values: TodoValues, now: string): Task {
  const given: Partial<TodoDraft> = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
  if (!old) return patchTodos(task, [given], [], now);
  // The text is set apart from the patch, which would take one that ends in "…" for a model's shortened copy.
  const { content = old.content, ...rest } = given;
  const clear = DETAIL_KEYS.filter((key) => values[key] === null);
  return patchTodos(withTodo(task, { ...old, content }), [{ ...rest, id: old.id, clear }], [], now);
}
