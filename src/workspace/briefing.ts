import { brief } from "../core/brief.js";
import { describeError } from "../core/errors.js";
import { type NoteName, TASK_FILES, type Task } from "../core/task.js";
import type { Context } from "./context.js";
import { currentMode } from "./mode.js";

export async function briefOf(context: Context, task: Task, maxNoteChars?: number): Promise<string> {
  const { mode } = await currentMode(context);
  const notes = await readNotes(context, task);
  return brief({ task, mode, notes }, { maxChars: context.config.brief_max_chars, maxNoteChars }, context.m);
}

/** One note that cannot be read must not cost the model the rest, so its error takes its place. */
export async function readNotes({ tx, m }: Context, task: Task): Promise<Record<NoteName, string>> {
  const note = (name: NoteName): Promise<string> =>
    tx.readFile(task, TASK_FILES[name]).then(
      (text) => text ?? "",
      (error: unknown) => describeError(error, m),
    );
  return { research: await note("research"), design: await note("design"), note: await note("note") };
}
