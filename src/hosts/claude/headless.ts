import { obstacleOfStatus } from "../../run/rules/agent-error.js";
import { type AgentOutput, type Headless, requestError, TURN_BEGAN, TURN_ENDED, toolActivity } from "../headless.js";

/** A line of `--output-format stream-json`, which Qwen Code prints too. */
export interface StreamLine {
  type?: string;
  subtype?: string;
  message?: { content?: { type?: string; text?: string; name?: string; input?: Record<string, unknown> }[] };
  parent_tool_use_id?: string | null;
  attempt?: number;
  error_status?: number;
  rate_limit_info?: { status?: string; resetsAt?: number; isUsingOverage?: boolean };
  is_error?: boolean;
  result?: string;
  error?: { message?: string };
  errors?: string[];
  api_error_status?: number;
  total_cost_usd?: number;
  permission_denials?: { tool_name?: string }[];
}

/** The host tries a refused key ten times, over minutes. The first tries may renew a token, so they are left to it. */
const TRIES_OF_A_LOGIN = 3;
const CUT_OFF = ["error_max_budget_usd", "error_max_turns"];

export const headless: Headless<StreamLine> = {
  arguments: ({ costUsd }) => [
    "--print",
    "--output-format",
    "stream-json",
    "--verbose",
    "--max-budget-usd",
    `${costUsd}`,
  ],
  permissionHint: "--permission-mode acceptEdits",
  reportsCost: true,
  endSignal: "SIGINT",
  read: readStreamLine,
};

export function readStreamLine(line: StreamLine): AgentOutput[] {
  if (line.subtype === "init") return [TURN_BEGAN];
  // What a subagent says is not the agent's reply.
  const speech = line.parent_tool_use_id ? "activity" : "reply";
  if (line.type === "assistant")
    return (line.message?.content ?? []).flatMap(({ type, text, name, input }): AgentOutput[] =>
      type === "tool_use" ? [toolActivity(name, input)] : text ? [{ type: speech, text }] : [],
    );
  if (line.subtype === "api_retry") {
    const text = `API error ${line.error_status ?? ""}, on try ${line.attempt}`;
    const mayRenew = obstacleOfStatus(line.error_status)?.kind === "login" && (line.attempt ?? 0) < TRIES_OF_A_LOGIN;
    return [mayRenew ? { type: "activity", text } : requestError(text, line.error_status)];
  }
  if (line.type === "rate_limit_event") {
    const { status, resetsAt, isUsingOverage } = line.rate_limit_info ?? {};
    // With paid overage, the plan's limit reads "rejected" while requests go through.
    const isInTheWay = status === "rejected" && !isUsingOverage;
    return [{ type: "limit_ends", at: isInTheWay && resetsAt ? resetsAt * 1000 : undefined }];
  }
  if (line.type !== "result") return [];
  const denials = (line.permission_denials ?? []).map(
    ({ tool_name = "" }): AgentOutput => ({ type: "denial", text: tool_name }),
  );
  const error = line.error?.message ?? line.result ?? line.errors?.join("\n") ?? line.subtype;
  const failure: AgentOutput = CUT_OFF.includes(line.subtype ?? "")
    ? { type: "cut_off" }
    : requestError(error, line.api_error_status);
  return [
    ...denials,
    ...(line.total_cost_usd === undefined ? [] : [{ type: "total_cost", usd: line.total_cost_usd } as const]),
    ...(line.is_error ? [failure] : []),
    TURN_ENDED,
  ];
}
