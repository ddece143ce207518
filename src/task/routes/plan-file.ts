import { statSync } from "node:fs";
import { describeError, TaskkeelError } from "../../errors/errors.js";
import type { TaskView } from "../../http/wire.js";
import { isWritable, readPlanFile } from "../../plan-file/file.js";
import { linkedFile } from "../../plan-file/location.js";
import { dueTicks } from "../../plan-file/rules/step-links.js";
import type { Context } from "../../workspace/context.js";
import type { WorkspaceService } from "../../workspace/service.js";
import { recentOpenTasks } from "../open-tasks.js";
import type { Task } from "../rules/task.js";

const EVERY_MS = 500;

export function planFileView(context: Pick<Context, "project" | "root" | "m">, task: Task): TaskView["plan_file"] {
  if (!task.plan_file) return undefined;
  const unwritten = dueTicks(task.todos).map(({ id }) => id);
  const { path, problem } = task.plan_file;
  const file = (problem || unwritten.length > 0) && linkedFile(context, task);
  return { path, unwritten, problem: (file && accessProblem(context, file)) || problem };
}

/** The stored problem is in the language of whichever process met it, so this words it again for the page. */
function accessProblem({ m }: Pick<Context, "m">, file: string): string | undefined {
  try {
    readPlanFile(file);
    return isWritable(file) ? undefined : m.plan.readOnly;
  } catch (error) {
    if (!(error instanceof TaskkeelError)) throw error;
    return describeError(error, m);
  }
}

/** Calls `onChange` when the plan file of an open task is saved, removed or given other permissions. Returns the way to stop. */
export async function watchPlanFiles(workspace: WorkspaceService, onChange: () => void): Promise<() => void> {
  const { store, scope } = await workspace.lenientRuntime();
  let files: Promise<string[]> | undefined;
  let seen = "";
  const stopListing = store.watch(scope, () => {
    files = undefined;
  });
  const timer = setInterval(async () => {
    // A workspace that cannot be read has nothing to watch, and the page's own requests report why.
    files ??= workspace.within({}, planFiles).catch(() => []);
    const stamp = (await files).map(stampOf).join();
    if (stamp !== seen) onChange();
    seen = stamp;
  }, EVERY_MS);
  return () => {
    clearInterval(timer);
    stopListing();
  };
}

async function planFiles(context: Pick<Context, "tx" | "ticksDue" | "root" | "project">): Promise<string[]> {
  const { tasks } = await recentOpenTasks(context);
  return tasks.flatMap((task) => ("error" in task ? [] : (linkedFile(context, task) ?? []))).sort();
}

function stampOf(file: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return `${ino} ${size} ${ctimeMs}`;
  } catch (error) {
    return String(error);
  }
}
