import { existsSync, mkdirSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appendNotices } from "../../brief/rules/append-notices.js";
import type { Environment } from "../../config/locale.js";
import { unlessRefused } from "../../errors/expected.js";
import type { AgentEvent } from "../../events/agent-event.js";
import { required } from "../../schema/fields.js";
import { isToolName } from "../../tools/rules/api.js";
import { type HookAdapter, hookOutput } from "../hooks/adapter.js";
import { tagWithCaller } from "../hooks/caller-tag.js";
import { HookedSession, sessionStarted } from "../hooks/hooked-session.js";
import { type Injections, typedByUser } from "../hooks/injected-text.js";
import { textAt } from "../hooks/tool-table.js";
import { paths } from "./paths.js";
import { toolCall, toolResult } from "./tools.js";
import { caughtUp, hasUnreadResult, lastReply, latestUsage, unsentEvent } from "./transcript.js";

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

/**
 * No hook follows a compaction, and the answer to the one before it is ignored. That one leaves this file in the session's
 * folder, and the next hook that can speak takes it. Copilot CLI keeps all that is said after a compaction has begun.
 */
const COMPACTION_MARK = "taskkeel-compacted";

export const copilotHooks: HookAdapter = {
  launchDirectory: (env) => env.COPILOT_PROJECT_DIR,
  transcript(payload, env) {
    const folder = sessionFolder(env, textAt(payload, "session_id", "sessionId"));
    return folder && join(folder, "events.jsonl");
  },
  unsentEvent,

  async answer(payload, hook) {
    const event = required(textAt(payload, "hook_event_name"), "hook_event_name");
    // A subagent has a session id of its own.
    const agent = textAt(payload, "agent_id");
    const id = textAt(payload, "parent_agent_id", "session_id", "sessionId");
    const folder = agent ? undefined : sessionFolder(hook.env, id);
    const file = folder && join(folder, "events.jsonl");
    const tool = toolCall(payload, folder);
    const isOwnCall = event === "PreToolUse" && isToolName(tool.name);
    // These two are decided by what came just before: the model's last words, or the end of a check.
    if (file && (event === "Stop" || isOwnCall)) await caughtUp(file, textAt(payload, "timestamp"));
    const caller = { session: id, subagent: agent !== undefined, agent };
    const session = new HookedSession(hook, caller, file && existsSync(file) ? file : undefined, latestUsage);

    /** Answers an event, with the brief if a compaction has begun since the last one. */
    async function say(...happened: AgentEvent[]): Promise<object | undefined> {
      const restart = folder && takeCompactionMark(folder) ? [sessionStarted("compact")] : [];
      const decisions = await session.handleAll([...happened, ...restart]);
      const [context, brief] = decisions.slice(happened.length - 1).map((decision) => decision.context);
      const additionalContext = brief ? appendNotices(brief, context) : context;
      return additionalContext ? { additionalContext } : undefined;
    }

    switch (event) {
      case "SessionStart":
        return say(sessionStarted(textAt(payload, "source")));
      case "UserPromptSubmit": {
        if (agent) return say(sessionStarted());
        const text = typedByUser(textAt(payload, "prompt"), INJECTIONS);
        return text ? say({ type: "prompt_submitted", text }) : undefined;
      }
      case "PreToolUse": {
        const request: AgentEvent[] =
          isOwnCall && !(await session.fromTranscript(hasUnreadResult)) ? [{ type: "model_requested" }] : [];
        const { deny } = await session.handle(...request, { type: "tool_requested", tool });
        // The permission lets the three tools run without a question each time.
        if (isOwnCall) return { permissionDecision: "allow", modifiedArgs: tagWithCaller(tool.input, session.caller) };
        return deny ? { permissionDecision: "deny", permissionDecisionReason: deny } : undefined;
      }
      case "PostToolUse":
      case "PostToolUseFailure":
        return say(...(await session.usage()), { type: "tool_finished", tool, ...toolResult(tool, payload) });
      case "Stop": {
        const { keep_going } = await session.stopRequested({ reply: await session.fromTranscript(lastReply) });
        return hookOutput(event, { keep_going });
      }
      case "PreCompact":
        if (!folder) break;
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, COMPACTION_MARK), "");
        break;
      // Its PermissionRequest comes before the rules that allow most calls, so it does not mean that anyone is asked.
      case "Notification": {
        const reason = PROMPTS.get(textAt(payload, "notification_type"));
        if (reason) await session.handle({ type: "input_requested", reason, text: textAt(payload, "message") });
        break;
      }
      // Outside the terminal interface it comes after every turn, and the process lives on.
      case "SessionEnd":
        if (payload.reason === "user_exit") await session.ended(payload.reason);
        else if (payload.reason !== "error") await session.handle({ type: "turn_aborted" });
        else await session.handle(hook.unsentEvent?.() ?? { type: "turn_aborted", error: "" });
    }
    return undefined;
  },
};

/** Where Copilot CLI keeps a session's transcript and plan. An id that is no plain name has none. */
function sessionFolder(env: Environment, session: string | undefined): string | undefined {
  return session && /^[\w-]+$/.test(session) ? join(paths.userFolder(env), "session-state", session) : undefined;
}

/** Of several hooks that run at once, only one finds the mark. */
function takeCompactionMark(folder: string): boolean | undefined {
  return unlessRefused(() => {
    unlinkSync(join(folder, COMPACTION_MARK));
    return true;
  });
}
