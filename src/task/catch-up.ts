import { syncPlanFile } from "../plan-file/sync.js";
import { hasEnded } from "../process/process-mark.js";
import { afterLookAtCode, dependsOnCode } from "../proof/rules/proof.js";
import { currentTree, repositoryOf } from "../proof/snapshots.js";
import { logFault } from "../supervision/fault-log.js";
import type { Context } from "../workspace/context.js";
import { boundTask } from "./binding.js";
import { saveProof, saveTask } from "./lifecycle.js";
import { type Liveness, renewLease } from "./rules/claims.js";
import { isOpen, type Task } from "./rules/task.js";

/** What is due whenever a caller comes to a task: its plan file is read again, and the caller is seen to be alive. */
export async function catchUp(context: Context, stored: Task): Promise<Task> {
  const task = await syncPlanFile(context, stored);
  const renewed = context.worker && isOpen(task) ? renewLease(task, context.worker, context.now) : task;
  if (renewed !== task) await saveTask(context, renewed);
  return renewed;
}

export async function freshBoundTask(context: Context): Promise<Task | undefined> {
  const task = await boundTask(context);
  return task && catchUp(context, task);
}

/** The session's task, for an event that has other things to do if the task cannot be read. */
export async function readableTask(context: Context): Promise<Task | undefined> {
  try {
    return await freshBoundTask(context);
  } catch (error) {
    await logFault(context, error);
    return undefined;
  }
}

export function livenessAt({ now }: Pick<Context, "now">): Liveness {
  return { now, hasEnded };
}

/** Looks whether the verified steps' code is still the code. It costs a snapshot, so it is not for every event. */
export async function refreshProof(context: Context, task: Task): Promise<Task> {
  if (!isOpen(task) || !dependsOnCode(task) || !repositoryOf(context, task)) return task;
  const seen = afterLookAtCode(task, await currentTree(context, task));
  if (seen !== task) await saveProof(context, seen);
  return seen;
}
