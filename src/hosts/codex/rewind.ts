import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { linesWith, searchTail } from "../hooks/file-tail.js";
import { searchHead } from "../hooks/json-lines.js";
import { type Line, promptIn } from "./line.js";

/** The time from which this line withdraws what came before it, if it does. */
export function withdrawnSince(file: string, { type, payload }: Line, offset: number): string | undefined {
  // Older versions go on in the same file.
  if (payload.type === "thread_rolled_back")
    return searchTail(file, (lines) => promptTimes(lines).at(-(payload.num_turns || Infinity)), offset);
  if (type !== "session_meta" || offset > 0 || !basename(file).includes(`${payload.id}_`)) return undefined;

  // A rewind begins a file with a second id in its name, and says how much of an earlier file still counts.
  const { thread_id: base = payload.id, end_byte_offset: kept = 0 } = payload.history_base ?? {};
  const sessions = resolve(file, "../../../..");
  const isDated = basename(sessions) === "sessions";
  const folder = isDated ? sessions : resolve(file, "..");
  const name = readdirSync(folder, { recursive: isDated, encoding: "utf8" }).find((each) =>
    each.endsWith(`${base}.jsonl`),
  );
  return name && searchHead(join(folder, name), (line: Line) => line.timestamp, kept);
}

/** When each prompt came that has not been rolled back. */
function promptTimes(lines: string[]): (string | undefined)[] {
  const times: (string | undefined)[] = [];
  for (const line of linesWith<Line>(lines, '"user_message"', '"UserMessage"', '"thread_rolled_back"')) {
    if (promptIn(line) !== undefined) times.push(line.timestamp);
    else times.length = Math.max(0, times.length - (line.payload.num_turns ?? 0));
  }
  return times;
}
