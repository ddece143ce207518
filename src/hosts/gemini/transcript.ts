import type { ResponseUsage, UsageReport } from "../../events/agent-event.js";
import type { TranscriptFormat } from "../../events/transcript.js";
import { latestLines, readEvents, said, searchTail } from "../hooks/json-lines.js";
import { textOf } from "../hooks/tool-table.js";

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
  const lines = latestLines<Line>(transcript, ['"tokens"'], ({ type, tokens }) => type === "gemini" && tokens);
  const responses = lines.map(usageOf);
  return { responses, compact_at: WINDOWS[responses.at(-1)?.model?.startsWith("gemma") ? "gemma" : "gemini"] / 2 };
}

function usageOf({ id, timestamp: at, model, tokens = {} }: Line): ResponseUsage {
  const { input = 0, cached = 0, output = 0, thoughts = 0 } = tokens;
  return { id, model, at, input: input - cached, cached, output: output + thoughts };
}

export const geminiTranscripts: TranscriptFormat = {
  read: (file, from) =>
    readEvents<Line>(file, from, ({ id, type, model, content, toolCalls }, offset) => {
      if (type === "user")
        return said("summarized", /^\s*<state_snapshot>(.*)<\/state_snapshot>/s.exec(textOf(content))?.[1]);
      // A compaction writes the replies that it keeps again, with new ids and no model.
      if (type !== "gemini" || !model || toolCalls) return [];
      // A response's line is written again whenever something is added to it.
      const isRepeat = searchTail(file, (lines) => lines.some((line) => line.includes(`"id":"${id}"`)), offset);
      return isRepeat ? [] : said("model_replied", textOf(content));
    }),
};
