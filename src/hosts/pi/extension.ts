import { appendNotices } from "../../brief/rules/append-notices.js";
import type { AgentEvent, Decision } from "../../events/agent-event.js";
import { joinLines } from "../../text/lines.js";
import type { Caller } from "../../tools/rules/api.js";
import { isToolName } from "../../tools/rules/tool-names.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import { tagWithCaller } from "../hooks/caller-tag.js";
import { EventClient } from "../hooks/event-client.js";
import { isOutranked, type Origin } from "../hooks/origin.js";
import { type LauncherConfig, serverProcessSpec } from "../install/process-spec.js";
import type { Context, ExtensionApi, Handlers } from "./api.js";
import { hookFiles } from "./paths.js";
import { textOf, toolCall, toolResult } from "./tools.js";

/** By default pi compacts this far short of the window. */
const RESERVED_TOKENS = 16_384;

/** Runs inside pi, which loads it anew for each session through the file that `init` writes. */
export function extension(pi: ExtensionApi, machine: LauncherConfig, origin?: Origin): void {
  const folder = process.cwd();
  if (isOutranked({ hookFiles }, origin, { folder, env: process.env, isServed: true })) return;
  const { command, args } = serverProcessSpec(machine, folder, process.env);
  pi.registerMcpServer(SERVER_NAME, { command, args, env: machine.env, exposure: "direct" });

  // pi blocks a call if its handler throws.
  for (const [event, handler] of Object.entries(handlers(machine)))
    pi.on(event, (given, context) => handler(given, context).catch(() => undefined));
}

export function handlers(machine: LauncherConfig): Handlers {
  let client: EventClient | undefined;
  /** Lines that wait for the next request. */
  let notices: string | undefined;
  let reply: string | undefined;
  /** Why the latest response failed. pi may yet try again. */
  let error: string | undefined;
  /** By a call's id. The calls of one response run side by side. */
  const startTimes = new Map<string, string>();

  function send({ cwd }: Context, event: AgentEvent): Promise<Decision> {
    client ??= new EventClient("pi", serverProcessSpec(machine, cwd, process.env));
    const addressed = { ...event, host: "pi" };
    return client.handle(addressed);
  }

  return {
    async input({ text, source }, session) {
      const typed = source === "extension" ? undefined : text;
      const { context } = await send(session, { type: "prompt_submitted", text: typed, ...callerOf(session) });
      notices = joinLines(notices, context);
    },

    // What is added here goes with one request, and is not stored.
    async context({ messages }, session) {
      const { brief, context } = await send(session, { type: "model_requested", brief: true, ...callerOf(session) });
      const content = appendNotices(brief, joinLines(notices, context));
      notices = undefined;
      return content ? { messages: [...messages, { role: "user", content, timestamp: Date.now() }] } : undefined;
    },

    async message_end({ message: { role, content, model, usage, stopReason, errorMessage } }, session) {
      if (role !== "assistant") return;
      reply = textOf(content);
      if (reply?.trim()) await send(session, { type: "model_replied", text: reply, ...callerOf(session) });
      error = stopReason === "error" ? (errorMessage ?? "") : undefined;
      // A request that failed has a usage of zero.
      if (!usage || usage.input + usage.cacheRead + usage.cacheWrite === 0) return;
      const window = session.model?.contextWindow || undefined;
      await send(session, {
        type: "usage_reported",
        responses: [{ model, input: usage.input + usage.cacheWrite, cached: usage.cacheRead, output: usage.output }],
        window,
        compact_at: window && window > RESERVED_TOKENS ? window - RESERVED_TOKENS : undefined,
        ...callerOf(session),
      });
    },

    async tool_call(call, session) {
      const tool = toolCall(call, session.cwd);
      if (isToolName(tool.name)) return void Object.assign(call.input, tagWithCaller(call.input, callerOf(session)));
      const { deny } = await send(session, { type: "tool_requested", tool, ...callerOf(session) });
      if (deny) return { block: true, reason: deny };
      startTimes.set(call.toolCallId, new Date().toISOString());
      return undefined;
    },

    async tool_result(result, session) {
      const tool = toolCall(result, session.cwd);
      const started_at = startTimes.get(result.toolCallId);
      startTimes.delete(result.toolCallId);
      const finished = { tool, ...toolResult(tool, result), started_at, ...callerOf(session) };
      const { context: text } = await send(session, { type: "tool_finished", ...finished });
      const { content, structuredContent } = result;
      return text ? { content: [...content, { type: "text", text }], structuredContent } : undefined;
    },

    async session_compact(_event, session) {
      await send(session, { type: "session_started", source: "compact", ...callerOf(session) });
    },

    async agent_before_settle({ outcome, entries, continue: goesOn }, session) {
      if (outcome !== "completed" || goesOn) return undefined;
      const { keep_going: content } = await send(session, { type: "stop_requested", reply, ...callerOf(session) });
      const reminder = { type: "custom_message", customType: SERVER_NAME, content, display: true };
      return content ? { entries: [...entries, reminder], continue: true } : undefined;
    },

    // After a stop this changes nothing.
    async agent_settled(_event, session) {
      await send(session, { type: "turn_aborted", error, ...callerOf(session) });
    },

    async session_shutdown({ reason }, session) {
      if (client && reason !== "reload")
        await send(session, { type: "session_ended", by_user: reason !== "quit", ...callerOf(session) });
      await client?.close();
    },
  };
}

function callerOf({ sessionManager }: Context): Caller {
  return { session: sessionManager.getSessionId() };
}
