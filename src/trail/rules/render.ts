import { outputExcerpt } from "../../brief/rules/test-runs.js";
import type { Messages } from "../../messages/index.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { localMinute } from "../../text/time.js";
import { headAndTail } from "../../text/truncate.js";
import type { TrailEntry, TrailInfo } from "./entry.js";

const MAX_QUESTION = 300;

/** A whole trail, for reading: each entry under its time, and a run of edits as one line. */
export function renderTrail(entries: readonly TrailEntry[], m: Messages): string {
  const rows: string[] = [];
  for (const [index, entry] of entries.entries()) {
    if (entry.kind === "edit" && entries[index - 1]?.kind === "edit")
      rows.push(`${rows.pop()}, ${oneLine(entry.path)}`);
    else rows.push(`${localMinute(entry.at)} ${describeEntry(entry, m)}`);
  }
  return rows.join("\n");
}

/**
 * An entry in words. With `max`, its text is cut to that length, and a message becomes one line. Every further line is
 * indented, so stored text cannot pose as an entry.
 */
export function describeEntry(entry: TrailEntry, { trail: say }: Messages, max?: number): string {
  const shown = (text: string): string =>
    max === undefined ? text.replace(/[\n\u2028\u2029](?!\n)/g, "\n    ") : headAndTail(oneLine(text), max);

  switch (entry.kind) {
    case "message":
      if (!entry.question) return say.message(shown(entry.text));
      return say.answer(oneLine(entry.question, max && Math.min(max, MAX_QUESTION)), shown(entry.text));
    case "plan":
      return say.plan(shown(entry.text));
    case "edit":
      return say.edit(oneLine(entry.path));
    case "run": {
      const output = max === undefined ? entry.output : max === 0 ? "" : outputExcerpt(entry.output, max);
      const quoted = output.split("\n").map((line) => oneLine(line) && `  > ${oneLine(line)}`);
      return joinLines(say.run(oneLine(entry.command), say.outcome[entry.outcome] ?? say.outcome.unknown), ...quoted);
    }
    case "commit":
      return say.commit(oneLine(`${entry.hash ?? ""} ${entry.subject}`, max));
    case "task":
      return say.task(oneLine(entry.slug));
  }
}

/** Says that there are trails, and how to read them. It quotes nothing from them. */
export function recentWorkLine([newest, ...older]: readonly TrailInfo[], m: Messages): string | undefined {
  const slugs = older.map(({ slug }) => slug);
  return newest && m.recentWork(localMinute(newest.updated_at), m.trail.howToRead(newest.slug), slugs);
}
