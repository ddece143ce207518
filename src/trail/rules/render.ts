import type { Messages } from "../../messages/index.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { localMinute } from "../../text/time.js";
import type { SpokenEntry, TrailEntry } from "./entry.js";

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

/** An entry in words. Every further line is indented, so stored text cannot pose as an entry. */
export function describeEntry(entry: TrailEntry, m: Messages): string {
  const say = m.trail;
  switch (entry.kind) {
    case "edit":
      return say.edit(oneLine(entry.path));
    case "run":
    case "action": {
      const outcomes = entry.kind === "run" ? say.outcome : { ...say.outcome, success: say.done };
      const quoted = entry.output.split("\n").map((line) => oneLine(line) && `  > ${oneLine(line)}`);
      return joinLines(say.run(oneLine(entry.command), outcomes[entry.outcome] ?? outcomes.unknown), ...quoted);
    }
    case "commit":
      return say.commit(oneLine(`${entry.hash ?? ""} ${entry.subject}`));
    case "task":
      return say.task(oneLine(entry.slug));
    case "stopped":
      return entry.error === undefined ? say.interrupted : say.failed(oneLine(entry.error));
    default:
      return `${speakerOf(entry, m)}${entry.text.replace(/[\n\u2028\u2029](?!\n)/g, "\n    ")}`.trimEnd();
  }
}

/** What stands before an entry's words, such as `User: `. */
export function speakerOf(entry: SpokenEntry, { trail: say }: Messages): string {
  if (entry.kind !== "message") return say.speaker[entry.kind];
  if (entry.refused !== undefined) return say.refused(oneLine(entry.refused, MAX_QUESTION), entry.text !== "");
  return entry.question ? say.answer(oneLine(entry.question, MAX_QUESTION)) : say.speaker.message;
}
