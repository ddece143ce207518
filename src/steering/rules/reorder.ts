import { familyOf } from "../../task/rules/dependencies.js";
import type { Todo } from "../../task/rules/todo.js";

// A todo moves together with its subtasks, stays under its parent, and joins the phase in which it lands.

export const WAYS = ["first", "up", "down"] as const;
export type Way = (typeof WAYS)[number];

/** A place beside one of the todo's siblings. */
export interface Slot {
  side: "before" | "after";
  sibling: number;
}

/** The todos that have the same parent, with the todo itself. */
function siblingsOf<T extends Todo>(todos: readonly T[], todo: T): T[] {
  return todos.filter(({ parent }) => parent === todo.parent);
}

/** Where one press of a key leads, if anywhere. Crossing into another phase takes a press of its own. */
export function slotTowards(todos: readonly Todo[], todo: Todo, way: Way): Slot | undefined {
  const siblings = siblingsOf(todos, todo);
  const next = siblings[way === "first" ? 0 : siblings.indexOf(todo) + (way === "up" ? -1 : 1)];
  if (!next || next === todo) return undefined;
  const isBefore = way === "first" || (way === "up") === (next.phase === todo.phase);
  return { side: isBefore ? "before" : "after", sibling: next.id };
}

/** `undefined` if the slot is no longer beside a sibling. */
export function movedTo<T extends Todo>(todos: readonly T[], todo: T, { side, sibling }: Slot): T[] | undefined {
  const family = familyOf(todos, todo);
  const others = todos.filter((each) => !family.includes(each));
  const anchor = siblingsOf(others, todo).find(({ id }) => id === sibling);
  if (!anchor) return undefined;
  const last = familyOf(others, anchor).at(-1) ?? anchor;
  const index = side === "before" ? others.indexOf(anchor) : others.indexOf(last) + 1;
  const landed = anchor.phase === todo.phase ? family : family.map((each) => ({ ...each, phase: anchor.phase }));
  return others.toSpliced(index, 0, ...landed);
}
