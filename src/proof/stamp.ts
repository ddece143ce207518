import type { Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { withCodeSeen } from "./rules/proof.js";
import { isWorkOf, movedTodos, withTrees } from "./rules/step-trees.js";
import { currentTree, repositoryOf } from "./snapshots.js";

export const FILES_A_STEP = 100;
const FILES_A_TASK = 1000;
/** The names only help a search and a report, so they get less time than the snapshot. */
const LISTING_MS = 500;

/** Notes the code on the steps that a change starts or ends. There is no `before` for a new task. */
export async function stampSteps(
  context: Context,
  before: Task | undefined,
  after: Task,
  byHand = false,
): Promise<Task> {
  const moved = movedTodos(before, after, context.now);
  if ((before && moved.length === 0) || !repositoryOf(context, after)) return after;
  const tree = await currentTree(context, after, true);
  // Changes that are another step's stay for that step, and one that was never started begins and ends here.
  const isTheirWork = !before || isWorkOf(moved, before, after, byHand);
  const given = before ? { ...after, last_tree: isTheirWork ? after.last_tree : tree } : { ...after, start_tree: tree };
  const stamped = withTrees(given, moved, tree, before);
  const isBoundary = isTheirWork || moved.some(({ status, start_tree }) => status === "in_progress" || start_tree);
  const task = isBoundary ? stamped : { ...stamped, last_tree: after.last_tree };

  const ids = new Set(moved.map(({ id }) => id));
  const todos = task.todos.map(async (todo) => {
    if (!ids.has(todo.id) || todo.files) return todo;
    const files = await namesBetween(context, task, todo.start_tree, todo.end_tree);
    return { ...todo, files: files?.slice(0, FILES_A_STEP) };
  });
  return { ...task, todos: await Promise.all(todos) };
}

/** Notes the code on a task that is about to be archived. Whatever the files are by now, an abandoned task did not do it. */
export async function stampEnd(context: Context, open: Task): Promise<Task> {
  const tree = open.left_unfinished || !startTreeOf(open) ? undefined : await currentTree(context, open, true);
  if (!tree) return open;
  const files = await namesBetween(context, open, startTreeOf(open), tree);
  return { ...withCodeSeen(open, tree), last_tree: tree, files: files?.slice(0, FILES_A_TASK) };
}

/** A task that began before its first snapshot could be taken has only its steps'. */
export function startTreeOf({ start_tree, todos }: Task): string | undefined {
  const stamped = todos
    .filter((todo) => todo.start_tree)
    .sort((a, b) => (a.started_at ?? "").localeCompare(b.started_at ?? ""));
  return start_tree ?? stamped[0]?.start_tree;
}

async function namesBetween(
  context: Pick<Context, "withoutLock" | "code" | "worker">,
  task: Task,
  from: string | undefined,
  to: string | undefined,
): Promise<string[] | undefined> {
  const repository = from && to && from !== to && repositoryOf(context, task);
  if (!repository) return undefined;
  const { changedPaths } = await import("../git/snapshots/compare.js"); // Most hook processes compare nothing.
  return context.withoutLock(`${from} ${to}`, () =>
    changedPaths(repository, from, to, AbortSignal.timeout(LISTING_MS)).catch(() => undefined),
  );
}
