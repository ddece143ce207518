import { required } from "../../schema/fields.js";
import { joinLines } from "../../text/lines.js";
import { isToolName } from "../../tools/rules/api.js";
import { type HookAdapter, hookOutput } from "../hooks/adapter.js";
import { tagWithCaller } from "../hooks/caller-tag.js";
import { HookedSession } from "../hooks/hooked-session.js";
import { typedByUser } from "../hooks/injected-text.js";
import { textAt, valueAt } from "../hooks/tool-table.js";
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
    const { env } = hook;
    const event = required(textAt(payload, "hook_event_name"), "hook_event_name");
    const caller = { session: textAt(payload, "session_id") };
    const session = new HookedSession(hook, caller, textAt(payload, "transcript_path"), latestUsage);
    const output = (fields: object): object => ({ hookSpecificOutput: { hookEventName: event, ...fields } });

    switch (event) {
      case "BeforeAgent":
        return hookOutput(event, await session.handle({ type: "prompt_submitted", text: typedPrompt(payload) }));
      // No event follows a compaction. Gemini CLI rebuilds each message that it is given back from its text alone, which
      // drops the model's thought signatures, so only the first is given back. That one is never the model's.
      case "BeforeModel": {
        const messages = [valueAt(payload, "llm_request", "messages")].flat();
        const first_message = summaryIn(messages);
        const { brief } = await session.handle({ type: "model_requested", brief_if_lost: true, first_message });
        if (!brief || textAt(messages[0], "role") !== "user") return undefined;
        const content = joinLines(textAt(messages[0], "content"), brief);
        return output({ llm_request: { messages: [{ role: "user", content }] } });
      }
      case "BeforeTool": {
        const tool = toolCall(payload, env);
        if (isToolName(tool.name)) return output({ tool_input: tagWithCaller(tool.input, caller) });
        const { deny } = await session.handle({ type: "tool_requested", tool });
        return deny ? { decision: "deny", reason: deny } : undefined;
      }
      case "AfterTool": {
        const tool = toolCall(payload, env);
        return hookOutput(event, await session.toolFinished(tool, toolResult(tool, payload.tool_response, env)));
      }
      case "AfterAgent": {
        const { keep_going } = await session.stopRequested({ reply: textAt(payload, "prompt_response") });
        return hookOutput(event, { keep_going });
      }
      case "Notification": {
        if (payload.notification_type !== "ToolPermission") break;
        // It does not name the tool.
        const command = textAt(payload.details, "command");
        const about = command
          ? { tool: { name: "run_shell_command", command } }
          : { text: textAt(payload.details, "title") };
        await session.handle({ type: "input_requested", reason: "permission", ...about });
        break;
      }
      case "SessionEnd":
        await session.ended(textAt(payload, "reason"));
    }
    return undefined;
  },
};

/** The files that a prompt names with `@` follow it in full. */
function typedPrompt(payload: Record<string, unknown>): string | undefined {
  const [typed] = textAt(payload, "prompt")?.split("--- Content from referenced files ---") ?? [];
  return typedByUser(typed, { whole: /^System: Please continue\.$/, elements: ["hook_context", "session_context"] });
}

/** The summary that has taken the place of a conversation's start, if it has been compacted. */
function summaryIn(messages: unknown[]): string | undefined {
  const start = messages.slice(0, 2).map((message) => textAt(message, "content"));
  return start.find((text) => text?.includes("<state_snapshot>"));
}
