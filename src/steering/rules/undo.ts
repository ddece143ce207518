import { familyOf, withLinks } from "../../task/rules/dependencies.js";
import type { Task } from "../../task/rules/task.js";
import { DETAIL_KEYS, editableFields, type StoredTodo, sameValue, type Todo } from "../../task/rules/todo.js";
import { withFields, withoutDetails, withStatus, withTodo } from "../../task/rules/todo-list.js";
import { FIELD_KEYS, mergedRules, type UserChange } from "./user-change.js";

// Undo takes back only what is still as the person left it, so that whatever an agent has done since stays.

/** What one change did to the list, which is all that it takes to undo it. */
export interface ListEdit extends Pick<UserChange, "title" | "rules"> {
  /** A todo with no `from` was added. */
  todos: { from?: StoredTodo; to: Todo }[];
  /** The ids of the list, and those that were moved in it. */
  order?: { from: number[]; to: number[]; moved: number[] };
}

/** `movedId` is the todo that was moved with its subtasks, if any was. */
export function listEditOf(before: Task, after: Task, movedId?: number): ListEdit {
  const old = new Map<number | undefined, StoredTodo>(before.todos.map((todo) => [todo.id, todo]));
  const head = old.get(movedId);
  const todos = after.todos.flatMap((todo) => {
    const from = old.get(todo.id);
    return from && isAlike(from, todo) ? [] : [{ from, to: editableFields(todo) }];
  });
  return {
    title: before.title === after.title ? undefined : { from: before.title, to: after.title },
    rules: sameValue(before.rules, after.rules) ? undefined : { from: before.rules, to: after.rules },
    todos,
    order: head && { from: idsOf(before.todos), to: idsOf(after.todos), moved: idsOf(familyOf(before.todos, head)) },
  };
}

export function undone(present: Task, { title, rules, todos, order }: ListEdit, now: string): Task {
  let task = present;
  if (title?.to === task.title) task = { ...task, title: title.from };
  if (rules) task = { ...task, rules: mergedRules(task.rules, { from: rules.to, to: rules.from }) };
  // A todo goes back in progress last, once the one that displaced it has made room.
  const restarts = ({ from }: ListEdit["todos"][number]): number => Number(from?.status === "in_progress");
  for (const { from, to } of todos.toSorted((a, b) => restarts(a) - restarts(b))) {
    const todo = task.todos.find(({ id }) => id === to.id);
    if (todo) task = from ? withTodo(task, restored(task, todo, from, to, now)) : withoutAdded(task, todo, to);
  }
  const list = order ? movedBack(task.todos, order) : task.todos;
  // A link that is given back may lead to a todo that is gone, or close a ring.
  const links = list.map(({ id, after }) => ({ id, after: after?.filter((each) => idsOf(list).includes(each)) ?? [] }));
  return { ...task, todos: withLinks(list, links) };
}

function restored(task: Task, present: StoredTodo, from: StoredTodo, to: Todo, now: string): StoredTodo {
  const keys = FIELD_KEYS.filter((key) => !sameValue(from[key], to[key]) && sameValue(present[key], to[key]));
  const wanted: Todo = { ...editableFields(present), ...Object.fromEntries(keys.map((key) => [key, from[key]])) };
  let todo = present;
  if (keys.includes("status")) {
    // Its times, its claim and its verdict come back too. A pass that was fresh back then may not be so now.
    todo = { ...from, plan_step: present.plan_step, evidence: undefined };
    const isTaken = task.todos.some((other) => other.status === "in_progress" && other.worker === from.worker);
    if (from.status === "in_progress" && isTaken) todo = withStatus(todo, "pending", now);
  }
  const unset = DETAIL_KEYS.filter((key) => wanted[key] === undefined && todo[key] !== undefined);
  return { ...withFields(withoutDetails(todo, unset), wanted), parent: wanted.parent, after: wanted.after };
}

function withoutAdded(task: Task, todo: StoredTodo, added: Todo): Task {
  const isInUse = !isAlike(todo, added) || task.todos.some(({ parent }) => parent === todo.id);
  return isInUse || task.todos.length === 1 ? task : { ...task, todos: task.todos.filter((each) => each !== todo) };
}

function movedBack(todos: StoredTodo[], { from, to, moved }: NonNullable<ListEdit["order"]>): StoredTodo[] {
  const ids = idsOf(todos);
  const staying = new Set(ids.filter((id) => from.includes(id) && !moved.includes(id)));
  const predecessor = (order: number[]): number | undefined => {
    const start = order.findIndex((id) => moved.includes(id));
    return order.slice(0, start).findLast((id) => staying.has(id));
  };
  if (predecessor(ids) !== predecessor(to)) return todos;

  const others = todos.filter(({ id }) => !moved.includes(id));
  const index = idsOf(others).indexOf(predecessor(from) ?? 0) + 1;
  return others.toSpliced(index, 0, ...todos.filter(({ id }) => moved.includes(id)));
}

function isAlike(one: Todo, other: Todo): boolean {
  return FIELD_KEYS.every((key) => sameValue(one[key], other[key]));
}

function idsOf(todos: readonly Todo[]): number[] {
  return todos.map(({ id }) => id);
}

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
