import { claim, type Liveness, type Worker, withStarter } from "./claims.js";
import { Dependencies, nextReady } from "./dependencies.js";
import { claimOf, currentTodo, isClaimed } from "./in-progress.js";
import type { Task } from "./task.js";
import { isFinished, type StoredTodo } from "./todo.js";
import { withStatus, withTodo } from "./todo-list.js";

/** Completes one todo and, if the caller has no other in progress, starts the next that is ready. */
export function advance(task: Task, done: StoredTodo, worker: Worker | undefined, liveness: Liveness): Task {
  const { now } = liveness;
  if (isFinished(done)) return task;
  let after = withTodo(task, withStatus(done, "completed", now));

  // A subagent may be about to end, and would take the next step with it.
  if (worker && claimOf(task.todos, worker.name))
    return worker.parent === undefined ? claim(after, worker, liveness) : after;
  if (isClaimed(done) || worker?.parent !== undefined) return after;

  // A parent in progress gives way to its subtasks.
  const current = currentTodo(after.todos);
  if (current && new Dependencies(after.todos).descendants(current).every(isFinished)) return after;
  if (current) after = withTodo(after, withStatus(current, "pending", now));
  const next = nextReady(after.todos);
  return next ? withStarter(task, withTodo(after, withStatus(next, "in_progress", now)), worker, now) : after;
}
