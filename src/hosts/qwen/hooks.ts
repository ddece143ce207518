import { existsSync } from "node:fs";
import type { Decision } from "../../events/agent-event.js";
import { required } from "../../schema/fields.js";
import { isToolName } from "../../tools/rules/api.js";
import { type HookAdapter, type HookContext, hookOutput } from "../hooks/adapter.js";
import { HookedSession, sessionStarted } from "../hooks/hooked-session.js";
import { type Injections, typedByUser } from "../hooks/injected-text.js";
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
  const { env } = hook;
  const agent = textAt(payload, "agent_id");
  const caller = { session: textAt(payload, "session_id"), subagent: agent !== undefined, agent };
  // The transcript has only the main agent's responses, and there is none if the user has turned recording off.
  const transcript = [textAt(payload, "transcript_path")].find((file) => !agent && file && existsSync(file));
  const session = new HookedSession(hook, caller, transcript, latestUsage);
  const tool = toolCall(payload, env);

  switch (event) {
    case "SessionStart":
    case "SubagentStart":
      return session.handle(sessionStarted(textAt(payload, "source")));
    // It also comes before each request that carries tool results, with nothing that the user typed.
    case "UserPromptSubmit": {
      const text = textAt(payload, "submitted_prompt") ?? typedByUser(textAt(payload, "prompt"), INJECTIONS);
      return session.handle(text ? { type: "prompt_submitted", text } : { type: "model_requested" });
    }
    case "PreToolUse":
      if (!isToolName(tool.name)) return session.handle({ type: "tool_requested", tool });
      noteSession(env, caller.session);
      return {};
    case "PostToolUse":
    case "PostToolUseFailure":
      return session.toolFinished(tool, toolResult(tool, payload));
    case "Stop":
      return session.stopRequested({
        reply: textAt(payload, "last_assistant_message"),
        background: hasWorkWaiting(payload),
        planning: payload.permission_mode === "plan",
      });
    case "PermissionRequest":
      return session.handle({ type: "input_requested", reason: "permission", tool });
    // It comes whenever the prompt is free again. If no stop came first, the turn was interrupted.
    case "Notification":
      return payload.notification_type === "idle_prompt" ? session.handle({ type: "turn_aborted" }) : {};
    case "StopFailure":
      return session.handle({ type: "turn_aborted", error: textAt(payload, "error_details", "error") ?? "" });
    case "SessionEnd":
      forgetSession(env);
      return session.ended(textAt(payload, "reason"));
    default:
      return {};
  }
}

function hasWorkWaiting({ background_tasks: tasks, crons }: Record<string, unknown>): boolean {
  const isRunning = Array.isArray(tasks) && tasks.some((task) => textAt(task, "status") === "running");
  return isRunning || (Array.isArray(crons) && crons.length > 0);
}
