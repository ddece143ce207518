import { rawText, readFields, required, safeName } from "../schema/fields.js";
import type { Transaction } from "../store/store.js";
import { requireOpen } from "../task/binding.js";
import { wholeNote } from "../task/rules/notes.js";
import { TASK_FILES, type Task } from "../task/rules/task.js";
import { TOOL_FIELDS } from "../tools/rules/definitions.js";
import { keepOldText } from "../tools/task-note.js";
import type { Context } from "../workspace/context.js";
import { makeOnce, type NoteEdit } from "./edit-history.js";
import { appendedSince, markOf } from "./rules/note-mark.js";
import { staleError } from "./rules/user-change.js";

/** Replaces a note that still reads `base`. With its `mark` in place of that, lines that have been appended since stay. */
export async function editNote({ tx }: Pick<Context, "tx">, task: Task, request: Record<string, unknown>) {
  const file = TASK_FILES[required(readFields({ file: TOOL_FIELDS.task_note.file }, request).values.file, "file")];
  const given = (name: string): string => rawText.read(required(request[name], name), name);
  const wanted = given("text");
  await makeOnce(tx, task, request, [file, wanted], async (first) => {
    if (request.mark !== undefined) requireOpen(task);
    const present = (await tx.readFile(task, file)) ?? "";
    // An attempt whose reply was lost is replaced, and is not taken for lines that somebody has appended.
    const lost = (request.mark ?? markOf(given("base"))) === markOf(present) ? undefined : first?.note;
    const old = (lost && (await noteWithout(tx, task, lost, present))) ?? present;
    const appended = request.mark === undefined ? "" : appendedSince(old, given("mark"));
    if (appended === undefined || (request.mark === undefined && old !== given("base"))) throw staleError();

    const written = wholeNote(file, wanted, appended);
    if (written !== present) await tx.writeFile(task, file, written);
    const kept = await keepIfLost(tx, task, file, old, written);
    return { note: { file, written: markOf(written), kept, length: old.trim() === "" ? 0 : old.length } };
  });
}

export async function undoNote(tx: Transaction, task: Task, edit: NoteEdit): Promise<void> {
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

/** Returns the file in which the `old` text is kept, if any of it is lost. */
async function keepIfLost(tx: Transaction, task: Task, file: string, old: string, note: string) {
  return old.trim() === "" || note.startsWith(old) ? undefined : keepOldText(tx, task, file, old);
}
