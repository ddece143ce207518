import type { LocalizedText } from "../../messages/index.js";
import type { Todo } from "../../task/rules/todo.js";

/** What a person can say that the steps of a Markdown plan are. */
export const MARKDOWN_READINGS = [
  "checkboxes",
  "headings",
  "phases",
  "sections",
  "table",
  "list",
  "bullets",
  "mixed",
] as const;

export type Reading = (typeof MARKDOWN_READINGS)[number] | "json" | "cursor" | "gsd";

/** What was read from a plan file, whatever its format. */
export interface Plan {
  title?: string;
  /** Which of Task Master's lists this is. */
  tag?: string;
  reading: Reading;
  /** In the file's order. */
  steps: PlanStep[];
  warnings: PlanWarning[];
}

export interface PlanStep
  extends Pick<Todo, "key" | "content" | "status" | "phase" | "priority" | "reason" | "detail" | "check"> {
  line: number;
  parent?: PlanStep;
  after?: PlanStep[];
  /** A heading may say twice that it is done. */
  ticks: Tick[];
}

/** The piece of the file's text that says whether a step is done, and what it reads in each case. */
export interface Tick {
  offset: number;
  length: number;
  done: string;
  open: string;
}

/** Something that could have been meant in another way than it was read. */
export interface PlanWarning {
  line: number;
  text: LocalizedText;
}

/** `source` with these steps ticked or unticked, and every other character as it was. */
export function withTicks(source: string, wanted: ReadonlyMap<PlanStep, boolean>): string {
  const edits = [...wanted].flatMap(([{ ticks, status }, done]) =>
    done === (status === "completed") ? [] : ticks.map((tick) => ({ ...tick, text: done ? tick.done : tick.open })),
  );
  return edits
    .sort((a, b) => b.offset - a.offset)
    .reduce((text, edit) => text.slice(0, edit.offset) + edit.text + text.slice(edit.offset + edit.length), source);
}
