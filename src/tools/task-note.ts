import { required } from "../schema/fields.js";
import { markFileSeen } from "../session/notices.js";
import type { Transaction } from "../store/store.js";
import { refuseSubagent, taskToChange, taskToRead } from "../task/binding.js";
import { touchTask } from "../task/lifecycle.js";
import { authorOn } from "../task/rules/claims.js";
import { appendEntry, replacedNoteFile } from "../task/rules/notes.js";
import { TASK_FILES, type Task } from "../task/rules/task.js";
import { oneLine } from "../text/lines.js";
import { pageOf } from "../text/page.js";
import type { Context } from "../workspace/context.js";
import { pageText } from "./replies.js";
import type { NoteData } from "./rules/api.js";
import type { Arguments } from "./rules/definitions.js";

export async function taskNote(context: Context, args: Arguments<"task_note">): Promise<NoteData & { text: string }> {
  const { tx, m } = context;
  const file = TASK_FILES[required(args.file, "file")];

  if (args.text === undefined && !args.replace) {
    const task = await taskToRead(context, args.workspace_slug);
    const page = pageOf((await tx.readFile(task, file)) ?? "", args.offset ?? 0);
    return { text: pageText(page, m), slug: task.slug, file, ...page };
  }

  const text = required(args.text, "text");
  if (args.replace) refuseSubagent(context);
  const task = await taskToChange(context, args.workspace_slug);
  const old = (await tx.readFile(task, file)) ?? "";
  const author = authorOn(task, context.worker);
  const { lastSent, unreadNotes } = context.session.state;
  const isUnread = lastSent?.task === task.id && unreadNotes?.some((note) => note === args.file);
  if (args.replace && isUnread && old.trim() !== "") {
    if (!old.includes(text.trim())) await tx.writeFile(task, file, appendEntry(file, old, text));
    return { text: m.noteNotReplaced(file), slug: task.slug, file };
  }
  const written = appendEntry(file, args.replace ? "" : old, author ? `${text.trimEnd()}\n— ${oneLine(author)}` : text);
  await tx.writeFile(task, file, written);
  await touchTask(context, task);
  if (args.replace) await markFileSeen(context, task, file);
  if (!args.replace || old.trim() === "" || old === written) return { text: m.noteSaved(file), slug: task.slug, file };

  const kept = await keepOldText(tx, task, file, old);
  return { text: m.noteReplaced(file, task.slug, kept), slug: task.slug, file, replaced_file: kept };
}

/** Returns the name of the file that it is kept in. */
export async function keepOldText(tx: Transaction, task: Task, file: string, text: string): Promise<string> {
  const files = await tx.listFiles(task);
  let n = 1;
  while (files.includes(replacedNoteFile(file, n))) n++;
  await tx.writeFile(task, replacedNoteFile(file, n), text);
  return replacedNoteFile(file, n);
}
