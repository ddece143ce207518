import { TaskkeelError } from "../errors/errors.js";
import { changedFiles, type FileChange, hasTrees, patchBetween, shownChange } from "../git/snapshots/compare.js";
import { skippedIn } from "../git/snapshots/left-out.js";
import { fromRaw, type SnapshotRepository } from "../git/snapshots/repository.js";
import { isClaimedByRunner } from "../run/rules/runner-name.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Todo, TodoRef } from "../task/rules/todo.js";
import { idLabel, requireTodo } from "../task/rules/todo-ids.js";
import type { Context } from "../workspace/context.js";
import { requireRepository, treeOrError } from "./reviewed-task.js";
import { startTreeOf } from "./stamp.js";

interface Diff {
  files: FileChange[];
  /** Files that were not followed, although their names give no reason. */
  skipped: string[];
  patch: Buffer;
}

/** What one step has changed, or the whole task. For what is still under way, that is up to now. */
export async function diffOf(context: Context, task: Task, ref?: TodoRef): Promise<Diff> {
  const repository = requireRepository(context, task);
  const step = ref === undefined ? undefined : requireTodo(task.todos, ref);
  if (step && isClaimedByRunner(step)) throw new TaskkeelError("not_found", (m) => m.code.inCopy(idLabel(step)));
  const from = await requireSnapshot(repository, step ? step.start_tree : startTreeOf(task), step);
  const isUnderWay = isOpen(task) && (!step || step.status === "in_progress" || step.status === "pending");
  const end = step && step.status !== "in_progress" ? step.end_tree : task.last_tree;
  const to = isUnderWay ? await treeOrError(context, task, repository) : await requireSnapshot(repository, end, step);

  const [files, patch] = await Promise.all([changedFiles(repository, from, to), patchBetween(repository, from, to)]);
  const skipped = new Set([from, to].flatMap((tree) => skippedIn(repository, tree)));
  return { files: files.map(shownChange), skipped: [...skipped].map(fromRaw), patch };
}

export async function requireSnapshot(
  repository: SnapshotRepository,
  tree: string | undefined,
  step?: Todo,
): Promise<string> {
  const cannotAsk = (cause: unknown): never => {
    throw new TaskkeelError("storage_error", (m) => m.code.gitIsMissing, { cause });
  };
  if (tree && (await hasTrees(repository, tree).catch(cannotAsk))) return tree;
  const isUnbegun = step && !step.started_at && !step.finished_at;
  throw new TaskkeelError("not_found", (m) =>
    tree ? m.code.snapshotGone : isUnbegun ? m.code.notBegun(idLabel(step)) : m.code.neverTaken,
  );
}
