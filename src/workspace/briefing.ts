import { brief } from "../core/brief.js";
import { describeError, TaskkeelError } from "../core/errors.js";
import type { Mode, NoteName, Task } from "../core/task.js";
import { TASK_FILES } from "../core/task.js";
import type { Context } from "./context.js";

export async function briefOf(context: Context, task: Task): Promise<string> {
  const { tx, config, m } = context;
  // One note that cannot be read must not cost the model the rest, so its error takes its place.
  const note = (name: NoteName): Promise<string> =>
    tx.readFile(task, TASK_FILES[name]).then(
      (text) => text ?? "",
      (error: unknown) => describeError(error, m),
    );
  const notes = { research: await note("research"), design: await note("design"), note: await note("note") };
  const { mode } = await currentMode(context);
  return brief({ task, mode, notes }, { maxChars: config.brief_max_chars }, m);
}

/** A mode that cannot be read counts as Plan. */
export async function currentMode({ tx }: Context): Promise<{ mode: Mode; fault?: TaskkeelError }> {
  try {
    return { mode: await tx.readMode() };
  } catch (fault) {
    if (fault instanceof TaskkeelError) return { mode: "plan", fault };
    throw fault;
  }
}
