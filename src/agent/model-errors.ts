import type { APICallError } from "ai";
import type { AgentMessages } from "./messages.js";

export type AiPackage = typeof import("ai");

/** Turns a failure that a setting can mend into an error that names the setting. Any other stays as it is. */
export function explainModelError(ai: AiPackage, error: unknown, say: AgentMessages): unknown {
  const cause = ai.RetryError.isInstance(error) ? error.lastError : error;
  if (ai.InvalidResponseDataError.isInstance(cause))
    return new Error(say.unreachable("LLM_BASE_URL", `(${cause.message})`), { cause });
  // An error in the middle of a stream is whatever the server sent.
  if (!ai.APICallError.isInstance(cause))
    return error instanceof Error ? error : new Error(JSON.stringify(error), { cause });
  const { statusCode, message } = cause;
  // The path and the query may hold a key.
  const origin = URL.parse(cause.url)?.origin ?? "";
  // A response that breaks off has had its 200 already, and a proxy answers for a dead server with one of the others.
  const dead = !statusCode || [200, 502, 503, 504].includes(statusCode);
  const explain = dead ? say.unreachable : { 401: say.refused, 403: say.refused, 404: say.notFound }[statusCode];
  return explain ? new Error(explain(origin, `(${message})`), { cause: error }) : error;
}

/** Servers share no code for this, only words. */
export function isContextOverflow(error: unknown): boolean {
  const words =
    /(context|prompt|input).(length|size|window|token count)|(prompt|input) is too long|too many tokens|token limit/i;
  const { statusCode, message, responseBody } = Object(error) as Partial<APICallError>;
  return statusCode === 413 || (statusCode === 400 && words.test(`${message} ${responseBody}`));
}
