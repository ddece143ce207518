import { TaskkeelError } from "../errors/errors.js";
import { LIMITS } from "../errors/limits.js";
import { syncPlanFile } from "../plan-file/sync.js";
import { rawText, readFields, required, safeName, text } from "../schema/fields.js";
import { namedTask, requireOpen } from "../task/binding.js";
import { changeTaskByHand } from "../task/lifecycle.js";
import { changesBetween } from "../task/rules/changes.js";
import { wholeNote } from "../task/rules/notes.js";
import { TASK_FILES, type Task } from "../task/rules/task.js";
import { DETAIL_KEYS, type Todo } from "../task/rules/todo.js";
import { argumentsRecord, TOOL_FIELDS } from "../tools/rules/definitions.js";
import { keepOldText } from "../tools/task-note.js";
import type { Context } from "../workspace/context.js";
import { digestOf, editsBy, type PastEdit, pastEdit, rememberEdit } from "./edit-history.js";
import { undoRollback } from "./rollback.js";
import { appendedSince, markOf } from "./rules/note-mark.js";
import { withOwnEditsSeen } from "./rules/own-edits.js";
import { familyOf } from "./rules/reorder.js";
import { listEditOf, undone } from "./rules/undo.js";
import { applyUserChange, staleError, type UserChange } from "./rules/user-change.js";
import { readUserChange } from "./rules/user-change-schema.js";

// The changes of a person that are merged with an agent's, are safe to send twice, and can be undone.

type Request = Record<string, unknown>;

/** With a `task_id` it is that very task, whichever has its slug by now. */
export async function taskMeant(context: Pick<Context, "tx">, request: Request): Promise<Task> {
  const { task, task_id: id } = readFields({ task: safeName, task_id: rawText }, request).values;
  const slug = required(task, "task");
  if (id === undefined) return namedTask(context, slug);
  const found = await context.tx.findTask({ id, slug });
  if (!found) throw new TaskkeelError("no_task", (m) => m.taskGone(slug));
  return found;
}

export function keyOf(request: Request): string | undefined {
  return readFields({ key: text(LIMITS.key) }, request).values.key;
}

export async function makeChange(context: Context, request: Request): Promise<void> {
  const key = keyOf(request);
  const change = readUserChange(required(request.change ?? undefined, "change"));
  const stored = await taskMeant(context, request);
  const past = await pastEdit(context, stored, key);
  const digest = digestOf(change);
  if (past?.digest === digest) return;

  const present = requireOpen(await syncPlanFile(context, stored));
  // Somebody who never heard that a change was made, and sends it again with other text, means it in place of the first.
  const first = past?.undone ? undefined : past?.list;
  const added = first?.todos.find(({ from }) => !from)?.to;
  const before = first && !added ? undone(present, first, context.now) : present;
  const { editor } = readFields({ editor: text(LIMITS.key) }, request).values;
  const meant = withOwnEditsSeen(correcting(added, change), await editsBy(context, stored, editor), before);
  const after = applyUserChange(before, meant, context.now);
  const { task } = await changeTaskByHand(context, present, after);
  if (key === undefined) return;
  const moved = before.todos.filter(({ id }) => id === change.move?.id).flatMap((todo) => familyOf(before.todos, todo));
  const list = listEditOf(
    before,
    after,
    moved.map(({ id }) => id),
  );
  if (added) for (const todo of list.todos) delete todo.from;
  await rememberEdit(context, task, { key, digest, editor, list });
}

/** A todo that was `added` keeps its id, since the agent may have been told of it. */
function correcting(added: Todo | undefined, change: UserChange): UserChange {
  if (!added || !change.add) return change;
  const from = Object.fromEntries((["content", ...DETAIL_KEYS] as const).map((key) => [key, added[key]]));
  return { todo: { id: added.id, from, to: change.add } };
}

export async function editNote(context: Pick<Context, "tx">, body: unknown): Promise<void> {
  const { tx } = context;
  const request = argumentsRecord(body);
  const key = keyOf(request);
  const task = await taskMeant(context, request);
  const file = TASK_FILES[required(readFields({ file: TOOL_FIELDS.task_note.file }, request).values.file, "file")];
  const given = (name: string): string => rawText.read(required(request[name], name), name);
  const wanted = given("text");
  const past = await pastEdit(context, task, key);
  const digest = digestOf([file, wanted]);
  if (past?.digest === digest) return;

  if (request.mark !== undefined) requireOpen(task);
  const present = (await tx.readFile(task, file)) ?? "";
  // An attempt whose reply was lost is replaced, and is not taken for lines that somebody has appended.
  const first = (request.mark ?? markOf(given("base"))) === markOf(present) ? undefined : past?.note;
  const old = (first && (await noteWithout(context, task, first, present))) ?? present;
  const unchanged = (): string | undefined => (old === given("base") ? "" : undefined);
  const appended = request.mark === undefined ? unchanged() : appendedSince(old, given("mark"));
  if (appended === undefined) throw staleError();
  const written = wholeNote(file, wanted, appended);
  if (written !== present) await tx.writeFile(task, file, written);
  const kept = await keepIfLost(context, task, file, old, written);
  const note = { file, written: markOf(written), kept, length: old.trim() === "" ? 0 : old.length };
  if (key !== undefined) await rememberEdit(context, task, { key, digest, note });
}

/** Returns the file in which the old text is kept, if any of it is lost. */
async function keepIfLost(
  context: Pick<Context, "tx">,
  task: Task,
  file: string,
  old: string,
  note: string,
): Promise<string | undefined> {
  return old.trim() === "" || note.startsWith(old) ? undefined : keepOldText(context, task, file, old);
}

/** Fails as `stale` if nothing of the change is left to take back. */
export async function undoChange(context: Context, request: Request): Promise<void> {
  const task = await taskMeant(context, request);
  const past = await pastEdit(context, task, required(keyOf(request), "key"));
  if (!past) throw staleError();
  if (past.undone) return;
  const record = { key: past.key, digest: past.digest, editor: past.editor, undone: true };
  await rememberEdit(context, task, record);
  if (past.note) await undoNote(context, task, past.note);
  if (past.rollback) await undoRollback(context, task, past.rollback);
  if (!past.list) return;

  const before = requireOpen(await syncPlanFile(context, task));
  const after = undone(before, past.list, context.now);
  if (changesBetween(before, after).length === 0 && String(before.rules) === String(after.rules)) throw staleError();
  await rememberEdit(context, task, { ...record, list: listEditOf(before, after, []) });
  await changeTaskByHand(context, before, after, false);
}

type NoteEdit = NonNullable<PastEdit["note"]>;

async function undoNote(context: Pick<Context, "tx">, task: Task, edit: NoteEdit): Promise<void> {
  // The history lies in the task's folder, which may have come from a stranger.
  const file = safeName.read(edit.file, "file");
  const present = (await context.tx.readFile(task, file)) ?? "";
  const note = await noteWithout(context, task, edit, present);
  if (note === undefined) throw staleError();
  await context.tx.writeFile(task, file, note);
  await keepIfLost(context, task, file, present, note);
}

/** The note as it would be had the edit not been made, or `undefined` if it has been rewritten since. */
async function noteWithout(
  { tx }: Pick<Context, "tx">,
  task: Task,
  edit: NoteEdit,
  present: string,
): Promise<string | undefined> {
  const appended = appendedSince(present, edit.written);
  const old = edit.kept ? await tx.readFile(task, safeName.read(edit.kept, "file")) : present.slice(0, edit.length);
  return appended === undefined || old === undefined ? undefined : wholeNote(edit.file, old, appended);
}
