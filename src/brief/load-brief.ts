import { describeError } from "../errors/errors.js";
import { currentMode } from "../plan-mode/mode.js";
import { stalenessLines } from "../task/checkout.js";
import { type NoteName, TASK_FILES, type Task } from "../task/rules/task.js";
import { joinLines } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { briefWithTrail } from "./rules/brief.js";
import { renderWithin } from "./rules/context-limit.js";
import type { Trail } from "./rules/trail-brief.js";

export interface BriefOptions {
  trail?: Trail;
  maxNoteChars?: number;
  /** Lines that go with the brief, and count towards its size. */
  footer?: string;
}

export async function loadBrief(context: Context, task: Task | undefined, options: BriefOptions = {}): Promise<string> {
  const { config, m } = context;
  const { trail, maxNoteChars, footer } = options;
  const source = task && {
    task,
    worker: context.worker?.name,
    mode: (await currentMode(context)).mode,
    notes: await readNotes(context, task),
    staleness: stalenessLines(context, task),
  };
  const shown = trail && config.trail !== false ? trail : { slug: "", entries: [] };
  return renderWithin(context.contextLimit, config.brief_max_chars, (total) => {
    const maxChars = total - (footer ? footer.length + 1 : 0);
    return joinLines(briefWithTrail(source, shown, { maxChars, maxNoteChars }, m), footer);
  });
}

/** One note that cannot be read must not cost the model the rest, so its error takes its place. */
export async function readNotes({ tx, m }: Pick<Context, "tx" | "m">, task: Task): Promise<Record<NoteName, string>> {
  const note = (name: NoteName): Promise<string> =>
    tx.readFile(task, TASK_FILES[name]).then(
      (text) => text ?? "",
      (error: unknown) => describeError(error, m),
    );
  return { research: await note("research"), design: await note("design"), note: await note("note") };
}
