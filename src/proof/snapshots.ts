import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { unlessRefused } from "../errors/expected.js";
import { LIMITS } from "../errors/limits.js";
import { isInside, realPath } from "../files/paths.js";
import { type Checkout, checkoutWithId } from "../git/checkout.js";
import { SnapshotRepository } from "../git/snapshots/repository.js";
import { logFault } from "../supervision/fault-log.js";
import type { Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";

/** The first snapshot reads every file, so an agent waits longer for the files than for git. Hosts end a hook at 10 s. */
const STORING_MS = 7000;

/** Dotfiles are often kept in such a checkout. Most of what lies in it is private, and belongs to no task. */
export function holdsHome({ top }: Checkout): boolean {
  return isInside(homedir(), top);
}

/**
 * Where the task's code is followed: in a worker's own checkout, and for a person in the task's. There is none outside
 * git, in the home folder, or where .git cannot be written to.
 */
export function repositoryOf(
  { code, worker }: Pick<Context, "code" | "worker">,
  task: Task,
): SnapshotRepository | undefined {
  const checkout = code && !worker && task.checkout ? checkoutWithId(code, task.checkout) : code;
  if (!checkout || holdsHome(checkout)) return undefined;
  return unlessRefused(() => {
    accessSync(checkout.commonDir, constants.W_OK);
    return new SnapshotRepository(checkout);
  });
}

/** The id of the working files as they are now. It rejects if git is missing, fails or takes too long. */
export function requireTree(context: Context, task: Task, repository: SnapshotRepository): Promise<string> {
  const { snapshotMs = LIMITS.snapshotMs } = context;
  const excluded = excludedPaths(context, task);
  const key = [repository.checkout.top, ...excluded].join("\0");
  const snapshot =
    context.snapshots.get(key) ??
    import("../git/snapshots/take-snapshot.js").then(({ takeSnapshot }) =>
      takeSnapshot(
        repository,
        excluded,
        AbortSignal.timeout(snapshotMs),
        AbortSignal.timeout(Math.max(snapshotMs, STORING_MS)),
      ),
    );
  context.snapshots.set(key, snapshot);
  return context.withoutLock(key, () => snapshot);
}

/** The same for an agent, which has to go on. With `keep`, the snapshot lasts as long as the task needs it. */
export async function currentTree(context: Context, task: Task, keep = false): Promise<string | undefined> {
  const repository = repositoryOf(context, task);
  if (!repository) return undefined;
  try {
    const tree = await requireTree(context, task, repository);
    if (keep) repository.keep(task.id, tree);
    return tree;
  } catch (error) {
    await logFault(context, new Error(context.m.code.noSnapshot(whyNoSnapshot(context, error))));
    return undefined;
  }
}

/** Says so if this call has failed to take a snapshot, or nobody would know until a rewind is needed. */
export async function missedSnapshot(
  context: Pick<Context, "snapshots" | "m" | "snapshotMs">,
): Promise<string | undefined> {
  const failed = (await Promise.allSettled(context.snapshots.values())).find((each) => each.status === "rejected");
  return failed && context.m.code.noSnapshot(whyNoSnapshot(context, failed.reason));
}

export function whyNoSnapshot(
  { m, snapshotMs = LIMITS.snapshotMs }: Pick<Context, "m" | "snapshotMs">,
  error: unknown,
): string {
  const { name, code, message } = error as NodeJS.ErrnoException;
  if (name === "TimeoutError") return m.snapshots.stillStoring(Math.max(snapshotMs, STORING_MS) / 1000);
  if (name === "AbortError") return m.code.gitIsSlow(snapshotMs / 1000);
  return code === "ENOENT" && /^spawn/.test(message) ? m.code.gitIsMissing : message;
}

/** Taskkeel's own files are not the code, and nor is a plan file, whose every tick would make a step stale. */
export function excludedPaths(
  { root, dataRoot, project = "", code }: Pick<Context, "root" | "dataRoot" | "project" | "code">,
  { plan_file }: Task,
): string[] {
  const top = realPath(code?.top ?? project);
  const own = [root.path, dataRoot].flatMap((folder) =>
    realPath(folder) === top
      ? ["current", "open", "archive", "state", "scopes"].map((name) => resolve(folder, name))
      : folder,
  );
  const plan = plan_file
    ? [plan_file.path, `${plan_file.path}.taskkeel-tmp`].map((path) => resolve(project, path))
    : [];
  return [...own, ...plan]
    .map((path) => relative(top, realPath(path)).replaceAll(sep, "/"))
    .filter((path) => path !== "" && !path.startsWith("../") && !isAbsolute(path));
}
