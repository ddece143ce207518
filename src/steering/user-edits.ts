import { TaskkeelError } from "../errors/errors.js";
import { syncPlanFile } from "../plan-file/sync.js";
import { rawText, readFields, required, safeName, text } from "../schema/fields.js";
import { rememberBeforeEdit } from "../session/caller-memory.js";
import type { Transaction } from "../store/store.js";
import { namedTask, requireOpen } from "../task/binding.js";
import { archiveTask, changeTaskByHand, reopenTask, saveUndoCheckpoint, storeChange } from "../task/lifecycle.js";
import { type Change, changesBetween } from "../task/rules/changes.js";
import { isOpen, NOTES, TASK_FILES, type Task } from "../task/rules/task.js";
import { DETAIL_KEYS, editableFields, sameValue, type Todo, type TodoPatch, type TodoRef } from "../task/rules/todo.js";
import { dropsMostOpenTodos, editTodos } from "../task/rules/todo-list.js";
import { patchTodos } from "../task/rules/todo-patches.js";
import { hashText } from "../text/hash.js";
import { applyCheckpoint, keepCheckpoint, requireCheckpoint, restoreCheckpoint } from "../tools/checkpoints.js";
import { TOOL_FIELDS } from "../tools/rules/definitions.js";
import type { Context } from "../workspace/context.js";
import { editNamedIn, makeOnce, rememberEdit } from "./edit-history.js";
import { editNote, undoNote } from "./note-edits.js";
import { markOf } from "./rules/note-mark.js";
import { revisionOf } from "./rules/revision.js";
import { listEditOf, undone, withOwnEditsSeen } from "./rules/undo.js";
import { applyUserChange, staleError, type UserChange } from "./rules/user-change.js";
import { readUserChange } from "./rules/user-change-schema.js";

// What a person does to a task. Unlike a model, a person names todos by id, can take things away, and is not held
// back by Plan mode.

type Request = Record<string, unknown>;

const { checkpoint_name: checkpoint, title, rules, todos } = TOOL_FIELDS.task_list;

/** By the names of their routes. */
export const USER_EDITS = {
  change: makeChange,
  undo: undoChange,
  edit: replaceFields,
  note: editNote,
  checkpoint: (context, task, request) => keepCheckpoint(context, requireOpen(task), checkpointIn(request)),
  rollback: rollBack,
  reopen: async (context, task) => isOpen(task) || reopenTask(context, task),
  complete: async (context, task) => isOpen(task) && archiveTask(context, task),
} satisfies Record<string, UserEdit>;

type UserEdit = (context: Context, task: Task, request: Request) => Promise<unknown>;

/** With a `task_id` it goes to that very task, whichever has its slug by now. */
export async function applyUserEdit(context: Context, edit: UserEdit, request: Request): Promise<void> {
  const { task: named, task_id: id } = readFields({ task: safeName, task_id: rawText }, request).values;
  const slug = required(named, "task");
  const task = await (id === undefined ? namedTask(context, slug) : context.tx.findTask({ id, slug }));
  if (!task) throw new TaskkeelError("no_task", (m) => m.taskGone(slug));
  await rememberBeforeEdit(context, task);
  await edit(context, task, request);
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

async function makeChange(context: Context, stored: Task, request: Request): Promise<void> {
  const change = readUserChange(required(request.change ?? undefined, "change"));
  await makeOnce(context.tx, stored, request, change, async (past, own) => {
    const present = requireOpen(await syncPlanFile(context, stored));
    // Somebody who never heard that a change was made, and sends it again with other text, means it in place of the first.
    const first = past?.undone ? undefined : past?.list;
    const added = first?.todos.find(({ from }) => !from)?.to;
    const before = first && !added ? undone(present, first, context.now) : present;
    const ownLists = own.flatMap(({ list }) => list ?? []);
    const after = applyUserChange(before, withOwnEditsSeen(correcting(added, change), ownLists, before), context.now);
    const list = listEditOf(before, after, change.move?.id);
    if (added) for (const todo of list.todos) delete todo.from;
    return { task: (await changeTaskByHand(context, present, after)).task, list };
  });
}

/** A todo that was `added` keeps its id, since the agent may have heard of it. */
function correcting(added: Todo | undefined, change: UserChange): UserChange {
  if (!added || !change.add) return change;
  const from = Object.fromEntries((["content", ...DETAIL_KEYS] as const).map((key) => [key, added[key]]));
  return { todo: { id: added.id, from, to: change.add } };
}

/** Fails as `stale` if nothing of the change is left to take back. */
async function undoChange(context: Context, task: Task, request: Request): Promise<void> {
  const { tx } = context;
  const past = await editNamedIn(tx, task, request);
  if (!past) throw staleError();
  if (past.undone) return;
  const { list, note, rollback, ...sender } = past;
  await rememberEdit(tx, task, { ...sender, undone: true });
  if (note) return undoNote(tx, task, note);

  const before = requireOpen(await syncPlanFile(context, task));
  if (rollback) {
    // It replaces the todos and the notes whole, so it is refused once anybody has built on them.
    if ((await digestOfTask(tx, before)) !== rollback.left) throw staleError();
    const saved = await requireCheckpoint(context, before, rollback.checkpoint);
    await applyCheckpoint(context, before, saved, context.m.log.rolledBack(rollback.checkpoint));
  } else if (list) {
    const after = undone(before, list, context.now);
    if (changesBetween(before, after).length === 0 && sameValue(before.rules, after.rules)) throw staleError();
    await rememberEdit(tx, task, { ...sender, undone: true, list: listEditOf(before, after) });
    await changeTaskByHand(context, before, after, false);
  }
}

/** It is refused if anything has changed since `revision`. */
async function replaceFields(context: Context, stored: Task, request: Request): Promise<void> {
  const edit = readFields({ revision: text(), title, rules, todos }, request).values;
  const before = requireOpen(await syncPlanFile(context, stored));
  if (required(edit.revision, "revision") !== revisionOf(before)) throw staleError();

  const after = {
    ...(request.todos === undefined ? before : editTodos(before, required(edit.todos, "todos"), context.now)),
    title: edit.title ?? before.title,
    rules: Array.isArray(request.rules) ? (edit.rules ?? []) : before.rules,
  };
  await storeChange(context, before, after, { byHand: true });
}

async function rollBack(context: Context, before: Task, request: Request): Promise<void> {
  const name = checkpointIn(request);
  await makeOnce(context.tx, requireOpen(before), request, name, async () => {
    const { task, undo } = await restoreCheckpoint(context, before, name);
    return { task, rollback: { checkpoint: undo, left: await digestOfTask(context.tx, task) } };
  });
}

function checkpointIn(request: Request): string {
  return required(readFields({ checkpoint }, request).values.checkpoint, "checkpoint");
}

/** Changes with all that a rollback replaces: the todos and the notes. */
async function digestOfTask(tx: Transaction, task: Task): Promise<number> {
  const notes = await Promise.all(NOTES.map((note) => tx.readFile(task, TASK_FILES[note])));
  return hashText(JSON.stringify([task.todos.map(editableFields), notes.map((text) => markOf(text ?? ""))]));
}
