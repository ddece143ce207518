import { isRecord } from "../../schema/fields.js";
import type { Caller } from "../../tools/rules/api.js";

// An MCP server cannot tell which conversation is calling it, but a hook can, and may rewrite a call's arguments.

const TAG = "_taskkeel_caller";

export function tagWithCaller(args: unknown, caller: Caller): Record<string, unknown> {
  return { ...(isRecord(args) ? args : {}), [TAG]: caller };
}

export function taggedCaller(args: unknown): Caller | undefined {
  const tag = isRecord(args) ? args[TAG] : undefined;
  if (!isRecord(tag) || typeof tag.session !== "string") return undefined;
  return {
    session: tag.session,
    subagent: tag.subagent === true,
    agent: typeof tag.agent === "string" ? tag.agent : undefined,
    process: typeof tag.process === "string" ? tag.process : undefined,
  };
}

export function untagged({ [TAG]: _tag, ...args }: Record<string, unknown>): Record<string, unknown> {
  return args;
}
