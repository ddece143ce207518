import type { Context as HonoContext } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ErrorCode } from "../errors/error-codes.js";
import { describeError } from "../errors/errors.js";
import { invalid, isRecord } from "../schema/fields.js";
import { checkName } from "../text/names.js";
import type { Caller } from "../tools/rules/api.js";
import type { Context } from "../workspace/context.js";
import type { WorkspaceService } from "../workspace/service.js";

/** What every route gets: the workspace in the scope that the request names, and who is calling. */
export interface Env {
  Variables: { workspace: WorkspaceService; caller: Caller };
}

export type RequestContext = HonoContext<Env>;

const STATUS: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  invalid_argument: 400,
  invalid_name: 400,
  unauthorized: 401,
  forbidden: 403,
  unknown_tool: 404,
  not_found: 404,
  limit_exceeded: 413,
  invalid_config: 500,
  damaged_file: 500,
  newer_format: 500,
  storage_error: 500,
  internal_error: 500,
};

/** Any other code means that the call does not suit the state that the task is in. */
export function statusOf(code: ErrorCode): ContentfulStatusCode {
  return STATUS[code] ?? 409;
}

/** Runs `work` in one transaction for the request's caller. */
export function within<T>(c: RequestContext, work: (context: Context) => Promise<T>): Promise<T> {
  return c.var.workspace.within(c.var.caller, work);
}

export async function jsonBody(c: RequestContext): Promise<Record<string, unknown>> {
  const source = await c.req.text();
  let body: unknown;
  try {
    body = JSON.parse(source);
  } catch (error) {
    throw invalid((m) => `${m.bodyMustBeJson} ${describeError(error, m)}`);
  }
  if (!isRecord(body)) throw invalid((m) => m.bodyMustBeJson);
  return body;
}

/** The slug in `?task=`. */
export function pickedTask(c: RequestContext): string | undefined {
  const slug = c.req.query("task");
  return slug ? checkName("task", slug) : undefined;
}
