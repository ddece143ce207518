import { describeError } from "../errors/errors.js";
import type { Context } from "../workspace/context.js";
import { type NoteName, TASK_FILES, type Task } from "./rules/task.js";

/** One note that cannot be read must not cost the model the rest, so its error takes its place. */
export async function readNotes({ tx, m }: Pick<Context, "tx" | "m">, task: Task): Promise<Record<NoteName, string>> {
  const note = (name: NoteName): Promise<string> =>
    tx.readFile(task, TASK_FILES[name]).then(
      (text) => text ?? "",
      (error: unknown) => describeError(error, m),
    );
  return { research: await note("research"), design: await note("design"), note: await note("note") };
}
