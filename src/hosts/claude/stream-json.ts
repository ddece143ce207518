import { obstacleOfStatus } from "../../run/rules/agent-error.js";
import { type AgentOutput, requestError, toolActivity } from "../headless.js";

/** A line of `--output-format stream-json`, which Qwen Code prints too. */
export interface StreamLine {
  type?: string;
  subtype?: string;
  message?: { content?: { type?: string; text?: string; name?: string; input?: Record<string, unknown> }[] };
  attempt?: number;
  error_status?: number;
  rate_limit_info?: { status?: string; resetsAt?: number };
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

export function readStreamLine(line: StreamLine): AgentOutput[] {
  if (line.type === "assistant")
    return (line.message?.content ?? []).flatMap(({ type, text, name, input }): AgentOutput[] =>
      type === "tool_use" ? [toolActivity(name, input)] : text ? [{ type: "reply", text }] : [],
    );
  if (line.subtype === "api_retry") {
    const text = `API error ${line.error_status ?? ""}, on try ${line.attempt}`;
    const mayRenew = obstacleOfStatus(line.error_status)?.kind === "login" && (line.attempt ?? 0) < TRIES_OF_A_LOGIN;
    return [mayRenew ? { type: "activity", text } : requestError(text, line.error_status)];
  }
  if (line.type === "rate_limit_event") {
    const { status, resetsAt } = line.rate_limit_info ?? {};
    return status === "rejected" && resetsAt ? [{ type: "limit_ends", at: resetsAt * 1000 }] : [];
  }
  if (line.type !== "result") return [];
  const denials = (line.permission_denials ?? []).map(
    ({ tool_name = "" }): AgentOutput => ({ type: "denial", text: tool_name }),
  );
  const error = line.error?.message ?? line.result ?? line.errors?.join("\n") ?? line.subtype;
  return [
    ...denials,
    ...(line.total_cost_usd === undefined ? [] : [{ type: "cost", usd: line.total_cost_usd } as const]),
    ...(line.is_error ? [requestError(error, line.api_error_status)] : []),
  ];
}
