import { syncPlanFile } from "../plan-file/sync.js";
import { readFields, required, text } from "../schema/fields.js";
import { rememberBeforeEdit } from "../session/caller-memory.js";
import { namedTask, requireOpen } from "../task/binding.js";
import { archiveTask, changeTaskByHand, reopenTask, saveUndoCheckpoint, storeChange } from "../task/lifecycle.js";
import type { Change } from "../task/rules/changes.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { TodoPatch, TodoRef } from "../task/rules/todo.js";
import { dropsMostOpenTodos, editTodos } from "../task/rules/todo-list.js";
import { patchTodos } from "../task/rules/todo-patches.js";
import { keepCheckpoint, restoreCheckpoint } from "../tools/checkpoints.js";
import { TOOL_FIELDS } from "../tools/rules/definitions.js";
import type { Context } from "../workspace/context.js";
import { digestOf, digestOfTask, pastEdit, rememberEdit } from "./edit-history.js";
import { revisionOf } from "./rules/revision.js";
import { staleError } from "./rules/user-change.js";
import { keyOf, taskMeant } from "./user-changes.js";

// What a person does to a task. Unlike a model, a person names todos by id, can take things away, and is not held
// back by Plan mode.

const { workspace_slug: slug, checkpoint_name: checkpoint, title, rules, todos } = TOOL_FIELDS.task_list;

/** Replaces whole fields, and so is refused if anything has changed since `revision`. */
export async function editTask(context: Context, record: Record<string, unknown>): Promise<void> {
  const edit = readFields({ task: slug, revision: text(), title, rules, todos }, record).values;
  const before = requireOpen(await syncPlanFile(context, await namedTask(context, required(edit.task, "task"))));
  if (required(edit.revision, "revision") !== revisionOf(before)) throw staleError();

  const after = {
    ...(record.todos === undefined ? before : editTodos(before, required(edit.todos, "todos"), context.now)),
    title: edit.title ?? before.title,
    rules: Array.isArray(record.rules) ? (edit.rules ?? []) : before.rules,
  };
  await storeChange(context, before, after, { byHand: true });
}

/** For the `todo` commands. */
export async function patchTask(
  context: Context,
  stored: Task,
  patches: readonly TodoPatch[],
  remove: readonly TodoRef[],
): Promise<{ task: Task; changes: Change[]; undo?: string }> {
  const before = requireOpen(await syncPlanFile(context, stored));
  await rememberBeforeEdit(context, before);
  const after = patchTodos(before, patches, remove, context.now);
  const undo = dropsMostOpenTodos(before.todos, after.todos)
    ? await saveUndoCheckpoint(context, before, "before-edit")
    : undefined;
  return { ...(await changeTaskByHand(context, before, after)), undo };
}

export async function checkpointTask(context: Context, request: Record<string, unknown>): Promise<void> {
  const name = required(readFields({ checkpoint }, request).values.checkpoint, "checkpoint");
  await keepCheckpoint(context, requireOpen(await taskMeant(context, request)), name);
}

/** With a `key`, it is safe to repeat and can be undone. */
export async function rollBackTask(context: Context, request: Record<string, unknown>): Promise<void> {
  const { tx } = context;
  const name = required(readFields({ checkpoint }, request).values.checkpoint, "checkpoint");
  const before = requireOpen(await taskMeant(context, request));
  const [key, digest] = [keyOf(request), digestOf(name)];
  if ((await pastEdit(tx, before, key))?.digest === digest) return;
  const { task, undo } = await restoreCheckpoint(context, before, name);
  if (key === undefined) return;
  await rememberEdit(tx, task, { key, digest, rollback: { checkpoint: undo, left: await digestOfTask(tx, task) } });
}

export async function completeTask(context: Context, request: Record<string, unknown>): Promise<void> {
  const task = await taskMeant(context, request);
  if (isOpen(task)) await archiveTask(context, task);
}

export async function bringTaskBack(context: Context, request: Record<string, unknown>): Promise<void> {
  const task = await taskMeant(context, request);
  if (!isOpen(task)) await reopenTask(context, task);
}
