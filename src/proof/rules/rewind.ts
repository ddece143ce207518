import { isRunner } from "../../run/rules/runner-name.js";
import type { Task } from "../../task/rules/task.js";
import type { StoredTodo } from "../../task/rules/todo.js";
import { withStatus } from "../../task/rules/todo-list.js";
import { isOnlyTicked } from "./step-trees.js";

/** A run does a step in a copy, so in the checkout it begins and ends at the moment of its merge. */
export function mergedAt({ status, worker, finished_at }: StoredTodo): string | undefined {
  return status === "completed" && isRunner(worker) ? finished_at : undefined;
}

/** When the snapshot of a step's start was taken. One that was never started began where the one before it ended. */
export function beganAt(task: Task, step: StoredTodo): string {
  const earlier = task.todos
    .filter((todo) => !isOnlyTicked(todo))
    .flatMap(({ finished_at: at }) => (at && at < (step.finished_at ?? "") ? at : []));
  return mergedAt(step) ?? step.started_at ?? earlier.sort().at(-1) ?? task.created_at ?? new Date(0).toISOString();
}

/** The steps that have ended in `task`, and had not ended like that in `then`. */
export function endedSince(task: Task, then: Task): StoredTodo[] {
  const ends = new Map(then.todos.map(({ id, end_tree }) => [id, end_tree]));
  return task.todos.filter(({ id, end_tree }) => end_tree && end_tree !== ends.get(id));
}

/** The list as it was when `step` began: that one in progress, and all that has begun or ended since then pending. */
export function rewoundTo(task: Task, step: StoredTodo, now: string): Task {
  const since = mergedAt(step) ?? step.started_at ?? step.finished_at ?? now;
  const later = new Set(task.todos.slice(task.todos.indexOf(step) + 1));
  const cameAfter = (todo: StoredTodo): boolean => {
    const at = todo.finished_at ?? todo.started_at ?? "";
    // Of the steps that one call ended, those further down the list came later.
    const isWithIt = mergedAt(step) ? mergedAt(todo) !== undefined : !step.started_at && later.has(todo);
    return todo.status === "in_progress" || at > since || (at === since && isWithIt);
  };
  const todos = task.todos.map((todo): StoredTodo => {
    if (todo !== step && !cameAfter(todo)) return todo;
    const { evidence: _evidence, started_at: _started, start_tree, ...pending } = withStatus(todo, "pending", now);
    return todo === step ? { ...withStatus(pending, "in_progress", now), start_tree } : pending;
  });
  return { ...task, todos };
}
