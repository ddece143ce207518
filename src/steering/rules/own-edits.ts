import type { Task } from "../../task/rules/task.js";
import { sameValue } from "../../task/rules/todo.js";
import type { ListEdit } from "./undo.js";
import { FIELD_KEYS, type UserChange } from "./user-change.js";

/** A page may not show its own last `edits` yet. What they made of a value that the person saw counts as seen too. */
export function withOwnEditsSeen(change: UserChange, edits: readonly ListEdit[], task: Task): UserChange {
  const { title, todo } = change;
  const present = task.todos.find(({ id }) => id === todo?.id);
  const renames = edits.flatMap((edit) => edit.title ?? []);
  const ofTodo = edits.flatMap((edit) => edit.todos).filter(({ from, to }) => from && to.id === todo?.id);
  const seen = FIELD_KEYS.filter((key) => {
    const steps = ofTodo.map(({ from, to }) => ({ from: from?.[key], to: to[key] }));
    return todo && key in todo.from && leadsTo(steps, todo.from[key], present?.[key]);
  });
  return {
    ...change,
    title: title && leadsTo(renames, title.from, task.title) ? { ...title, from: task.title } : title,
    todo: todo && { ...todo, from: { ...todo.from, ...Object.fromEntries(seen.map((key) => [key, present?.[key]])) } },
  };
}

function leadsTo(steps: readonly { from: unknown; to: unknown }[], start: unknown, end: unknown): boolean {
  const reached = [start];
  for (const { from, to } of steps) if (reached.some((value) => sameValue(value, from))) reached.push(to);
  return reached.some((value) => sameValue(value, end));
}
