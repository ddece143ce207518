import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { isRecord } from "../src/schema/fields.js";

// A recording is a Claude Code session, with one hook payload on each line. docs/performance.md describes the format.

export interface RecordedEvent {
  hook_event_name: string;
  cwd?: string;
  prompt?: string;
  tool_name?: string;
  tool_input?: { command?: string; file_path?: string; notebook_path?: string };
}

export interface Recording {
  /** Where the project was when the session was recorded. */
  project: string;
  /** They end with the last compaction, since nothing later is scored. */
  events: RecordedEvent[];
}

export const COMPACTION = "PostCompact";
const DEFAULT_PROJECT = "/home/dev/project";
const EDITING_TOOLS = ["Edit", "MultiEdit", "Write", "NotebookEdit"];

export function readRecording(file: string): Recording {
  const events = readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line, index) => (line.trim() ? readEvent(line, `${file}:${index + 1}`) : []));
  const last = events.findLastIndex(({ hook_event_name }) => hook_event_name === COMPACTION);
  if (last < 1) throw new Error(`${file} has no ${COMPACTION} event after some work, so there is nothing to score.`);
  return { project: events.find(({ cwd }) => cwd)?.cwd ?? DEFAULT_PROJECT, events: events.slice(0, last + 1) };
}

function readEvent(line: string, place: string): RecordedEvent {
  try {
    const event: unknown = JSON.parse(line);
    if (!isRecord(event) || typeof event.hook_event_name !== "string") throw new Error("It has no hook_event_name.");
    return { ...event, hook_event_name: event.hook_event_name };
  } catch (cause) {
    throw new Error(`${place} is not a hook payload.`, { cause });
  }
}

/** The file that an event changed, relative to the project. Nothing, if it failed or lies outside the project. */
export function editedFile(event: RecordedEvent, project: string): string | undefined {
  const path = event.tool_input?.file_path ?? event.tool_input?.notebook_path;
  if (!path || event.hook_event_name !== "PostToolUse" || !EDITING_TOOLS.includes(event.tool_name ?? "")) return;
  const relative = posix.relative(project, posix.resolve(project, path));
  return relative.split("/")[0] === ".." ? undefined : relative;
}
