import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { isSystemError } from "../../errors/expected.js";
import type { Transcript, TranscriptEvent } from "../../events/transcript.js";
import { jsonIn } from "../../schema/json.js";

// Reads a host's transcript: on from an offset, or back from its end.

/** A file is read in pieces of this size, so that a long one needs little memory. */
const PIECE = 256 * 1024;
const NEWLINE = 10;
/** Most searches of a tail end in the first. One huge tool result can push what is wanted further back. */
const WINDOWS = [32 * 1024, 512 * 1024, 8 * 1024 * 1024];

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

/** The first line that is wanted, soon after the offset `from`. */
export function firstLine<Line>(file: string, isWanted: (line: Line) => unknown, from = 0): Line | undefined {
  for (const { text, end } of linesFrom(file, from)) {
    const found = unlessMalformed(text, (line: Line) => (isWanted(line) ? line : undefined));
    if (found || end - from > 16 * PIECE) return found;
  }
  return undefined;
}

export function said(type: "model_replied" | "subagent_reported" | "summarized", text = ""): Untimed[] {
  return text.trim() ? [{ type, text: text.trim() }] : [];
}

/**
 * Gives `search` ever more of a file's last lines, or of those before the offset `end`, until it finds something. So the
 * file's length costs nothing.
 */
export function searchTail<T>(
  file: string,
  search: (lines: string[], isWhole: boolean) => T | undefined,
  end?: number,
): T | undefined {
  const handle = openSync(file, "r");
  try {
    const size = end ?? fstatSync(handle).size;
    for (const window of WINDOWS) {
      const start = Math.max(0, size - window);
      const bytes = Buffer.allocUnsafe(size - start);
      const lines = bytes.toString("utf8", 0, readSync(handle, bytes, 0, bytes.length, start)).split("\n");
      const found = search(start === 0 ? lines : lines.slice(1), start === 0);
      if (found !== undefined || start === 0) return found;
    }
    return undefined;
  } finally {
    closeSync(handle);
  }
}

/** Parses those JSON lines that hold one of `markers`. The last line may be half written. */
export function linesWith<Line>(lines: readonly string[], ...markers: string[]): Line[] {
  return lines.flatMap((line) => (markers.some((marker) => line.includes(marker)) && (jsonIn(line) as Line)) || []);
}

/** The last few lines of a file, or of its part before `end`, that hold one of `markers` and that are wanted. */
export function latestLines<Line>(
  file: string,
  markers: string[],
  isWanted: (line: Line) => unknown,
  end?: number,
): Line[] {
  const search = (lines: string[]): Line[] | undefined => {
    const found = linesWith<Line>(lines, ...markers).filter(isWanted);
    return found.length > 0 ? found : undefined;
  };
  return searchTail(file, search, end) ?? [];
}
