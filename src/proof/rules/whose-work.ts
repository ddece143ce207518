import { Dependencies } from "../../task/rules/dependencies.js";
import type { Task } from "../../task/rules/task.js";
import type { Todo } from "../../task/rules/todo.js";

/**
 * Whether the files that have changed since a step last began or ended are the work of the steps that `moved` now.
 * They are not while another step is in progress. An agent that completes a step says that it did that one, but a person
 * who ticks one out of turn says nothing about what the agent has been doing.
 */
export function isWorkOf(moved: readonly Todo[], before: Task, after: Task, byHand: boolean): boolean {
  const graph = new Dependencies(before.todos);
  const done = moved.filter(({ status }) => status === "completed");
  const own = new Set(done.flatMap((todo) => [todo, ...graph.ancestors(todo)]).map(({ id }) => id));
  const underWay = new Set(before.todos.flatMap(({ id, status }) => (status === "in_progress" ? id : [])));
  if (after.todos.some(({ id, status }) => status === "in_progress" && underWay.has(id) && !own.has(id))) return false;
  const next = graph.nextReady();
  return done.some(({ id }) => !byHand || id === next?.id);
}

/** A step that ended without having been started, and has no changes. Its end marks no point in the work. */
export function isOnlyTicked({ started_at, start_tree, end_tree }: Todo): boolean {
  return !started_at && end_tree !== undefined && start_tree === end_tree;
}
