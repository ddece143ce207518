import { namesOneTask, stepLabel } from "../../plan-file/rules/section-names.js";
import { Dependencies } from "../../task/rules/dependencies.js";
import type { Todo } from "../../task/rules/todo.js";

const SMALL = { characters: 300, lines: 3, siblings: 12 };

/** Work that makes sense alone, and goes to one agent. */
export interface Piece<T extends Todo> {
  title: string;
  steps: T[];
}

/** Every todo is in one piece: with the other steps under its "Task 2", with its parent and small siblings, or alone. */
export function piecesOf<T extends Todo>(todos: readonly T[]): Piece<T>[] {
  const graph = new Dependencies(todos);
  const isSmall = (todo: T): boolean =>
    todo.content.length + (todo.detail ?? "").length <= SMALL.characters &&
    (todo.detail ?? "").split("\n").length <= SMALL.lines;
  const hasSmallChildren = (todo: T): boolean => {
    const below = graph.descendants(todo);
    return below.length <= SMALL.siblings && below.every((each) => each.parent === todo.id && isSmall(each));
  };
  const pieces = new Map<unknown, Piece<T>>();
  for (const todo of todos) {
    const [parent] = graph.ancestors(todo);
    const head = parent && hasSmallChildren(parent) ? parent : todo;
    const heading = todo.phase?.split(" / ").findLast(stepLabel);
    const task = heading && namesOneTask(heading) ? todo.phase?.slice(todo.phase.lastIndexOf(heading)) : undefined;
    const key = task ? todo.phase : head;
    const piece = pieces.get(key) ?? { title: task ?? head.content, steps: [] };
    pieces.set(key, piece);
    piece.steps.push(todo);
  }
  return [...pieces.values()];
}

/** Those of `open` that wait for nothing but each other, in an order in which they can be done. */
export function doableTogether<T extends Todo>(open: readonly T[], todos: readonly T[]): T[] {
  const graph = new Dependencies(todos);
  const taken = new Set<T>();
  const isNext = (todo: T): boolean => !taken.has(todo) && graph.waitsFor(todo).every((each) => taken.has(each));
  for (let next = open.find(isNext); next; next = open.find(isNext)) taken.add(next);
  return [...taken];
}
