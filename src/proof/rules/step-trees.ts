import { Dependencies } from "../../task/rules/dependencies.js";
import type { Task } from "../../task/rules/task.js";
import { isFinished, type StoredTodo, type Todo } from "../../task/rules/todo.js";
import { afterLookAtCode, withoutPass } from "./proof.js";

/** The todos that a change made at `now` starts or ends. What was over before it was listed has no code of its own. */
export function movedTodos(before: Task | undefined, after: Task, now: string): StoredTodo[] {
  const statuses = new Map(before?.todos.map(({ id, status }) => [id, status]));
  return after.todos.filter(({ id, status, finished_at }) => {
    const was = statuses.get(id);
    if (status === was || status === "pending") return false;
    return (
      status === "in_progress" ||
      (was !== undefined && (status === "blocked" ? was === "in_progress" : finished_at === now))
    );
  });
}

/**
 * Notes the code on the todos that have `moved`. With no `tree`, git gave no answer, and no pass counts. Nor does one
 * for a step that changed nothing, unless it was seen to fail in the task as it was `before`.
 */
export function withTrees(task: Task, moved: readonly StoredTodo[], tree: string | undefined, before?: Task): Task {
  // A step that was never started is taken to have begun where the one before it ended.
  let boundary = moved.some(({ status, start_tree }) => status !== "in_progress" && start_tree) ? tree : task.last_tree;
  const todos = task.todos.map((todo): StoredTodo => {
    if (!moved.includes(todo) || (isFinished(todo) && todo.end_tree)) return todo;
    if (todo.status === "in_progress") return { ...todo, start_tree: todo.start_tree ?? tree };
    if (todo.status === "cancelled" && !todo.start_tree) return todo;
    const ended = { ...todo, start_tree: todo.start_tree ?? boundary, end_tree: tree };
    boundary = tree;
    const hasFailed = before?.todos.some(({ id, evidence }) => id === todo.id && evidence?.failed);
    const counts = tree && ended.last_run?.tree === tree && (ended.start_tree !== tree || hasFailed);
    return (ended.verified || ended.passing) && !counts ? withoutPass(ended) : ended;
  });
  return afterLookAtCode({ ...task, todos, last_tree: tree }, tree);
}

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
