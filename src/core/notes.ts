import { LIMITS, limitBytes } from "./limits.js";

const FENCE = /^\s*(```|~~~)/;
const HEADING = /^#{1,6}(\s|$)/;
/** Empty bullets, and the usage hints with which irmia began every note. */
const BOILERPLATE = /^\s*[-*+]\s*$|^> (使用时机|记录方式|价值)：/;

/** `note` with `text` added as an entry of its own. */
export function appendEntry(file: string, note: string, text: string): string {
  limitBytes("text", text, LIMITS.noteWriteBytes);
  const entry = text
    .replace(/\r\n/g, "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
  const appended = note.trim() === "" ? `${entry}\n` : `${note.trimEnd()}\n\n${entry}\n`;
  limitBytes(file, appended, LIMITS.noteBytes);
  return appended;
}

/**
 * A note's entries, oldest first: its blocks between blank lines, without boilerplate. A heading goes with the text
 * under it, and is left out if it has none.
 */
export function noteEntries(note: string): string[] {
  const lines = note.split("\n");
  const lastFence = lines.findLastIndex((line) => FENCE.test(line));
  const entries: string[] = [];
  let block: string[] = [];
  let heading: string | undefined;
  let fenced = false;

  for (const [index, line] of lines.entries()) {
    // A fence that is never closed must not swallow the entries after it.
    if (FENCE.test(line)) fenced = !fenced && index < lastFence;
    if (!fenced && (line.trim() === "" || HEADING.test(line))) {
      if (block.length > 0) entries.push(block.join("\n"));
      block = [];
      if (HEADING.test(line)) heading = line;
    } else if (fenced || !BOILERPLATE.test(line)) {
      if (heading) block.push(heading);
      heading = undefined;
      block.push(line.trimEnd());
    }
  }
  if (block.length > 0) entries.push(block.join("\n"));
  return entries;
}

/** Where the text that a note had before its nth replacement is kept. */
export function replacedNoteFile(file: string, n: number): string {
  return file.replace(/\.md$/, `.replaced-${n}.md`);
}
