import { syncPlanFile } from "../plan-file/sync.js";
import { requireOpen } from "../task/binding.js";
import { NOTES, TASK_FILES, type Task } from "../task/rules/task.js";
import { editableFields } from "../task/rules/todo.js";
import { applyCheckpoint, requireCheckpoint, restoreCheckpoint } from "../tools/checkpoints.js";
import type { Context } from "../workspace/context.js";
import { digestOf, type PastEdit, pastEdit, rememberEdit } from "./edit-history.js";
import { markOf } from "./rules/note-mark.js";
import { staleError } from "./rules/user-change.js";

/** With a `key`, it is safe to repeat and can be undone. */
export async function rollBack(context: Context, before: Task, name: string, key: string | undefined): Promise<void> {
  const digest = digestOf(name);
  if ((await pastEdit(context, before, key))?.digest === digest) return;
  const { task, undo } = await restoreCheckpoint(context, before, name);
  if (key === undefined) return;
  await rememberEdit(context, task, {
    key,
    digest,
    rollback: { checkpoint: undo, left: await stateOf(context, task) },
  });
}

/** It replaces the todos and the notes whole, so it is refused once anybody has built on them. */
export async function undoRollback(
  context: Context,
  stored: Task,
  { checkpoint, left }: NonNullable<PastEdit["rollback"]>,
): Promise<void> {
  const task = requireOpen(await syncPlanFile(context, stored));
  if ((await stateOf(context, task)) !== left) throw staleError();
  const saved = await requireCheckpoint(context, task, checkpoint);
  await applyCheckpoint(context, task, saved, context.m.log.rolledBack(checkpoint));
}

async function stateOf({ tx }: Pick<Context, "tx">, task: Task): Promise<number> {
  const notes = await Promise.all(NOTES.map((note) => tx.readFile(task, TASK_FILES[note])));
  return digestOf([task.todos.map(editableFields), notes.map((text) => markOf(text ?? ""))]);
}
