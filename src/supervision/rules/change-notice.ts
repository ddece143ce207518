import type { Messages } from "../../messages/index.js";
import type { Change } from "../../task/rules/changes.js";
import { describeChange } from "../../task/rules/labels.js";
import { oneLine } from "../../text/lines.js";

const MAX_NOTICE = 4000;
const MAX_KNOWN_TEXT = 80;

export interface OthersChanges {
  changes: readonly Change[];
  notes?: readonly string[];
  /** The checkpoint, if the task was rolled back. */
  rolledBackTo?: string;
}

/** The line that tells a model what others have done. */
export function changesNotice({ changes, notes = [], rolledBackTo }: OthersChanges, m: Messages): string {
  const text = listed([...notes.map(m.noteChanged), ...changes.map((change) => inFull(change, m))], m);
  return rolledBackTo === undefined ? m.changedMeanwhile(text) : m.rolledBackMeanwhile(oneLine(rolledBackTo), text);
}

/** The line that tells a model where its list was not followed. */
export function keptNotice(changes: readonly Change[], m: Messages): string | undefined {
  const parts = changes.map((change) => inFull(change, m));
  return parts.length > 0 ? m.changesKept(listed(parts, m)) : undefined;
}

/** A text that is new to the model is never cut, since the model would send it back that way. */
function inFull(change: Change, m: Messages): string {
  if (change.kind === "added") return describeChange(change, m);
  if (change.kind !== "reworded") return describeChange(change, m, MAX_KNOWN_TEXT);
  return describeChange({ ...change, was: { ...change.was, content: oneLine(change.was.content, MAX_KNOWN_TEXT) } }, m);
}

/** As many whole parts as fit, and at least one. */
function listed(parts: readonly string[], m: Messages): string {
  let length = 0;
  const shown = parts.filter((part, index) => {
    length += part.length + 2;
    return index === 0 || length <= MAX_NOTICE;
  });
  return [...shown, ...(shown.length < parts.length ? [m.moreChanges(parts.length - shown.length)] : [])].join("; ");
}
