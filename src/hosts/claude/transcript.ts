import type { UnsentEvent } from "../../agent-states/statuses.js";
import type { ResponseUsage } from "../../events/agent-event.js";
import { linesWith, searchTail } from "../hooks/file-tail.js";

/** The file lags, so one hook may find several responses that the last did not. */
const MAX_RESPONSES = 4;

interface Line {
  type?: string;
  subtype?: string;
  timestamp?: string;
  message?: {
    id?: string;
    model?: string;
    usage?: Partial<
      Record<"input_tokens" | "cache_creation_input_tokens" | "cache_read_input_tokens" | "output_tokens", number>
    >;
  };
}

/** The usage of the latest responses since the last compaction, oldest first. */
export function latestResponses(transcript: string): ResponseUsage[] {
  return searchTail(transcript, responsesIn) ?? [];
}

function responsesIn(lines: string[]): ResponseUsage[] | undefined {
  // A response has a line for each of its blocks, all with the same usage.
  const responses = new Map<string | undefined, ResponseUsage>();
  for (const line of linesWith<Line>(lines, '"usage"', '"compact_boundary"').reverse()) {
    if (responses.size === MAX_RESPONSES) break;
    const { type, subtype, timestamp: at, message: { id, model, usage } = {} } = line;
    if (subtype === "compact_boundary") return [...responses.values()].reverse();
    if (type !== "assistant" || !usage || responses.has(id)) continue;

    const input = count(usage.input_tokens) + count(usage.cache_creation_input_tokens);
    const cached = count(usage.cache_read_input_tokens);
    // The host's own messages, such as an API error, have a usage of zero.
    if (input + cached > 0) responses.set(id, { id, model, at, input, cached, output: count(usage.output_tokens) });
  }
  return responses.size > 0 ? [...responses.values()].reverse() : undefined;
}

function count(tokens: unknown): number {
  return Number(tokens) || 0;
}

interface Said {
  type?: string;
  timestamp?: string;
  isApiErrorMessage?: boolean;
  message?: { content?: string | { text?: string }[] };
}

/** No hook follows an interrupt, which is also what refusing a permission is. With `-p`, none is sure to follow an error. */
export function unsentEvent(transcript: string): UnsentEvent | undefined {
  const last = searchTail(transcript, (lines) =>
    linesWith<Said>(lines, '"message"').findLast(({ type }) => type === "user" || type === "assistant"),
  );
  const { timestamp: at, message: { content = "" } = {} } = last ?? {};
  const text = typeof content === "string" ? content : (content.at(-1)?.text ?? "");
  if (at && last?.isApiErrorMessage) return { at, event: { type: "turn_aborted", error: text } };
  const isInterrupt = last?.type === "user" && text.startsWith("[Request interrupted by user");
  return at && isInterrupt ? { at, event: { type: "turn_aborted" } } : undefined;
}
