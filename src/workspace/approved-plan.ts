import { appendEntry } from "../core/notes.js";
import { isOpen, TASK_FILES, type Task } from "../core/task.js";
import type { Context } from "./context.js";

/**
 * A plan is usually approved before its task is started, so it waits in the session until there is one. After
 * a clear it may be for new work, and waits until the session shows which task it means.
 */
export async function saveWaitingPlan({ tx, session }: Context, task: Task | undefined): Promise<void> {
  if (!session.plan || session.cleared || !task || !isOpen(task)) return;
  const file = TASK_FILES.design;
  await tx.writeFile(task, file, appendEntry(file, (await tx.readFile(task, file)) ?? "", session.plan));
  delete session.plan;
}
