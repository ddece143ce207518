import { isRecord, required } from "../../schema/fields.js";
import { joinLines } from "../../text/lines.js";
import type { Caller } from "../../tools/rules/api.js";
import { isToolName } from "../../tools/rules/tool-names.js";
import { type HookAdapter, stopEvents, usageEvents } from "../hooks/adapter.js";
import { tagWithCaller } from "../hooks/caller-tag.js";
import { typedByUser } from "../hooks/injected-text.js";
import { reportEnd } from "../hooks/state-hooks.js";
import { textAt } from "../hooks/tool-table.js";
import { toolCall, toolResult } from "./tools.js";
import { latestUsage } from "./transcript.js";

export const EVENTS = [
  "BeforeAgent",
  "BeforeModel",
  "BeforeTool",
  "AfterTool",
  "AfterAgent",
  "Notification",
  "SessionEnd",
];

export const geminiHooks: HookAdapter = {
  launchDirectory: (env) => env.GEMINI_PROJECT_DIR,

  async answer(payload, hook) {
    const { env, handle } = hook;
    const hookEventName = required(textAt(payload, "hook_event_name"), "hook_event_name");
    const caller: Caller = { session: textAt(payload, "session_id") };
    const transcript = textAt(payload, "transcript_path");
    const output = (fields: object): object => ({ hookSpecificOutput: { hookEventName, ...fields } });
    const added = (additionalContext?: string): object | undefined =>
      additionalContext ? output({ additionalContext }) : undefined;

    switch (hookEventName) {
      case "BeforeAgent":
        return added((await handle({ type: "prompt_submitted", text: typedPrompt(payload), ...caller })).context);
      // No event follows a compaction. Gemini CLI rebuilds each message that it is given back from its text alone, which
      // drops the model's thought signatures, so only the first is given back. That one is never the model's.
      case "BeforeModel": {
        const messages = isRecord(payload.llm_request) ? payload.llm_request.messages : undefined;
        const [first]: unknown[] = Array.isArray(messages) ? messages : [];
        const { brief } = await handle({
          type: "model_requested",
          brief_if_lost: true,
          first_message: summaryIn(messages),
          ...caller,
        });
        if (!brief || textAt(first, "role") !== "user") return undefined;
        return output({
          llm_request: { messages: [{ role: "user", content: joinLines(textAt(first, "content"), brief) }] },
        });
      }
      case "BeforeTool": {
        const tool = toolCall(payload, env);
        if (isToolName(tool.name)) return output({ tool_input: tagWithCaller(tool.input, caller) });
        const { deny } = await handle({ type: "tool_requested", tool, ...caller });
        return deny ? { decision: "deny", reason: deny } : undefined;
      }
      case "AfterTool": {
        const usage = await usageEvents(hook, caller, transcript, latestUsage);
        const tool = toolCall(payload, env);
        const result = toolResult(tool, payload.tool_response, env);
        return added((await handle(...usage, { type: "tool_finished", tool, ...result, ...caller })).context);
      }
      case "AfterAgent": {
        const usage = await usageEvents(hook, caller, transcript, latestUsage);
        const { keep_going } = await handle(
          ...usage,
          ...stopEvents(caller, { reply: textAt(payload, "prompt_response") }),
        );
        return keep_going ? { decision: "block", reason: keep_going } : undefined;
      }
      case "Notification": {
        if (payload.notification_type !== "ToolPermission") return undefined;
        // It does not name the tool.
        const command = textAt(payload.details, "command");
        const about = command
          ? { tool: { name: "run_shell_command", command } }
          : { text: textAt(payload.details, "title") };
        await handle({ type: "input_requested", reason: "permission", ...about, ...caller });
        return undefined;
      }
      case "SessionEnd":
        await reportEnd(hook, caller, textAt(payload, "reason"));
        return undefined;
      default:
        return undefined;
    }
  },
};

/** The files that a prompt names with `@` follow it in full. */
function typedPrompt(payload: Record<string, unknown>): string | undefined {
  const [typed] = textAt(payload, "prompt")?.split("--- Content from referenced files ---") ?? [];
  return typedByUser(typed, { whole: /^System: Please continue\.$/, elements: ["hook_context", "session_context"] });
}

/** The summary that has taken the place of a conversation's start, if it has been compacted. */
function summaryIn(messages: unknown): string | undefined {
  const start = Array.isArray(messages) ? messages.slice(0, 2).map((message) => textAt(message, "content")) : [];
  return start.find((text) => text?.includes("<state_snapshot>"));
}
