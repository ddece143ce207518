import type { UnsentEvent } from "../../agent-states/statuses.js";
import type { EventOf, ResponseUsage } from "../../events/agent-event.js";
import { type Injections, typedByUser } from "../hooks/injected-text.js";
import { latestLines } from "../hooks/json-lines.js";
import { textOf } from "../hooks/tool-table.js";

export const INJECTIONS: Injections = {
  whole: new RegExp(
    "^<((task|agent|bash)-notification|system-note|local-command-\\w+|bash-[\\w-]+|command-(name|message)|teammate-message|" +
      "cross-session-message|agent-message|wake|relay|mcp-polling-update|fork-boilerplate)[ >]|^\\[Request interrupted|" +
      "^(Stop hook feedback:|This session is being continued from|Base directory for this skill:)",
  ),
  elements: ["system-reminder", "ide_selection", "ide_opened_file"],
};

export interface Block {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  is_error?: boolean;
  content?: unknown;
}

/** One line of a transcript. Those of the conversation form a tree, through `parentUuid`. */
export interface Line {
  type?: string;
  subtype?: string;
  uuid?: string;
  parentUuid?: string | null;
  /** What a compaction follows. Its `parentUuid` is null. */
  logicalParentUuid?: string;
  timestamp?: string;
  sessionId?: string;
  cwd?: string;
  gitBranch?: string;
  isSidechain?: boolean;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  isApiErrorMessage?: boolean;
  message?: {
    id?: string;
    model?: string;
    content?: string | Block[];
    usage?: Partial<Record<`${"input" | "cache_creation_input" | "cache_read_input" | "output"}_tokens`, number>>;
  };
  toolUseResult?: unknown;
  attachment?: { type?: string; prompt?: unknown; isMeta?: boolean };
  operation?: string;
  content?: unknown;
}

export function blocksIn({ message }: Line, type: string): Block[] {
  return Array.isArray(message?.content) ? message.content.filter((block) => block.type === type) : [];
}

export function elementIn(text: string, name: string): string | undefined {
  const [start, end] = [text.indexOf(`<${name}>`), text.lastIndexOf(`</${name}>`)];
  return start >= 0 && end > start ? text.slice(start + name.length + 2, end).trim() : undefined;
}

/** A message or a notice that comes in the middle of a turn is an attachment. */
export function textIn({ attachment, message }: Line): string {
  return textOf(attachment?.type === "queued_command" ? attachment.prompt : message?.content);
}

/** What the user typed for the model. A command that only the host handles, such as `/model`, starts with its name. */
export function promptIn(line: Line): string | undefined {
  const { type, isMeta, attachment, isCompactSummary, isSidechain } = line;
  if (type === "assistant" || isMeta || attachment?.isMeta || isCompactSummary || isSidechain) return undefined;
  const text = textIn(line);
  if (!text.startsWith("<command-message>")) return typedByUser(text, INJECTIONS);
  return [elementIn(text, "command-name"), elementIn(text, "command-args")].filter(Boolean).join(" ") || undefined;
}

/** The end of a turn by an error, or by an interrupt, which is also what refusing a permission is. */
export function abortIn(line: Line): EventOf<"turn_aborted"> | undefined {
  const text = textIn(line);
  if (line.isApiErrorMessage) return { type: "turn_aborted", error: text };
  return line.type === "user" && text.startsWith("[Request interrupted by user") ? { type: "turn_aborted" } : undefined;
}

/** The usage of the latest responses since the last compaction, oldest first. */
export function latestResponses(transcript: string): ResponseUsage[] {
  const isBoundary = ({ subtype }: Line): boolean => subtype === "compact_boundary";
  const isWanted = (line: Line): unknown => isBoundary(line) || usageOf(line);
  const lines = latestLines(transcript, ['"usage"', '"compact_boundary"'], isWanted);
  return lines.slice(lines.findLastIndex(isBoundary) + 1).flatMap((line) => usageOf(line) ?? []);
}

function usageOf({ type, timestamp: at, message: { id, model, usage = {} } = {} }: Line): ResponseUsage | undefined {
  const count = (name: keyof typeof usage): number => Number(usage?.[name]) || 0;
  const input = count("input_tokens") + count("cache_creation_input_tokens");
  const cached = count("cache_read_input_tokens");
  // The host's own messages, such as an API error, have a usage of zero.
  return type === "assistant" && input + cached > 0
    ? { id, model, at, input, cached, output: count("output_tokens") }
    : undefined;
}

/** No hook follows an interrupt. With `-p`, none is sure to follow an error. */
export function unsentEvent(transcript: string): UnsentEvent | undefined {
  const isMessage = ({ type }: Line): boolean => type === "user" || type === "assistant";
  const last = latestLines(transcript, ['"message"'], isMessage).at(-1);
  const event = last && abortIn(last);
  return event && last.timestamp ? { at: last.timestamp, event } : undefined;
}
