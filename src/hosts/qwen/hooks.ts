import { existsSync } from "node:fs";
import type { Decision } from "../../events/agent-event.js";
import { required } from "../../schema/fields.js";
import type { Caller } from "../../tools/rules/api.js";
import { isToolName } from "../../tools/rules/tool-names.js";
import { type HookAdapter, type HookContext, startSource, stopEvents, usageEvents } from "../hooks/adapter.js";
import { hookOutput } from "../hooks/hook-output.js";
import { type Injections, typedByUser } from "../hooks/injected-text.js";
import { reportEnd } from "../hooks/state-hooks.js";
import { textAt } from "../hooks/tool-table.js";
import { forgetSession, noteSession } from "./session-note.js";
import { toolCall, toolResult } from "./tools.js";
import { latestUsage, unsentEvent } from "./transcript.js";

export const EVENTS = [
  "SessionStart",
  "SubagentStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "Stop",
  "SessionEnd",
  "PermissionRequest",
  "Notification",
  "StopFailure",
];

/** The reason for which a stop was held comes back as a prompt. */
const INJECTIONS: Injections = { whole: /^\[Taskkeel|^<task-notification>/, elements: ["system-reminder"] };

export const qwenHooks: HookAdapter = {
  launchDirectory: (env) => env.QWEN_PROJECT_DIR,
  unsentEvent,

  async answer(payload, hook) {
    const event = required(textAt(payload, "hook_event_name"), "hook_event_name");
    return hookOutput(event, await decide(event, payload, hook));
  },
};

async function decide(event: string, payload: Record<string, unknown>, hook: HookContext): Promise<Decision> {
  const { env, handle } = hook;
  const agent = textAt(payload, "agent_id");
  const caller: Caller = { session: textAt(payload, "session_id"), subagent: agent !== undefined, agent };
  // The transcript has only the main agent's responses, and there is none if the user has turned recording off.
  const transcript = [textAt(payload, "transcript_path")].find((file) => !agent && file && existsSync(file));

  switch (event) {
    case "SessionStart":
    case "SubagentStart":
      return handle({ type: "session_started", source: startSource(textAt(payload, "source")), ...caller });
    // It also comes before each request that carries tool results, with nothing that the user typed.
    case "UserPromptSubmit": {
      const text = textAt(payload, "submitted_prompt") ?? typedByUser(textAt(payload, "prompt"), INJECTIONS);
      return handle(text ? { type: "prompt_submitted", text, ...caller } : { type: "model_requested", ...caller });
    }
    case "PreToolUse": {
      const tool = toolCall(payload, env);
      if (!isToolName(tool.name)) return handle({ type: "tool_requested", tool, ...caller });
      noteSession(env, caller.session);
      return {};
    }
    case "PostToolUse":
    case "PostToolUseFailure": {
      const usage = await usageEvents(hook, caller, transcript, latestUsage);
      const tool = toolCall(payload, env);
      return handle(...usage, { type: "tool_finished", tool, ...toolResult(tool, payload), ...caller });
    }
    case "Stop": {
      const usage = await usageEvents(hook, caller, transcript, latestUsage);
      return handle(
        ...usage,
        ...stopEvents(caller, {
          reply: textAt(payload, "last_assistant_message"),
          background: hasWorkWaiting(payload),
          planning: payload.permission_mode === "plan",
        }),
      );
    }
    case "PermissionRequest":
      return handle({ type: "input_requested", reason: "permission", tool: toolCall(payload, env), ...caller });
    // It comes whenever the prompt is free again. If no stop came first, the turn was interrupted.
    case "Notification":
      return payload.notification_type === "idle_prompt" ? handle({ type: "turn_aborted", ...caller }) : {};
    case "StopFailure":
      return handle({ type: "turn_aborted", error: textAt(payload, "error_details", "error") ?? "", ...caller });
    case "SessionEnd":
      forgetSession(env);
      return reportEnd(hook, caller, textAt(payload, "reason"));
    default:
      return {};
  }
}

function hasWorkWaiting({ background_tasks: tasks, crons }: Record<string, unknown>): boolean {
  const isRunning = Array.isArray(tasks) && tasks.some((task) => textAt(task, "status") === "running");
  return isRunning || (Array.isArray(crons) && crons.length > 0);
}
