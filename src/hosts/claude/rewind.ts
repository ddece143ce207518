import { linesWith, searchTail } from "../hooks/file-tail.js";
import { type Line, promptIn } from "./line.js";

/**
 * The time of the first prompt that the line at `offset` leaves behind. A rewind writes nothing, but the next line then
 * hangs from a parent that already has a prompt below it.
 */
export function withdrawnSince(file: string, line: Line, offset: number): string | undefined {
  const parent = line.subtype === "compact_boundary" ? line.logicalParentUuid : line.parentUuid;
  if (parent === undefined) return undefined;
  const sinceParent = (lines: string[], isWhole: boolean): string[] | undefined => {
    if (parent === null) return isWhole ? lines : undefined;
    const index = lines.findLastIndex((text) => linesWith<Line>([text], parent)[0]?.uuid === parent);
    return index < 0 ? undefined : lines.slice(index + 1);
  };
  const between = linesWith<Line>(searchTail(file, sinceParent, offset) ?? [], '"uuid"');
  // A compaction keeps some lines and goes on from them, and a line that is written again is no new one.
  if (between.some(({ subtype, uuid }) => subtype === "compact_boundary" || uuid === line.uuid)) return undefined;

  const below = new Set<Line["parentUuid"]>([parent]);
  for (const each of between) {
    if (!each.uuid || !below.has(each.parentUuid)) continue;
    if (promptIn(each)) return each.timestamp;
    below.add(each.uuid);
  }
  return undefined;
}
