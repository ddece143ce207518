import { fileURLToPath } from "node:url";
import type { UnsentEvent } from "../../agent-states/statuses.js";
import type { EventOf, ResponseUsage, UsageReport } from "../../events/agent-event.js";
import { linesWith, searchTail } from "../hooks/file-tail.js";
import { planIn } from "./tools.js";

const MAX_RESPONSES = 4;
/** The transcript gives 95% of the model's window, and Codex compacts at 90% of it. */
const COMPACTION_SHARE = 0.9 / 0.95;
const TOOL_ITEMS = ["CommandExecution", "FileChange", "McpToolCall"];

interface Line {
  type: string;
  timestamp: string;
  payload: {
    type?: string;
    item?: { id: string; type?: string; exit_code?: number; cwd?: string };
    collaboration_mode_kind?: string;
    started_at_ms?: number;
    role?: string;
    content?: { text?: string }[];
    response_id?: string;
    model?: string;
    usage?: { input_tokens: number; cached_input_tokens?: number; output_tokens: number };
    model_context_window?: number;
    info?: { model_context_window?: number };
  };
}

export type CommandResult = Pick<EventOf<"tool_finished">, "outcome" | "started_at"> & { cwd?: string };

/** A hook's payload is the same whatever a command's exit code and folder were. */
export function commandResult(transcript: string, call: string): CommandResult {
  const find = (lines: string[]): Line | undefined =>
    linesWith<Line>(lines, JSON.stringify(call)).findLast(({ payload }) => payload.item?.id === call);
  return resultOfItem(searchTail(transcript, find)?.payload ?? {});
}

export function resultOfItem({
  item,
  started_at_ms: started,
}: Pick<Line["payload"], "item" | "started_at_ms">): CommandResult {
  if (typeof item?.exit_code !== "number") return { outcome: "unknown" };
  return {
    outcome: item.exit_code === 0 ? "success" : "failure",
    started_at: started ? new Date(started).toISOString() : undefined,
    cwd: item.cwd?.startsWith("file:") ? fileURLToPath(item.cwd) : item.cwd,
  };
}

/**
 * Whether a call has finished whose result the model has yet to be sent. Codex writes a response's calls, then a line as
 * each finishes, and a `token_count` once all have.
 */
export function hasUnreadResults(transcript: string): boolean {
  const find = (lines: string[]): Line["payload"][] | undefined => {
    const items = linesWith<Line>(lines, '_call"', '"token_count"', '"item_completed"').map(({ payload }) => payload);
    const sent = items.findLastIndex((payload) => payload?.type === "token_count");
    return items.length > 0 ? items.slice(sent + 1) : undefined;
  };
  const unsent = searchTail(transcript, find) ?? [];
  const firstCall = unsent.findIndex((payload) => payload?.type?.endsWith("_call"));
  return firstCall >= 0 && unsent.slice(firstCall).some((payload) => TOOL_ITEMS.includes(payload?.item?.type ?? ""));
}

/** In Codex's own plan mode a hook's `permission_mode` stays as it was. */
export function isPlanning(transcript: string): boolean {
  const find = (lines: string[]): Line | undefined =>
    linesWith<Line>(lines, '"task_started"').findLast(({ payload }) => payload?.type === "task_started");
  return searchTail(transcript, find)?.payload.collaboration_mode_kind === "plan";
}

/** The plan in the model's last reply, if it has one. */
export function proposedPlan(transcript: string): string | undefined {
  const find = (lines: string[]): Line | undefined =>
    linesWith<Line>(lines, '"assistant"').findLast(({ payload }) => payload?.role === "assistant");
  const reply =
    searchTail(transcript, find)
      ?.payload.content?.map(({ text }) => text)
      .join("\n") ?? "";
  return planIn(reply);
}

export function latestUsage(transcript: string): UsageReport {
  return searchTail(transcript, usageIn) ?? { responses: [] };
}

function usageIn(lines: string[]): UsageReport | undefined {
  const { payload } = linesWith<Line>(lines, '"model_context_window"').at(-1) ?? {};
  const window = payload?.model_context_window ?? payload?.info?.model_context_window;
  const responses = linesWith<Line>(lines, '"token_usage_record"').slice(-MAX_RESPONSES).flatMap(responseIn);
  if (responses.length === 0) return undefined;
  return { responses, compact_at: window ? Math.round(window * COMPACTION_SHARE) : undefined };
}

function responseIn({ timestamp: at, payload: { response_id: id, model, usage } }: Line): ResponseUsage[] {
  if (!usage) return [];
  const cached = usage.cached_input_tokens ?? 0;
  return [{ id, model, at, input: usage.input_tokens - cached, cached, output: usage.output_tokens }];
}

interface TurnEnd {
  timestamp?: string;
  payload?: { type?: string; error?: { message?: string } };
}

/** No hook follows an error. */
export function unsentEvent(transcript: string): UnsentEvent | undefined {
  const types = ["task_started", "task_complete", "turn_aborted"];
  const { timestamp: at, payload } =
    searchTail(transcript, (lines) =>
      linesWith<TurnEnd>(lines, ...types).findLast((line) => types.includes(line.payload?.type ?? "")),
    ) ?? {};
  return at && payload?.type !== "task_started"
    ? { at, event: { type: "turn_aborted", error: payload?.error?.message } }
    : undefined;
}
