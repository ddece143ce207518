import type { ResponseUsage, UsageReport } from "../../events/agent-event.js";
import type { TranscriptFormat } from "../../events/transcript.js";
import { linesWith, searchTail } from "../hooks/file-tail.js";
import { readEvents, said, textOf } from "../hooks/json-lines.js";

const MAX_RESPONSES = 4;
/** The window is in no payload. These are Gemini CLI's own assumptions, and by default it compacts at half. */
const WINDOWS = { gemini: 1_048_576, gemma: 256_000 };

interface Line {
  id?: string;
  type?: string;
  timestamp?: string;
  model?: string;
  content?: unknown;
  toolCalls?: unknown;
  tokens?: Partial<Record<"input" | "cached" | "output" | "thoughts", number>>;
}

export function latestUsage(transcript: string): UsageReport {
  const responses = searchTail(transcript, responsesIn) ?? [];
  return { responses, compact_at: WINDOWS[responses.at(-1)?.model?.startsWith("gemma") ? "gemma" : "gemini"] / 2 };
}

function responsesIn(lines: string[]): ResponseUsage[] | undefined {
  // A response's line is written again whenever something is added to it.
  const responses = new Map<string | undefined, ResponseUsage>();
  for (const { id, type, timestamp: at, model, tokens } of linesWith<Line>(lines, '"tokens"')) {
    if (type !== "gemini" || !tokens) continue;
    const { input = 0, cached = 0, output = 0, thoughts = 0 } = tokens;
    responses.set(id, { id, model, at, input: input - cached, cached, output: output + thoughts });
  }
  return responses.size > 0 ? [...responses.values()].slice(-MAX_RESPONSES) : undefined;
}

export const geminiTranscripts: TranscriptFormat = {
  read: (file, from) =>
    readEvents<Line>(file, from, ({ id, type, content, toolCalls }, offset) => {
      if (type !== "gemini" || toolCalls) return [];
      const isRepeat = searchTail(file, (lines) => lines.some((line) => line.includes(`"id":"${id}"`)), offset);
      return isRepeat ? [] : said("model_replied", textOf(content));
    }),
};
