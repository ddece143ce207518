import { APICallError, RetryError } from "ai";
import type { AgentMessages } from "./messages.js";

/** Turns a failure that a setting can mend into an error that names the setting. Any other stays as it is. */
export function explainModelError(error: unknown, say: AgentMessages): unknown {
  const cause = RetryError.isInstance(error) ? error.lastError : error;
  if (!APICallError.isInstance(cause)) return error;
  const { statusCode, message } = cause;
  // The path and the query may hold a key.
  const origin = URL.parse(cause.url)?.origin ?? "";
  // A response that breaks off has had its 200 already.
  const explain =
    !statusCode || statusCode === 200
      ? say.unreachable
      : { 401: say.refused, 403: say.refused, 404: say.notFound }[statusCode];
  return explain ? new Error(explain(origin, `(${message})`), { cause: error }) : error;
}

/** Servers share no code for this, only words. */
export function isContextOverflow(error: unknown): boolean {
  const words = /context.(length|size|window)|prompt is too long|too many tokens|input is too long/i;
  return (
    APICallError.isInstance(error) &&
    [400, 413].includes(error.statusCode ?? 0) &&
    words.test(`${error.message} ${error.responseBody}`)
  );
}
