import { currentMode } from "../plan-mode/mode.js";
import { stalenessLines } from "../task/checkout.js";
import { readNotes } from "../task/read-notes.js";
import type { Task } from "../task/rules/task.js";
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
