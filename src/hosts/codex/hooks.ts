import type { Environment } from "../../config/locale.js";
import type { AgentEvent, Decision, ToolCall } from "../../events/agent-event.js";
import { anything, type Fields, rawText, readFields, required, type Values } from "../../schema/fields.js";
import { joinLines } from "../../text/lines.js";
import { type HookAdapter, hookOutput } from "../hooks/adapter.js";
import { HookedSession, sessionStarted } from "../hooks/hooked-session.js";
import { typedByUser } from "../hooks/injected-text.js";
import { textAt } from "../hooks/tool-table.js";
import { callerIn } from "./caller.js";
import { INJECTIONS, PLAN_APPROVAL } from "./line.js";
import { shellOfCall } from "./shell.js";
import { planApproved, responseDetails, toolCall } from "./tools.js";
import { commandResult, hasUnreadResults, isPlanning, latestUsage, proposedPlan, unsentEvent } from "./transcript.js";

const COMMON = { hook_event_name: rawText, session_id: rawText };
const TRANSCRIPT = { transcript_path: rawText };
const CALL = { ...COMMON, tool_name: rawText, tool_use_id: rawText, tool_input: anything, cwd: rawText, ...TRANSCRIPT };
const RESULT = { ...CALL, tool_response: anything };
const PROMPT = { ...COMMON, prompt: rawText, ...TRANSCRIPT };
const STOP = { ...COMMON, last_assistant_message: rawText, ...TRANSCRIPT };
const FIELDS = { ...PROMPT, ...RESULT, ...STOP, source: rawText, agent_id: rawText };

/** The events that go to the running server, each with the fields that it is sent. */
export const SERVED_EVENTS: Record<string, Fields> = {
  UserPromptSubmit: PROMPT,
  SubagentStart: COMMON,
  PreToolUse: CALL,
  PostToolUse: RESULT,
  Stop: STOP,
  PermissionRequest: { ...COMMON, tool_name: rawText, tool_input: anything, cwd: rawText },
};

type Payload = Values<typeof FIELDS>;

export const codexHooks: HookAdapter = {
  unsentEvent,

  async answer(given, hook) {
    const payload = readFields(FIELDS, given).values;
    const event = required(payload.hook_event_name, "hook_event_name");
    // A served hook cannot ask for `agent_id`, which the main agent lacks. Its call names the thread instead.
    const thread = payload.agent_id ?? textAt(given._meta, "threadId") ?? payload.session_id;
    const session = new HookedSession(hook, callerIn(payload.session_id, thread), payload.transcript_path, latestUsage);
    return hookOutput(event, await decide(event, payload, session, hook.env));
  },
};

async function decide(event: string, payload: Payload, session: HookedSession, env: Environment): Promise<Decision> {
  const { tool_use_id: id, tool_input: input, cwd } = payload;
  const call = async (): Promise<ToolCall> => {
    const tool = toolCall(required(payload.tool_name, "tool_name"), input, { id, cwd });
    if (tool.kind !== "shell" || !id) return tool;
    return { ...tool, ...(await session.fromTranscript((file) => shellOfCall(file, id, env))) };
  };

  switch (event) {
    case "SessionStart":
    case "SubagentStart":
      return session.handle(sessionStarted(payload.source));
    case "UserPromptSubmit": {
      const plan = payload.prompt === PLAN_APPROVAL && (await session.fromTranscript(proposedPlan));
      if (!plan) return session.handle({ type: "prompt_submitted", text: typedByUser(payload.prompt, INJECTIONS) });
      const decisions = await session.handleAll([{ type: "prompt_submitted" }, planApproved(plan)]);
      return { context: joinLines(...decisions.map(({ context }) => context)) };
    }
    case "PreToolUse": {
      // No hook marks a request, but a response's first call shows that there has been one.
      const request: AgentEvent[] = (await session.fromTranscript(hasUnreadResults))
        ? []
        : [{ type: "model_requested" }];
      // The payload leaves out the folder that a command is given, so only the transcript can say where it began.
      return session.handle(...request, { type: "tool_requested", tool: { ...(await call()), id: undefined } });
    }
    case "PostToolUse": {
      const tool = await call();
      const details = responseDetails(tool, payload.tool_response);
      // No other tool gets this far if it fails.
      if (tool.kind !== "shell") return session.toolFinished(tool, { outcome: "success", ...details });
      const { cwd = tool.cwd, ...result } =
        (await session.fromTranscript((file) => commandResult(file, id ?? ""))) ?? {};
      return session.toolFinished({ ...tool, cwd }, { outcome: "unknown", ...result, ...details });
    }
    case "Stop": {
      const planning = await session.fromTranscript(isPlanning);
      return session.stopRequested({ reply: payload.last_assistant_message, planning });
    }
    case "PermissionRequest":
      return session.handle({ type: "input_requested", reason: "permission", tool: await call() });
    case "Interrupt":
      return session.handle({ type: "turn_aborted" });
    case "SessionEnd":
      return session.ended();
    default:
      return {};
  }
}
