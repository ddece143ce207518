import type { Environment } from "../../config/locale.js";
import type { Decision, UsageReport } from "../../events/agent-event.js";
import { processMark } from "../../process/process-mark.js";
import { invalid, required } from "../../schema/fields.js";
import { oneLine } from "../../text/lines.js";
import type { Caller } from "../../tools/rules/api.js";
import { type HookAdapter, type HookContext, hookOutput } from "../hooks/adapter.js";
import { tagWithCaller } from "../hooks/caller-tag.js";
import { HookedSession, sessionStarted } from "../hooks/hooked-session.js";
import { typedByUser } from "../hooks/injected-text.js";
import { OWN_PREFIX, textAt } from "../hooks/tool-table.js";
import { type Payload, readPayload } from "./payload.js";
import { toolCall, toolResult } from "./tools.js";
import { INJECTIONS, latestResponses, unsentEvent } from "./transcript.js";

/** Claude Code compacts this far short of its auto-compact window, which is the model's window up to a maximum. */
const COMPACTION_MARGIN = 33_000;
const DEFAULT_MAX_WINDOW = 400_000;

/** Events that mean nothing here. Getting one is no fault. */
const IGNORED =
  /^(SubagentStop|(Pre|Post)Compact|Notification|PermissionDenied|Task(Created|Completed)|CwdChanged|UserPromptExpansion)$/;

export const claudeHooks: HookAdapter = {
  launchDirectory: (env) => env.CLAUDE_PROJECT_DIR,
  unsentEvent,

  async answer(given, hook) {
    const payload = readPayload(given);
    const hookEventName = required(payload.hook_event_name, "hook_event_name");
    const { session_id: session, agent_id: agent } = payload;
    const caller: Caller = { session, subagent: agent !== undefined, agent };

    if (hookEventName === "PreToolUse" && OWN_PREFIX.test(payload.tool_name ?? "")) {
      const updatedInput = tagWithCaller(payload.tool_input, { ...caller, process: hostProcess(hook) });
      return { hookSpecificOutput: { hookEventName, updatedInput } };
    }
    if (hookEventName === "PermissionRequest" && (await isAskedOnlyForPlanMode(payload))) {
      // Given the input again, Claude Code applies its ask and deny rules again, even those that are in no file we read.
      const decision = { behavior: "allow", updatedInput: payload.tool_input };
      return { hookSpecificOutput: { hookEventName, decision } };
    }
    return hookOutput(hookEventName, await decide(hookEventName, payload, caller, hook));
  },
};

/**
 * Claude Code's plan mode asks about every MCP tool that is not read-only, whatever the user has allowed. Ours write
 * the plan and its notes, which is what that mode is for. The payload does not say why the user is being asked.
 */
async function isAskedOnlyForPlanMode({ tool_name = "", permission_mode }: Payload): Promise<boolean> {
  if (permission_mode !== "plan" || !OWN_PREFIX.test(tool_name)) return false;
  return (await import("./permissions.js")).isAllowedBySettings(tool_name);
}

async function decide(event: string, payload: Payload, caller: Caller, hook: HookContext): Promise<Decision> {
  const { env } = hook;
  const session = new HookedSession(hook, caller, payload.transcript_path, (file) => usageIn(file, payload, env));
  switch (event) {
    case "SessionStart":
      return session.handle({ ...sessionStarted(payload.source), process: hostProcess(hook) });
    case "SubagentStart":
      return session.handle(sessionStarted());
    case "UserPromptSubmit":
      return session.handle({
        type: "prompt_submitted",
        text: typedByUser(payload.prompt, INJECTIONS),
        process: hostProcess(hook),
      });
    case "PreToolUse":
      return session.handle({ type: "tool_requested", tool: toolCall(payload, env) });
    case "PostToolUse":
    case "PostToolUseFailure":
      return session.toolFinished(toolCall(payload, env), toolResult(payload));
    case "PostToolBatch":
      return session.handle({ type: "model_requested" });
    case "Stop": {
      const { keep_going } = await session.stopRequested({
        reply: payload.last_assistant_message,
        background: [payload.background_tasks, payload.session_crons].some(
          (list) => Array.isArray(list) && list.length > 0,
        ),
        planning: payload.permission_mode === "plan",
      });
      // Context holds the stop too, and unlike a block it is not shown to the user as an error.
      return { context: keep_going };
    }
    case "PermissionRequest":
      return session.handle({ type: "input_requested", reason: "permission", tool: toolCall(payload, env) });
    case "StopFailure":
      return session.handle({ type: "turn_aborted", error: textAt(payload, "last_assistant_message", "error") ?? "" });
    case "SessionEnd":
      return session.ended(payload.reason);
    default:
      if (IGNORED.test(event)) return {};
      throw invalid((m) => m.unknownEvent(oneLine(event, 60)));
  }
}

/** A subagent has a transcript of its own. */
function usageIn(transcript: string, payload: Payload, env: Environment): UsageReport {
  const { agent_id: agent, "context_window.context_window_size": window } = payload;
  const file = agent ? transcript.replace(/\.jsonl$/, `/subagents/agent-${agent}.jsonl`) : transcript;
  const compactWindow = Math.min(window ?? 0, Number(env.CLAUDE_CODE_AUTO_COMPACT_WINDOW) || DEFAULT_MAX_WINDOW);
  return {
    responses: latestResponses(file),
    window: window || undefined,
    compact_at: compactWindow > COMPACTION_MARGIN ? compactWindow - COMPACTION_MARGIN : undefined,
  };
}

/** After `/clear`, nothing but the process links the new session to the old one. */
function hostProcess({ env, hostPid = env.CLAUDE_PID }: HookContext): string | undefined {
  return hostPid && processMark(Number(hostPid));
}
