import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { UnsentEvent } from "../../agent-states/statuses.js";
import type { ResponseUsage, UsageReport } from "../../events/agent-event.js";
import type { TranscriptFormat } from "../../events/transcript.js";
import { latestLines, linesWith, readEvents, said, searchTail, type Untimed } from "../hooks/json-lines.js";
import type { ToolResult } from "../hooks/tool-result.js";
import { commandResult, toolCall } from "./tools.js";

/** Copilot CLI begins to compact at this share of the longest prompt that the model takes. */
const COMPACTION_SHARE = 0.8;
/** It writes its transcript once nothing has happened for 100 ms, and at least once a second. */
const LONGEST_LAG_MS = 1200;

interface Line {
  id?: string;
  type?: string;
  timestamp?: string;
  /** A subagent's lines are in its parent's transcript. */
  agentId?: string;
  data?: {
    content?: string;
    toolCallId?: string;
    toolName?: string;
    arguments?: unknown;
    result?: { content?: string };
    input?: { cwd?: string };
    message?: string;
    summaryContent?: string;
    usage?: { model?: string; interactionType?: string } & Partial<
      Record<"inputTokens" | "cacheReadTokens" | "outputTokens" | "maxPromptTokens", number>
    >;
  };
}

/** Waits until the transcript holds all that happened before `time`. */
export async function caughtUp(transcript: string, time = ""): Promise<void> {
  const wanted = Math.min(Date.parse(time), Date.now());
  const writtenAt = (): number => statSync(transcript, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  while (writtenAt() < wanted && Date.now() < wanted + LONGEST_LAG_MS) await setTimeout(10);
}

export function latestUsage(transcript: string): UsageReport {
  const isResponse = ({ agentId, data }: Line): boolean =>
    !agentId && data?.usage?.interactionType === "conversation-agent";
  const lines = latestLines(transcript, ['"session.usage_record"'], isResponse);
  const window = lines.at(-1)?.data?.usage?.maxPromptTokens || undefined;
  return { responses: lines.map(usageOf), window, compact_at: window && Math.floor(window * COMPACTION_SHARE) };
}

/** No payload has the model's last words. */
export function lastReply(transcript: string): string | undefined {
  return lastOwnLine(transcript, "assistant.message")?.data?.content;
}

/** No hook marks a request. A result that came after the latest one belongs to the response that is being carried out. */
export function hasUnreadResult(transcript: string): boolean {
  return lastOwnLine(transcript, "tool.execution_complete", "assistant.turn_start")?.type === "tool.execution_complete";
}

/** No hook follows an interrupt or the answer to a prompt. */
export function unsentEvent(transcript: string): UnsentEvent | undefined {
  const types = ["user.message", "permission.requested", "permission.completed", "abort", "session.error"];
  const lines = latestLines<Line>(transcript, types, ({ type = "" }) => types.includes(type));
  const { type, timestamp: at, data } = lines.at(-1) ?? {};
  if (!at) return undefined;
  if (type === "permission.completed") return { at, event: { type: "input_given" } };
  if (type === "session.error") return { at, event: { type: "turn_aborted", error: data?.message ?? "" } };
  return type === "abort" ? { at, event: { type: "turn_aborted" } } : undefined;
}

function lastOwnLine(transcript: string, ...types: string[]): Line | undefined {
  return latestLines<Line>(transcript, types, ({ type = "", agentId }) => types.includes(type) && !agentId).at(-1);
}

function usageOf({ id, timestamp: at, data }: Line): ResponseUsage {
  const { model, inputTokens = 0, cacheReadTokens: cached = 0, outputTokens: output = 0 } = data?.usage ?? {};
  return { id, model, at, input: inputTokens - cached, cached, output };
}

/** The shell that a result tells of in its last line. */
const shellIn = ({ data }: Line): string | undefined =>
  /<[^<\n]*shellId: ([^\s>]+)[^\n]*>\s*$/.exec(data?.result?.content ?? "")?.[1];

/** A command goes on in the background after 30 seconds. Its end is the result of a later read, which may have no hook. */
function backgroundResult(transcript: string, read: Line): Untimed[] {
  const resultOf = ({ data }: Line): ToolResult => commandResult(data?.result?.content ?? "");
  const shell = shellIn(read);
  if (!shell || resultOf(read).outcome === "unknown") return [];
  const search = (texts: string[]): Untimed[] | undefined => {
    const all = linesWith<Line>(texts, "tool.execution_", "hook.start");
    const lines = all.slice(0, all.findIndex(({ id }) => id === read.id) + 1);
    const results = lines.filter((line) => shellIn(line) === shell);
    const calls = new Set(results.map(({ data }) => data?.toolCallId));
    const begun = lines.findLastIndex(
      ({ data }) => calls.has(data?.toolCallId) && /^(?:bash|powershell)$/.test(data?.toolName ?? ""),
    );
    const [start, ...later] = begun < 0 ? [] : lines.slice(begun);
    if (!start) return undefined;
    // A hook has told of a command that ended within its own call.
    if (start.data?.toolCallId === read.data?.toolCallId) return [];
    const own = later.filter((line) => results.includes(line));
    // A shell can be read again after it has ended.
    if (own.find((line) => resultOf(line).outcome !== "unknown")?.id !== read.id) return [];
    const cwd = later.find(({ data }) => data?.input?.cwd)?.data?.input?.cwd;
    const tool = toolCall({ tool_name: "Bash", tool_input: start.data?.arguments, cwd }, undefined);
    return [{ type: "tool_finished", tool, ...resultOf(read), started_at: start.timestamp }];
  };
  return searchTail(transcript, search) ?? [];
}

export const copilotTranscripts: TranscriptFormat = {
  read: (file, from) =>
    readEvents<Line>(file, from, ({ id, type, agentId, data }) => {
      if (agentId) return [];
      if (type === "tool.execution_complete") return backgroundResult(file, { id, data });
      return type === "assistant.message"
        ? said("model_replied", data?.content)
        : said("summarized", data?.summaryContent);
    }),
};
