import type { UnsentEvent } from "../../agent-states/statuses.js";
import type { ResponseUsage } from "../../events/agent-event.js";
import { latestLines } from "../hooks/file-tail.js";
import { abortIn, type Line } from "./line.js";

/** The usage of the latest responses since the last compaction, oldest first. */
export function latestResponses(transcript: string): ResponseUsage[] {
  const isBoundary = ({ subtype }: Line): boolean => subtype === "compact_boundary";
  const lines = latestLines<Line>(
    transcript,
    ['"usage"', '"compact_boundary"'],
    (line) => isBoundary(line) || usageOf(line),
  );
  return lines.slice(lines.findLastIndex(isBoundary) + 1).flatMap((line) => usageOf(line) ?? []);
}

function usageOf({ type, timestamp: at, message: { id, model, usage = {} } = {} }: Line): ResponseUsage | undefined {
  const count = (name: keyof typeof usage): number => Number(usage?.[name]) || 0;
  const [input, cached] = [
    count("input_tokens") + count("cache_creation_input_tokens"),
    count("cache_read_input_tokens"),
  ];
  // The host's own messages, such as an API error, have a usage of zero.
  return type === "assistant" && input + cached > 0
    ? { id, model, at, input, cached, output: count("output_tokens") }
    : undefined;
}

/** No hook follows an interrupt. With `-p`, none is sure to follow an error. */
export function unsentEvent(transcript: string): UnsentEvent | undefined {
  const last = latestLines<Line>(transcript, ['"message"'], ({ type }) => type === "user" || type === "assistant").at(
    -1,
  );
  const event = last && abortIn(last);
  return event && last.timestamp ? { at: last.timestamp, event } : undefined;
}
