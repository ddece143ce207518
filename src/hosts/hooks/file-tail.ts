import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { jsonIn } from "../../text/json-in.js";

/** Most searches end in the first. One huge tool result can push what is wanted further back. */
const WINDOWS = [32 * 1024, 512 * 1024, 8 * 1024 * 1024];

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
