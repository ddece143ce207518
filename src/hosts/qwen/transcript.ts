import type { UnsentEvent } from "../../agent-states/statuses.js";
import type { ResponseUsage, UsageReport } from "../../events/agent-event.js";
import type { TranscriptFormat } from "../../events/transcript.js";
import { latestLines, linesWith, readEvents, said, searchTail } from "../hooks/json-lines.js";
import { textOf } from "../hooks/tool-table.js";

/** These are Qwen Code's own defaults. It compacts at a share of the window, or earlier to leave room for the summary. */
const DEFAULT_WINDOW = 200_000;
const COMPACTION_SHARE = 0.85;
const COMPACTION_MARGIN = 33_000;

interface Line {
  uuid?: string;
  type?: string;
  timestamp?: string;
  model?: string;
  isSidechain?: boolean;
  message?: { parts?: { thought?: boolean }[] };
  systemPayload?: {
    compressedHistory?: { parts?: unknown }[];
    uiEvent?: { error_message?: string; status_code?: number };
  };
  contextWindowSize?: number;
  usageMetadata?: Partial<Record<`${"prompt" | "cachedContent" | "candidates"}TokenCount`, number>>;
}

export function latestUsage(transcript: string): UsageReport {
  const isResponse = ({ type, usageMetadata }: Line): unknown =>
    type === "assistant" && usageMetadata?.promptTokenCount;
  const lines = latestLines(transcript, ['"usageMetadata"'], isResponse);
  const window = lines.at(-1)?.contextWindowSize || DEFAULT_WINDOW;
  const ceiling = window > COMPACTION_MARGIN ? window - COMPACTION_MARGIN : window;
  return {
    responses: lines.map(usageOf),
    window,
    compact_at: Math.floor(Math.min(window * COMPACTION_SHARE, ceiling)),
  };
}

function usageOf({ uuid: id, model, timestamp: at, usageMetadata = {} }: Line): ResponseUsage {
  const { promptTokenCount = 0, cachedContentTokenCount: cached = 0, candidatesTokenCount: output = 0 } = usageMetadata;
  return { id, model, at, input: promptTokenCount - cached, cached, output };
}

/** Outside the terminal interface no hook follows an error. One that Qwen Code tries again after is not the end. */
export function unsentEvent(transcript: string): UnsentEvent | undefined {
  const last = searchTail(transcript, (lines) => linesWith<Line>(lines.slice(-2), '"timestamp"').at(-1));
  const { error_message: error, status_code: status = 500 } = last?.systemPayload?.uiEvent ?? {};
  const isFinal = error !== undefined && status < 500 && status !== 429;
  return isFinal && last?.timestamp ? { at: last.timestamp, event: { type: "turn_aborted", error } } : undefined;
}

export const qwenTranscripts: TranscriptFormat = {
  read: (file, from) =>
    readEvents<Line>(file, from, ({ type, isSidechain, message, systemPayload }) => {
      if (isSidechain) return [];
      if (type === "assistant") return said("model_replied", textOf(message?.parts?.filter(({ thought }) => !thought)));
      return said("summarized", textOf(systemPayload?.compressedHistory?.[0]?.parts));
    }),
};
