import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import { checkoutName } from "../git/checkout.js";
import type { SnapshotRepository } from "../git/snapshots/repository.js";
import { boundTask, namedTask, newestOwnTask } from "../task/binding.js";
import { belongsHere } from "../task/checkout.js";
import type { Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { holdsHome, repositoryOf, requireTree, whyNoSnapshot } from "./snapshots.js";

// What `verify`, `diff`, `rewind` and `report` have in common.

/** A person can wait for the first snapshot of a large project. */
export const PERSONS_SNAPSHOT_MS = 5 * 60 * 1000;

/** The named task, else the session's, else the one that was touched last, which has often just been archived. */
export async function taskToReview(context: Context, slug?: string): Promise<Task> {
  if (slug) return namedTask(context, slug);
  const open = (await boundTask(context)) ?? (await newestOwnTask(context));
  const newest = (await context.tx.readLog("summary")).at(-1);
  const archived =
    newest && !context.session.state.task
      ? await context.tx.findArchived(String(newest.slug)).catch(ignoring(TaskkeelError))
      : undefined;
  const isLater =
    archived &&
    belongsHere(context, archived) &&
    !archived.left_unfinished &&
    (archived.finished_at ?? "") > (open?.updated_at ?? "");
  const task = isLater ? archived : (open ?? archived);
  if (!task) throw new TaskkeelError("no_task", (m) => m.code.noTask);
  return task;
}

export function requireHere(context: Pick<Context, "root">, task: Task): void {
  if (!belongsHere(context, task))
    throw new TaskkeelError("invalid_argument", (m) =>
      m.code.runThere(m.checkoutName(checkoutName(task.checkout ?? ""))),
    );
}

export function requireRepository(context: Pick<Context, "code" | "worker">, task: Task): SnapshotRepository {
  // A task's snapshots outlast its worktree.
  const repository = repositoryOf(context, task) ?? repositoryOf(context, { ...task, checkout: undefined });
  if (repository) return repository;
  const isHome = context.code && holdsHome(context.code);
  throw new TaskkeelError("not_found", (m) => (isHome ? m.snapshots.inHomeFolder : m.code.needsGit));
}

export function treeOrError(context: Context, task: Task, repository: SnapshotRepository): Promise<string> {
  return requireTree(context, task, repository).catch((cause: unknown) => {
    throw new TaskkeelError("storage_error", (m) => m.code.noSnapshot(whyNoSnapshot(context, cause)), { cause });
  });
}
