import { SnapshotRepository } from "../git/snapshots/repository.js";
import type { Context } from "../workspace/context.js";
import { archiveTask } from "./lifecycle.js";
import { loadIndex, rebuildIndex, storeIndex } from "./open-tasks.js";
import { isAbandoned } from "./rules/idle.js";
import type { Task } from "./rules/task.js";
import { allFinished } from "./rules/todo-list.js";

/** So that one hook stays short. The rest follow at the next prompts. */
const ARCHIVED_AT_ONCE = 10;

/** Once a day, archives the tasks that nobody has touched for too long. The caller's own task stays. */
export async function archiveAbandoned(context: Context): Promise<void> {
  const { tx, now, session } = context;
  const today = now.slice(0, 10);
  const index = await loadIndex(tx);
  if (index.swept === today || index.recent.length === 0) return;

  const open = await rebuildIndex(tx);
  if (context.code)
    new SnapshotRepository(context.code).collect(
      open.map(({ id }) => id),
      new Date(now),
    );
  const abandoned = open.filter((task) => task.id !== session.state.task?.id && isAbandoned(task, now));
  for (const task of abandoned.slice(0, ARCHIVED_AT_ONCE)) await closeTask(context, task);
  if (abandoned.length <= ARCHIVED_AT_ONCE) await storeIndex(tx, { ...(await loadIndex(tx)), swept: today });
}

/** Archives a task as it stands. `resume` brings it back. */
export function closeTask(context: Context, task: Task): Promise<Task> {
  return archiveTask(context, { ...task, left_unfinished: !allFinished(task.todos) || undefined });
}
