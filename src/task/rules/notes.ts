import { LIMITS, limitBytes } from "../../errors/limits.js";
import { truncate } from "../../text/lines.js";

const FENCE = /^\s*(```|~~~)/;
const HEADING = /^#{1,6}(\s|$)/;
/** The comments around a saved plan, the title and hints with which irmia began a note, and sections with an empty bullet. */
const BOILERPLATE =
  /^(?:<!-- (?:end of )?approved plan.*-->|# (?:调研笔记|设计文档|备忘)|> (?:使用时机|记录方式|价值)：.*|(?:#+ .*\n)?[-*+][ \t]*(?=\n\n|\n?(?![\s\S]))|[-*+][ \t]*)$/gm;

export function withoutBoilerplate(note: string): string {
  return note.replace(BOILERPLATE, "");
}

/** `note` with `text` added as an entry of its own. */
export function appendEntry(file: string, note: string, text: string): string {
  limitBytes("text", text, LIMITS.noteWriteBytes);
  const appended = note.trim() === "" ? `${tidied(text)}\n` : `${note.trimEnd()}\n\n${tidied(text)}\n`;
  limitBytes(file, appended, LIMITS.noteBytes);
  return appended;
}

/** A note that is written at one go, as a person's is. Only the limit on a whole note applies to it. */
export function wholeNote(file: string, ...parts: string[]): string {
  const text = parts.map(tidied).filter(Boolean).join("\n\n");
  const note = text && `${text}\n`;
  limitBytes(file, note, LIMITS.noteBytes);
  return note;
}

function tidied(text: string): string {
  return text
    .replace(/\r\n/g, "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
}

/**
 * A note's entries, oldest first: its blocks between blank lines, without boilerplate. A heading goes with the text
 * under it, and one with none is an entry by itself.
 */
export function noteEntries(note: string): string[] {
  const lines = withoutBoilerplate(note).split("\n");
  const lastFence = lines.findLastIndex((line) => FENCE.test(line));
  const entries: string[] = [];
  let block: string[] = [];
  let awaitsText = false;
  let fenced = false;

  for (const [index, line] of lines.entries()) {
    // A fence that is never closed must not swallow the entries after it.
    if (FENCE.test(line)) fenced = !fenced && index < lastFence;
    const isHeading = !fenced && HEADING.test(line);
    const isBlank = !fenced && line.trim() === "";
    if (isBlank && awaitsText) continue;
    if ((isHeading || isBlank) && block.length > 0) {
      entries.push(block.join("\n"));
      block = [];
    }
    if (!isBlank) block.push(line.trimEnd());
    awaitsText = isHeading;
  }
  if (block.length > 0) entries.push(block.join("\n"));
  return entries;
}

/** At most `max` of an entry. A list grows at its end, so that is what is kept of one. */
export function entryExcerpt(entry: string, max: number): string {
  const newest = entry.slice(-(max - 1));
  const start = newest.search(/\n[-*+] /);
  return start < 0 ? truncate(entry, max) : `…${newest.slice(start)}`;
}

/** Where the text that a note had before its nth replacement is kept. */
export function replacedNoteFile(file: string, n: number): string {
  return file.replace(/\.md$/, `.replaced-${n}.md`);
}

export function isReplacedNote(file: string): boolean {
  return /\.replaced-\d+\.md$/.test(file);
}
