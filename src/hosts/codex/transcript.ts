import { fileURLToPath } from "node:url";
import type { UnsentEvent } from "../../agent-states/statuses.js";
import type { ResponseUsage, UsageReport } from "../../events/agent-event.js";
import { latestLines, linesWith, searchTail } from "../hooks/json-lines.js";
import { outcomeOfExit, type ToolResult } from "../hooks/tool-result.js";
import { textOf } from "../hooks/tool-table.js";
import type { Line } from "./line.js";

/** The transcript gives 95% of the model's window, and Codex compacts at 90% of it. */
const COMPACTION_SHARE = 0.9 / 0.95;
const TOOL_ITEMS = ["CommandExecution", "FileChange", "McpToolCall"];

type CommandResult = Pick<ToolResult, "outcome" | "started_at"> & { cwd?: string };

/** A hook's payload is the same whatever a command's exit code and folder were. */
export function commandResult(transcript: string, call: string): CommandResult {
  const lines = latestLines<Line>(transcript, [JSON.stringify(call)], ({ payload }) => payload.item?.id === call);
  return resultOfItem(lines.at(-1)?.payload ?? {});
}

export function resultOfItem({ item, started_at_ms: started }: Line["payload"]): CommandResult {
  if (typeof item?.exit_code !== "number") return { outcome: "unknown" };
  return {
    outcome: outcomeOfExit(item.exit_code),
    started_at: started ? new Date(started).toISOString() : undefined,
    cwd: item.cwd?.startsWith("file:") ? fileURLToPath(item.cwd) : item.cwd,
  };
}

/**
 * Whether a call has finished whose result the model has yet to be sent. Codex writes a response's calls, then a line as
 * each finishes, and a `token_count` once all have.
 */
export function hasUnreadResults(transcript: string): boolean {
  const markers = ['_call"', '"token_count"', '"item_completed"'];
  const lines = latestLines<Line>(transcript, markers, ({ payload }) => payload);
  const unsent = lines.slice(lines.findLastIndex(({ payload }) => payload.type === "token_count") + 1);
  const firstCall = unsent.findIndex(({ payload }) => payload.type?.endsWith("_call"));
  return firstCall >= 0 && unsent.slice(firstCall).some(({ payload }) => TOOL_ITEMS.includes(payload.item?.type ?? ""));
}

/** In Codex's own plan mode a hook's `permission_mode` stays as it was. */
export function isPlanning(transcript: string): boolean {
  return lastOfType(transcript, "task_started")?.payload.collaboration_mode_kind === "plan";
}

/** In Codex's own plan mode a plan is part of a reply, and no tool's argument. */
export function planIn(reply: string): string | undefined {
  return reply.split("<proposed_plan>")[1]?.split("</proposed_plan>")[0]?.trim();
}

/** The plan in the model's last reply, if it has one. */
export function proposedPlan(transcript: string): string | undefined {
  const replies = latestLines<Line>(transcript, ['"assistant"'], ({ payload }) => payload?.role === "assistant");
  return planIn(textOf(replies.at(-1)?.payload.content));
}

export function latestUsage(transcript: string): UsageReport {
  return searchTail(transcript, usageIn) ?? { responses: [] };
}

function usageIn(lines: string[]): UsageReport | undefined {
  const { payload } = linesWith<Line>(lines, '"model_context_window"').at(-1) ?? {};
  const window = payload?.model_context_window ?? payload?.info?.model_context_window;
  const responses = linesWith<Line>(lines, '"token_usage_record"').flatMap(responseIn);
  if (responses.length === 0) return undefined;
  return { responses, compact_at: window ? Math.round(window * COMPACTION_SHARE) : undefined };
}

function responseIn({ timestamp: at, payload: { response_id: id, model, usage } }: Line): ResponseUsage[] {
  if (!usage) return [];
  const cached = usage.cached_input_tokens ?? 0;
  return [{ id, model, at, input: usage.input_tokens - cached, cached, output: usage.output_tokens }];
}

/** No hook follows an error. */
export function unsentEvent(transcript: string): UnsentEvent | undefined {
  const { timestamp: at, payload } = lastOfType(transcript, "task_started", "task_complete", "turn_aborted") ?? {};
  return at && payload?.type !== "task_started"
    ? { at, event: { type: "turn_aborted", error: payload?.error?.message } }
    : undefined;
}

function lastOfType(transcript: string, ...types: string[]): Line | undefined {
  return latestLines<Line>(transcript, types, ({ payload }) => types.includes(payload?.type ?? "")).at(-1);
}
