import { existsSync } from "node:fs";
import { join } from "node:path";
import { appendNotices } from "../../brief/rules/append-notices.js";
import type { AgentEvent } from "../../events/agent-event.js";
import { required } from "../../schema/fields.js";
import type { Caller } from "../../tools/rules/api.js";
import { isToolName } from "../../tools/rules/tool-names.js";
import { fromTranscript, type HookAdapter, startSource, stopEvents, usageEvents } from "../hooks/adapter.js";
import { tagWithCaller } from "../hooks/caller-tag.js";
import { type Injections, typedByUser } from "../hooks/injected-text.js";
import { reportEnd } from "../hooks/state-hooks.js";
import { textAt } from "../hooks/tool-table.js";
import { markCompaction, takeCompactionMark } from "./compaction-mark.js";
import { sessionFolder } from "./paths.js";
import { toolCall, toolResult } from "./tools.js";
import { hasUnreadResult, lastReply, latestUsage, unsentEvent } from "./transcript.js";

/** Only under these spellings does a payload say which event it is. */
export const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "PreCompact",
  "Stop",
  "Notification",
  "SessionEnd",
];

const PROMPTS = new Map<string | undefined, "permission" | "question">([
  ["permission_prompt", "permission"],
  ["elicitation_dialog", "question"],
]);

/** The reason for which a stop was held comes back as a prompt. */
const INJECTIONS: Injections = { whole: /^\[Taskkeel/, elements: ["system_reminder", "system_notification"] };

export const copilotHooks: HookAdapter = {
  launchDirectory: (env) => env.COPILOT_PROJECT_DIR,
  transcript(payload, env) {
    const folder = sessionFolder(env, textAt(payload, "session_id", "sessionId"));
    return folder && join(folder, "events.jsonl");
  },
  unsentEvent,

  async answer(payload, hook) {
    const { env, handle } = hook;
    const event = required(textAt(payload, "hook_event_name"), "hook_event_name");
    // A subagent has a session id of its own.
    const agent = textAt(payload, "agent_id");
    const session = textAt(payload, "parent_agent_id", "session_id", "sessionId");
    const caller: Caller = { session, subagent: agent !== undefined, agent };
    const folder = agent ? undefined : sessionFolder(env, session);
    const transcript = [folder && join(folder, "events.jsonl")].find((file) => file && existsSync(file));

    /** Answers an event, with the brief if a compaction has begun since the last one. */
    async function say(...happened: AgentEvent[]): Promise<object | undefined> {
      const isCompacted = folder !== undefined && takeCompactionMark(folder);
      const restart: AgentEvent[] = isCompacted ? [{ type: "session_started", source: "compact", ...caller }] : [];
      const decisions = await hook.handleAll([...happened, ...restart]);
      const [context, brief] = decisions.slice(happened.length - 1).map((decision) => decision.context);
      const additionalContext = brief ? appendNotices(brief, context) : context;
      return additionalContext ? { additionalContext } : undefined;
    }

    switch (event) {
      case "SessionStart":
        return say({ type: "session_started", source: startSource(textAt(payload, "source")), ...caller });
      case "UserPromptSubmit": {
        if (agent) return say({ type: "session_started", source: "startup", ...caller });
        const text = typedByUser(textAt(payload, "prompt"), INJECTIONS);
        return text ? say({ type: "prompt_submitted", text, ...caller }) : undefined;
      }
      case "PreToolUse": {
        const tool = toolCall(payload, folder);
        if (isToolName(tool.name)) {
          if (!(await fromTranscript(hook, caller, transcript, hasUnreadResult)))
            await handle({ type: "model_requested", ...caller });
          await handle({ type: "tool_requested", tool, ...caller });
          // The permission lets the three tools run without a question each time.
          return { permissionDecision: "allow", modifiedArgs: tagWithCaller(tool.input, caller) };
        }
        const { deny } = await handle({ type: "tool_requested", tool, ...caller });
        return deny ? { permissionDecision: "deny", permissionDecisionReason: deny } : undefined;
      }
      case "PostToolUse":
      case "PostToolUseFailure": {
        const usage = await usageEvents(hook, caller, transcript, latestUsage);
        const tool = toolCall(payload, folder);
        return say(...usage, { type: "tool_finished", tool, ...toolResult(tool, payload), ...caller });
      }
      case "PreCompact":
        if (folder) markCompaction(folder);
        return undefined;
      case "Stop": {
        const usage = await usageEvents(hook, caller, transcript, latestUsage);
        const reply = await fromTranscript(hook, caller, transcript, lastReply);
        const { keep_going } = await handle(...usage, ...stopEvents(caller, { reply }));
        return keep_going ? { decision: "block", reason: keep_going } : undefined;
      }
      // Its PermissionRequest comes before the rules that allow most calls, so it does not mean that anyone is asked.
      case "Notification": {
        const reason = PROMPTS.get(textAt(payload, "notification_type"));
        if (reason) await handle({ type: "input_requested", reason, text: textAt(payload, "message"), ...caller });
        return undefined;
      }
      // Outside the terminal interface it comes after every turn, and the process lives on.
      case "SessionEnd": {
        const { reason } = payload;
        const failure = reason === "error" && (hook.unsentEvent?.() ?? { type: "turn_aborted" as const, error: "" });
        if (reason === "user_exit") await reportEnd(hook, caller, reason);
        else await handle({ ...(failure || { type: "turn_aborted" }), ...caller });
        return undefined;
      }
      default:
        return undefined;
    }
  },
};
