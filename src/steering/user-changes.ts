import { TaskkeelError } from "../errors/errors.js";
import { LIMITS } from "../errors/limits.js";
import { syncPlanFile } from "../plan-file/sync.js";
import { rawText, readFields, required, safeName, text } from "../schema/fields.js";
import type { Transaction } from "../store/store.js";
import { namedTask, requireOpen } from "../task/binding.js";
import { changeTaskByHand } from "../task/lifecycle.js";
import { changesBetween } from "../task/rules/changes.js";
import { wholeNote } from "../task/rules/notes.js";
import { TASK_FILES, type Task } from "../task/rules/task.js";
import { DETAIL_KEYS, type Todo } from "../task/rules/todo.js";
import { applyCheckpoint, requireCheckpoint } from "../tools/checkpoints.js";
import { TOOL_FIELDS } from "../tools/rules/definitions.js";
import { keepOldText } from "../tools/task-note.js";
import type { Context } from "../workspace/context.js";
import { digestOf, digestOfTask, type PastEdit, pastEdit, pastEdits, rememberEdit } from "./edit-history.js";
import { appendedSince, markOf } from "./rules/note-mark.js";
import { withOwnEditsSeen } from "./rules/own-edits.js";
import { listEditOf, undone } from "./rules/undo.js";
import { applyUserChange, staleError, type UserChange } from "./rules/user-change.js";
import { readUserChange } from "./rules/user-change-schema.js";

// The changes of a person that are merged with an agent's, are safe to send twice, and can be undone.

type Request = Record<string, unknown>;

/** With a `task_id` it is that very task, whichever has its slug by now. */
export async function taskMeant({ tx }: Pick<Context, "tx">, request: Request): Promise<Task> {
  const { task, task_id: id } = readFields({ task: safeName, task_id: rawText }, request).values;
  const slug = required(task, "task");
  if (id === undefined) return namedTask({ tx }, slug);
  const found = await tx.findTask({ id, slug });
  if (!found) throw new TaskkeelError("no_task", (m) => m.taskGone(slug));
  return found;
}

export function keyOf(request: Request): string | undefined {
  return readFields({ key: text(LIMITS.key) }, request).values.key;
}

export async function makeChange(context: Context, request: Request): Promise<void> {
  const { tx } = context;
  const key = keyOf(request);
  const change = readUserChange(required(request.change ?? undefined, "change"));
  const stored = await taskMeant(context, request);
  const past = await pastEdit(tx, stored, key);
  const digest = digestOf(change);
  if (past?.digest === digest) return;

  const present = requireOpen(await syncPlanFile(context, stored));
  // Somebody who never heard that a change was made, and sends it again with other text, means it in place of the first.
  const first = past?.undone ? undefined : past?.list;
  const added = first?.todos.find(({ from }) => !from)?.to;
  const before = first && !added ? undone(present, first, context.now) : present;
  const { editor } = readFields({ editor: text(LIMITS.key) }, request).values;
  const own = (await pastEdits(tx, stored)).flatMap((each) => (editor && each.editor === editor && each.list) || []);
  const meant = withOwnEditsSeen(correcting(added, change), own, before);
  const after = applyUserChange(before, meant, context.now);
  const { task } = await changeTaskByHand(context, present, after);
  if (key === undefined) return;
  const list = listEditOf(before, after, change.move?.id);
  if (added) for (const todo of list.todos) delete todo.from;
  await rememberEdit(tx, task, { key, digest, editor, list });
}

/** A todo that was `added` keeps its id, since the agent may have been told of it. */
function correcting(added: Todo | undefined, change: UserChange): UserChange {
  if (!added || !change.add) return change;
  const from = Object.fromEntries((["content", ...DETAIL_KEYS] as const).map((key) => [key, added[key]]));
  return { todo: { id: added.id, from, to: change.add } };
}

export async function editNote({ tx }: Pick<Context, "tx">, request: Request): Promise<void> {
  const key = keyOf(request);
  const task = await taskMeant({ tx }, request);
  const file = TASK_FILES[required(readFields({ file: TOOL_FIELDS.task_note.file }, request).values.file, "file")];
  const given = (name: string): string => rawText.read(required(request[name], name), name);
  const wanted = given("text");
  const past = await pastEdit(tx, task, key);
  const digest = digestOf([file, wanted]);
  if (past?.digest === digest) return;

  if (request.mark !== undefined) requireOpen(task);
  const present = (await tx.readFile(task, file)) ?? "";
  // An attempt whose reply was lost is replaced, and is not taken for lines that somebody has appended.
  const first = (request.mark ?? markOf(given("base"))) === markOf(present) ? undefined : past?.note;
  const old = (first && (await noteWithout(tx, task, first, present))) ?? present;
  const unchanged = (): string | undefined => (old === given("base") ? "" : undefined);
  const appended = request.mark === undefined ? unchanged() : appendedSince(old, given("mark"));
  if (appended === undefined) throw staleError();
  const written = wholeNote(file, wanted, appended);
  if (written !== present) await tx.writeFile(task, file, written);
  const kept = await keepIfLost(tx, task, file, old, written);
  const note = { file, written: markOf(written), kept, length: old.trim() === "" ? 0 : old.length };
  if (key !== undefined) await rememberEdit(tx, task, { key, digest, note });
}

/** Returns the file in which the `old` text is kept, if any of it is lost. */
async function keepIfLost(tx: Transaction, task: Task, file: string, old: string, note: string) {
  return old.trim() === "" || note.startsWith(old) ? undefined : keepOldText(tx, task, file, old);
}

/** Fails as `stale` if nothing of the change is left to take back. */
export async function undoChange(context: Context, request: Request): Promise<void> {
  const { tx } = context;
  const task = await taskMeant(context, request);
  const past = await pastEdit(tx, task, required(keyOf(request), "key"));
  if (!past) throw staleError();
  if (past.undone) return;
  const record = { key: past.key, digest: past.digest, editor: past.editor, undone: true };
  await rememberEdit(tx, task, record);
  if (past.note) await undoNote(tx, task, past.note);
  if (!past.list && !past.rollback) return;

  const before = requireOpen(await syncPlanFile(context, task));
  if (past.rollback) {
    // It replaces the todos and the notes whole, so it is refused once anybody has built on them.
    const { checkpoint, left } = past.rollback;
    if ((await digestOfTask(tx, before)) !== left) throw staleError();
    const saved = await requireCheckpoint(context, before, checkpoint);
    await applyCheckpoint(context, before, saved, context.m.log.rolledBack(checkpoint));
  }
  if (!past.list) return;
  const after = undone(before, past.list, context.now);
  if (changesBetween(before, after).length === 0 && String(before.rules) === String(after.rules)) throw staleError();
  await rememberEdit(tx, task, { ...record, list: listEditOf(before, after) });
  await changeTaskByHand(context, before, after, false);
}

type NoteEdit = NonNullable<PastEdit["note"]>;

async function undoNote(tx: Transaction, task: Task, edit: NoteEdit): Promise<void> {
  // The history lies in the task's folder, which may have come from a stranger.
  const file = safeName.read(edit.file, "file");
  const present = (await tx.readFile(task, file)) ?? "";
  const note = await noteWithout(tx, task, edit, present);
  if (note === undefined) throw staleError();
  await tx.writeFile(task, file, note);
  await keepIfLost(tx, task, file, present, note);
}

/** The note as it would be had the edit not been made, or `undefined` if it has been rewritten since. */
async function noteWithout(tx: Transaction, task: Task, edit: NoteEdit, present: string): Promise<string | undefined> {
  const appended = appendedSince(present, edit.written);
  const old = edit.kept ? await tx.readFile(task, safeName.read(edit.kept, "file")) : present.slice(0, edit.length);
  return appended === undefined || old === undefined ? undefined : wholeNote(edit.file, old, appended);
}
