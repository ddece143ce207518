import { hashText } from "../../text/hash.js";

/** Stands for a note's text, so that megabytes need not be sent or stored in order to recognise it. */
export function markOf(note: string): string {
  const text = note.trimEnd();
  return `${text.length}:${hashText(text)}`;
}

/** The lines that have been appended since the note was marked, or `undefined` if it has changed in any other way. */
export function appendedSince(note: string, mark: string): string | undefined {
  const length = Number.parseInt(mark, 10);
  const rest = note.slice(length);
  const isAppended = markOf(note.slice(0, length)) === mark && (length === 0 || /^[^\S\n]*(\n|$)/.test(rest));
  return isAppended ? rest : undefined;
}
