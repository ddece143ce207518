import { TaskkeelError } from "../errors/errors.js";
import { LIMITS } from "../errors/limits.js";
import { syncPlanFile } from "../plan-file/sync.js";
import { rawText, readFields, required, safeName, text } from "../schema/fields.js";
import { namedTask, requireOpen } from "../task/binding.js";
import { changeTaskByHand } from "../task/lifecycle.js";
import { changesBetween } from "../task/rules/changes.js";
import { wholeNote } from "../task/rules/notes.js";
import { TASK_FILES, type Task } from "../task/rules/task.js";
import { DETAIL_KEYS } from "../task/rules/todo.js";
import { argumentsRecord, TOOL_FIELDS } from "../tools/rules/definitions.js";
import { keepOldText } from "../tools/task-note.js";
import type { Context } from "../workspace/context.js";
import { digestOf, type PastEdit, pastEdit, rememberEdit } from "./edit-history.js";
import { appendedSince, markOf } from "./rules/note-mark.js";
import { familyOf } from "./rules/reorder.js";
import { listEditOf, undone } from "./rules/undo.js";
import { applyUserChange, staleError, type UserChange } from "./rules/user-change.js";
import { readUserChange } from "./rules/user-change-schema.js";

// The changes of a person that are merged with an agent's, are safe to send twice, and can be undone.

type Request = Record<string, unknown>;

/** With a `task_id` it is that very task, whichever has its slug by now. */
export async function taskMeant(context: Context, request: Request): Promise<Task> {
  const { task, task_id: id } = readFields({ task: safeName, task_id: rawText }, request).values;
  const slug = required(task, "task");
  if (id === undefined) return namedTask(context, slug);
  const found = await context.tx.findTask({ id, slug });
  if (!found) throw new TaskkeelError("no_task", (m) => m.taskGone(slug));
  return found;
}

function keyOf(request: Request): string | undefined {
  return readFields({ key: text(LIMITS.key) }, request).values.key;
}

export async function makeChange(context: Context, request: Request): Promise<void> {
  const key = keyOf(request);
  const change = readUserChange(required(request.change ?? undefined, "change"));
  const stored = await taskMeant(context, request);
  const past = await pastEdit(context, stored, key);
  const digest = digestOf(change);
  if (past?.digest === digest) return;

  const before = requireOpen(await syncPlanFile(context, stored));
  const after = applyUserChange(before, correcting(past, change), context.now);
  const { task } = await changeTaskByHand(context, before, after);
  if (key === undefined) return;
  const moved = before.todos.filter(({ id }) => id === change.move?.id).flatMap((todo) => familyOf(before.todos, todo));
  const list = listEditOf(
    before,
    after,
    moved.map(({ id }) => id),
  );
  if (addedBy(past)) for (const todo of list.todos) delete todo.from;
  await rememberEdit(context, task, { key, digest, list });
}

function addedBy(past: PastEdit | undefined) {
  return past?.list?.todos.find(({ from }) => !from)?.to;
}

/** Somebody who never heard that their todo was added, and sends it again with other text, means the same todo. */
function correcting(past: PastEdit | undefined, change: UserChange): UserChange {
  const added = addedBy(past);
  if (!added || !change.add) return change;
  const from = Object.fromEntries((["content", ...DETAIL_KEYS] as const).map((key) => [key, added[key]]));
  return { todo: { id: added.id, from, to: change.add } };
}

export async function editNote(context: Context, body: unknown): Promise<void> {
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
  const old = (await tx.readFile(task, file)) ?? "";
  const unchanged = (): string | undefined => (old === given("base") ? "" : undefined);
  const appended = request.mark === undefined ? unchanged() : appendedSince(old, given("mark"));
  if (appended === undefined) throw staleError();
  const written = wholeNote(file, wanted, appended);
  const kept = await writeNote(context, task, file, old, written);
  const note = { file, written: markOf(written), kept, length: old.trim() === "" ? 0 : old.length };
  if (key !== undefined) await rememberEdit(context, task, { key, digest, note });
}

/** Returns the file in which the old text is kept, if any of it is lost. */
async function writeNote(
  context: Context,
  task: Task,
  file: string,
  old: string,
  note: string,
): Promise<string | undefined> {
  if (note === old) return undefined;
  await context.tx.writeFile(task, file, note);
  return old.trim() === "" || note.startsWith(old) ? undefined : keepOldText(context, task, file, old);
}

/** Fails as `stale` if nothing of the change is left to take back. */
export async function undoChange(context: Context, request: Request): Promise<void> {
  const task = await taskMeant(context, request);
  const past = await pastEdit(context, task, required(keyOf(request), "key"));
  if (!past) throw staleError();
  if (past.undone) return;
  await rememberEdit(context, task, { key: past.key, digest: past.digest, undone: true });
  if (past.note) await undoNote(context, task, past.note);
  if (!past.list) return;

  const before = requireOpen(await syncPlanFile(context, task));
  const after = undone(before, past.list, context.now);
  if (changesBetween(before, after).length === 0 && String(before.rules) === String(after.rules)) throw staleError();
  await changeTaskByHand(context, before, after, false);
}

async function undoNote(context: Context, task: Task, edit: NonNullable<PastEdit["note"]>): Promise<void> {
  const { tx } = context;
  // The history lies in the task's folder, which may have come from a stranger.
  const file = safeName.read(edit.file, "file");
  const present = (await tx.readFile(task, file)) ?? "";
  const appended = appendedSince(present, edit.written);
  const old = edit.kept ? await tx.readFile(task, safeName.read(edit.kept, "file")) : present.slice(0, edit.length);
  if (appended === undefined || old === undefined) throw staleError();
  await writeNote(context, task, file, present, wholeNote(file, old, appended));
}
