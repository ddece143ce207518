import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { isSystemError } from "../../errors/is-system-error.js";
import type { Transcript, TranscriptEvent } from "../../events/transcript.js";

/** A file is read in pieces of this size, so that a long one needs little memory. */
const PIECE = 256 * 1024;
const NEWLINE = 10;

/** The whole lines from the byte offset `from` on, each with its own offset and that of the next. */
function* linesFrom(file: string, from: number): Generator<{ text: string; start: number; end: number }> {
  const handle = openSync(file, "r");
  try {
    const { size } = fstatSync(handle);
    let begun: Buffer[] = [];
    let start = from;
    for (let position = from; position < size; position += PIECE) {
      const buffer = Buffer.allocUnsafe(Math.min(PIECE, size - position));
      let rest = buffer.subarray(0, readSync(handle, buffer, 0, buffer.length, position));
      for (let cut = rest.indexOf(NEWLINE); cut >= 0; cut = rest.indexOf(NEWLINE)) {
        const line = Buffer.concat([...begun, rest.subarray(0, cut)]);
        const end = start + line.length + 1;
        yield { text: line.toString(), start, end };
        [begun, rest, start] = [[], rest.subarray(cut + 1), end];
      }
      begun.push(rest);
    }
  } finally {
    closeSync(handle);
  }
}

/** A line that is not JSON, or not of the shape that `read` expects, costs only itself. */
function unlessMalformed<Line, T>(text: string, read: (line: Line) => T): T | undefined {
  try {
    return read(JSON.parse(text) as Line);
  } catch (error) {
    if (isSystemError(error)) throw error;
    return undefined;
  }
}

/** An event before it has been given the time of its line. */
export type Untimed = TranscriptEvent extends infer Each ? (Each extends unknown ? Omit<Each, "at"> : never) : never;

/** Reads a transcript of JSON lines, each of which has a `timestamp`. `eventsIn` also gets the line's byte offset. */
export function readEvents<Line extends { timestamp?: string }>(
  file: string,
  from: number,
  eventsIn: (line: Line, offset: number) => Untimed[],
): Transcript {
  const transcript: Transcript = { events: [], end: from };
  for (const { text, start, end } of linesFrom(file, from)) {
    const events = unlessMalformed(text, (line: Line) => {
      if (!line.timestamp) return [];
      const at = new Date(line.timestamp).toISOString();
      return eventsIn(line, start).map((event) => ({ ...event, at }));
    });
    transcript.events.push(...(events ?? []));
    transcript.end = end;
  }
  return transcript;
}

/** What `find` makes of the first line that means something to it, soon after the offset `from`. */
export function searchHead<Line, T>(file: string, find: (line: Line) => T | undefined, from = 0): T | undefined {
  for (const { text, end } of linesFrom(file, from)) {
    const found = unlessMalformed(text, find);
    if (found !== undefined || end - from > 16 * PIECE) return found;
  }
  return undefined;
}

export function said(type: "model_replied" | "subagent_reported" | "summarized", text = ""): Untimed[] {
  return text.trim() ? [{ type, text: text.trim() }] : [];
}
