import { SERVER_NAME } from "../hooks/adapter.js";
import { isOutranked, type Origin } from "../hooks/origin.js";
import { EventClient, PluginSession } from "../hooks/plugin-session.js";
import { textOf } from "../hooks/tool-table.js";
import { type LauncherConfig, serverProcessSpec } from "../install/process-spec.js";
import type { Context, ExtensionApi, Handlers } from "./api.js";
import { paths } from "./paths.js";
import { toolCall, toolResult } from "./tools.js";

/** By default pi compacts this far short of the window. */
const RESERVED_TOKENS = 16_384;

/** Runs inside pi, which loads it anew for each session through the file that `init` writes. */
export function extension(pi: ExtensionApi, machine: LauncherConfig, origin?: Origin): void {
  const folder = process.cwd();
  if (isOutranked(paths, origin, folder)) return;
  const { command, args } = serverProcessSpec(machine, folder, process.env);
  pi.registerMcpServer(SERVER_NAME, { command, args, env: machine.env, exposure: "direct" });

  // pi blocks a call if its handler throws.
  for (const [event, handler] of Object.entries(handlers(machine)))
    pi.on(event, (given, context) => handler(given, context).catch(() => undefined));
}

export function handlers(machine: LauncherConfig): Handlers {
  let events: EventClient | undefined;
  const sessions = new Map<string, PluginSession>();
  let reply: string | undefined;
  /** Why the latest response failed. pi may yet try again. */
  let error: string | undefined;

  function sessionOf({ cwd, sessionManager }: Context): PluginSession {
    events ??= new EventClient("pi", serverProcessSpec(machine, cwd, process.env));
    const id = sessionManager.getSessionId();
    const session = sessions.get(id) ?? new PluginSession(events, { session: id });
    sessions.set(id, session);
    return session;
  }

  return {
    async input({ text, source }, context) {
      await sessionOf(context).promptSubmitted(source === "extension" ? undefined : text);
    },

    async context({ messages }, context) {
      const content = await sessionOf(context).textForRequest();
      return content ? { messages: [...messages, { role: "user", content, timestamp: Date.now() }] } : undefined;
    },

    async message_end({ message: { role, content, model, usage, stopReason, errorMessage } }, context) {
      if (role !== "assistant") return;
      reply = textOf(content);
      if (reply.trim()) await sessionOf(context).handle({ type: "model_replied", text: reply });
      error = stopReason === "error" ? (errorMessage ?? "") : undefined;
      // A request that failed has a usage of zero.
      if (!usage || usage.input + usage.cacheRead + usage.cacheWrite === 0) return;
      const window = context.model?.contextWindow || undefined;
      await sessionOf(context).handle({
        type: "usage_reported",
        responses: [{ model, input: usage.input + usage.cacheWrite, cached: usage.cacheRead, output: usage.output }],
        window,
        compact_at: window && window > RESERVED_TOKENS ? window - RESERVED_TOKENS : undefined,
      });
    },

    async tool_call(call, context) {
      const reason = await sessionOf(context).toolRequested(toolCall(call, context.cwd), call.input);
      return reason ? { block: true, reason } : undefined;
    },

    async tool_result(result, context) {
      const tool = toolCall(result, context.cwd);
      const text = await sessionOf(context).toolFinished(tool, toolResult(tool, result));
      const { content, structuredContent } = result;
      return text ? { content: [...content, { type: "text", text }], structuredContent } : undefined;
    },

    async session_compact({ compactionEntry: { summary } }, context) {
      await sessionOf(context).handle({ type: "session_started", source: "compact", summary });
    },

    async agent_before_settle({ outcome, entries, continue: goesOn }, context) {
      if (outcome !== "completed" || goesOn) return undefined;
      const { keep_going: content } = await sessionOf(context).handle({ type: "stop_requested", reply });
      const reminder = { type: "custom_message", customType: SERVER_NAME, content, display: true };
      return content ? { entries: [...entries, reminder], continue: true } : undefined;
    },

    // After a stop this changes nothing.
    async agent_settled(_event, context) {
      await sessionOf(context).handle({ type: "turn_aborted", error });
    },

    async session_shutdown({ reason }, context) {
      if (events && reason !== "reload")
        await sessionOf(context).handle({ type: "session_ended", by_user: reason !== "quit" });
      await events?.close();
    },
  };
}
