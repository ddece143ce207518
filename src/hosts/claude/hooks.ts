import { hostname } from "node:os";
import type { Caller } from "../../core/api.js";
import { anything, invalid, isRecord, rawText, readFields, required } from "../../core/arguments/fields.js";
import { tagWithCaller } from "../caller-tag.js";
import type { HookAdapter } from "../host.js";

export const SERVER_NAME = "taskkeel";

const PAYLOAD = {
  hook_event_name: rawText,
  session_id: rawText,
  agent_id: rawText,
  source: rawText,
  tool_name: rawText,
  tool_input: anything,
};

export const claudeHooks: HookAdapter = {
  launchDirectory: (env) => env.CLAUDE_PROJECT_DIR,

  async answer(given, { env, hostPid = env.CLAUDE_PID, handle }) {
    if (!isRecord(given)) throw invalid((m) => m.mustBeObject);
    const payload = readFields(PAYLOAD, given).values;
    const hookEventName = required(payload.hook_event_name, "hook_event_name");
    const caller: Caller = {
      session: required(payload.session_id, "session_id"),
      subagent: payload.agent_id !== undefined,
      process: hostPid && `${hostname()}:${hostPid}`,
    };

    if (hookEventName === "SessionStart") {
      const source = (["resume", "compact", "clear"] as const).find((each) => each === payload.source) ?? "startup";
      const { context } = await handle({ type: "session_started", source, ...caller });
      return context ? { hookSpecificOutput: { hookEventName, additionalContext: context } } : undefined;
    }
    if (hookEventName === "PreToolUse" && payload.tool_name?.startsWith(`mcp__${SERVER_NAME}__`)) {
      return { hookSpecificOutput: { hookEventName, updatedInput: tagWithCaller(payload.tool_input, caller) } };
    }
    return undefined;
  },
};
