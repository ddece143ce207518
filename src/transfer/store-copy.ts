import type { TaskAddress } from "../store/contract/tasks.js";
import { sha256 } from "../store/encoding.js";
import type { Transaction } from "../store/store.js";
import { archiveTask, freeCheckpoint, logProgress, reopenTask, saveTask } from "../task/lifecycle.js";
import { openSlugs } from "../task/open-tasks.js";
import { encodeTask } from "../task/rules/state-format.js";
import { isOpen, TASK_FILES, type Task } from "../task/rules/task.js";
import { editableFields } from "../task/rules/todo.js";
import { withoutPasses } from "../task/rules/todo-list.js";
import { freeName } from "../text/names.js";
import type { Context } from "../workspace/context.js";

// Storing a task that comes from elsewhere, as a new one or over an earlier version of itself.

export type TaskFiles = ReadonlyMap<string, Buffer>;

/** Files that follow from the task's content, or record its history. */
const NOT_CONTENT =
  /^(00_task_state\.json|03_work_order\.md|progress\.log|trail\.jsonl|versions\.txt|plan_file\.base|checkpoints\/.*)$/;

/** The same for two copies of a task that say the same, wherever they lie. */
export function contentDigest(task: Task, files: TaskFiles): string {
  const { title, tags, rules, todos } = task;
  const notes = [...files].filter(([name, bytes]) => !NOT_CONTENT.test(name) && bytes.length > 0);
  // Git may change line ends on the way.
  const texts = notes.map(([name, bytes]) => `${name}:${bytes.toString("latin1").replaceAll("\r\n", "\n")}`).sort();
  const isUnfinished = isOpen(task) || task.left_unfinished === true;
  const content = [isUnfinished, title, tags, rules, todos.map(editableFields), texts];
  return sha256(JSON.stringify(content)).toString("hex", 0, 8);
}

/** Where `wanted` can go without touching another task. */
export async function freeAddress(tx: Transaction, wanted: TaskAddress): Promise<TaskAddress> {
  if (!isOpen(wanted)) return { place: "archive", slug: await freeName(wanted.slug, (name) => tx.isArchived(name)) };
  const [open, taken] = [await tx.listOpen(), await openSlugs(tx)];
  const slug = await freeName(wanted.slug, async (name) => taken.has(name.toLowerCase()) || tx.isArchived(name));
  return { place: open[0]?.place === "current" ? "open" : wanted.place, slug };
}

export async function addTask(context: Pick<Context, "tx">, incoming: Task, files: TaskFiles): Promise<Task> {
  const task = { ...incoming, ...(await freeAddress(context.tx, incoming)) };
  for (const [name, content] of files) await context.tx.writeFile(task, name, content);
  if (isOpen(task)) await saveTask(context, task, true);
  else if (!files.get(TASK_FILES.state)?.includes(JSON.stringify(task.id)) || task.slug !== incoming.slug)
    await context.tx.writeFile(task, TASK_FILES.state, encodeTask(task));
  return task;
}

/** What `local` held is kept as a checkpoint. */
export async function replaceTask(context: Context, local: Task, incoming: Task, files: TaskFiles): Promise<Task> {
  const { tx, now, m } = context;
  const open = isOpen(incoming) && !isOpen(local) ? await reopenTask(context, local) : local;
  await tx.saveCheckpoint(withoutPasses(open), await freeCheckpoint(tx, open, "before-import"), now);
  for (const [name, content] of files)
    if (!name.startsWith("checkpoints/before-import")) await tx.writeFile(open, name, content);

  const task = {
    ...incoming,
    id: open.id,
    place: open.place,
    slug: open.slug,
    checkout: open.checkout ?? incoming.checkout,
  };
  await saveTask(context, task, true);
  await logProgress(context, task, [m.log.imported]);
  return isOpen(task) && !isOpen(incoming) ? archiveTask(context, task) : task;
}
