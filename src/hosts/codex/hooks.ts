import type { AgentEvent, Decision, ToolCall } from "../../events/agent-event.js";
import { anything, rawText, readFields, required, type Values } from "../../schema/fields.js";
import { joinLines } from "../../text/lines.js";
import type { Caller } from "../../tools/rules/api.js";
import {
  fromTranscript,
  type HookAdapter,
  type HookContext,
  startSource,
  stopEvents,
  usageEvents,
} from "../hooks/adapter.js";
import { hookOutput } from "../hooks/hook-output.js";
import { typedByUser } from "../hooks/injected-text.js";
import { reportEnd } from "../hooks/state-hooks.js";
import { textAt } from "../hooks/tool-table.js";
import { callerIn } from "./caller.js";
import { INJECTIONS, PLAN_APPROVAL } from "./injections.js";
import { shellOfCall } from "./shell.js";
import { planApproved, responseDetails, toolCall } from "./tools.js";
import {
  type CommandResult,
  commandResult,
  hasUnreadResults,
  isPlanning,
  latestUsage,
  proposedPlan,
  unsentEvent,
} from "./transcript.js";

const COMMON = { hook_event_name: rawText, session_id: rawText };
const CALL = { tool_name: rawText, tool_use_id: rawText, tool_input: anything, cwd: rawText };
const TRANSCRIPT = { transcript_path: rawText };
const STOP = { last_assistant_message: rawText };
const PROMPT = { prompt: rawText };
const RESPONSE = { tool_response: anything };
const FIELDS = {
  ...COMMON,
  ...PROMPT,
  ...RESPONSE,
  ...CALL,
  ...TRANSCRIPT,
  ...STOP,
  source: rawText,
  agent_id: rawText,
};

/** The events that go to the running server, each with the fields that it is sent. */
export const SERVED_EVENTS = Object.entries({
  UserPromptSubmit: { ...PROMPT, ...TRANSCRIPT },
  SubagentStart: {},
  PreToolUse: { ...CALL, ...TRANSCRIPT },
  PostToolUse: { ...CALL, ...TRANSCRIPT, ...RESPONSE },
  Stop: { ...STOP, ...TRANSCRIPT },
  PermissionRequest: { tool_name: rawText, tool_input: anything, cwd: rawText },
}).map(([event, fields]) => ({ event, fields: Object.keys({ ...COMMON, ...fields }) }));

type Payload = Values<typeof FIELDS>;

export const codexHooks: HookAdapter = {
  unsentEvent,

  async answer(given, hook) {
    const payload = readFields(FIELDS, given).values;
    const event = required(payload.hook_event_name, "hook_event_name");
    // A served hook cannot ask for `agent_id`, which the main agent lacks. Its call names the thread instead.
    const thread = payload.agent_id ?? textAt(given._meta, "threadId") ?? payload.session_id;
    const caller: Caller = callerIn(payload.session_id, thread);
    return hookOutput(event, await decide(event, payload, caller, hook));
  },
};

async function decide(event: string, payload: Payload, caller: Caller, hook: HookContext): Promise<Decision> {
  const { handle } = hook;
  const { transcript_path: transcript, tool_use_id: id, tool_input: input, cwd } = payload;
  const call = async (): Promise<ToolCall> => {
    const tool = toolCall(required(payload.tool_name, "tool_name"), input, { id, cwd });
    if (tool.kind !== "shell" || !id) return tool;
    return { ...tool, ...(await fromTranscript(hook, caller, transcript, (file) => shellOfCall(file, id, hook.env))) };
  };

  switch (event) {
    case "SessionStart":
    case "SubagentStart":
      return handle({ type: "session_started", source: startSource(payload.source), ...caller });
    case "UserPromptSubmit": {
      const plan = payload.prompt === PLAN_APPROVAL && (await fromTranscript(hook, caller, transcript, proposedPlan));
      const text = plan ? undefined : typedByUser(payload.prompt, INJECTIONS);
      const prompt: AgentEvent = { type: "prompt_submitted", text, ...caller };
      if (!plan) return handle(prompt);
      const decisions = await hook.handleAll([prompt, { ...planApproved(plan), ...caller }]);
      return { context: joinLines(...decisions.map(({ context }) => context)) };
    }
    case "PreToolUse": {
      // No hook marks a request, but a response's first call shows that there has been one.
      const isFirstCall = !(await fromTranscript(hook, caller, transcript, hasUnreadResults));
      const request: AgentEvent[] = isFirstCall ? [{ type: "model_requested", ...caller }] : [];
      // The payload leaves out the folder that a command is given, so only the transcript can say where it began.
      return handle(...request, { type: "tool_requested", tool: { ...(await call()), id: undefined }, ...caller });
    }
    case "PostToolUse": {
      const usage = await usageEvents(hook, caller, transcript, latestUsage);
      const tool = await call();
      // No other tool gets this far if it fails.
      const { cwd: folder = tool.cwd, ...result }: Partial<CommandResult> =
        tool.kind === "shell"
          ? ((await fromTranscript(hook, caller, transcript, (file) => commandResult(file, id ?? ""))) ?? {})
          : { outcome: "success" };
      const details = responseDetails(tool, payload.tool_response);
      return handle(...usage, {
        type: "tool_finished",
        tool: { ...tool, cwd: folder },
        outcome: "unknown",
        ...result,
        ...details,
        ...caller,
      });
    }
    case "Stop": {
      const usage = await usageEvents(hook, caller, transcript, latestUsage);
      return handle(
        ...usage,
        ...stopEvents(caller, {
          reply: payload.last_assistant_message,
          planning: await fromTranscript(hook, caller, transcript, isPlanning),
        }),
      );
    }
    case "PermissionRequest":
      return handle({ type: "input_requested", reason: "permission", tool: await call(), ...caller });
    case "Interrupt":
      return handle({ type: "turn_aborted", ...caller });
    case "SessionEnd":
      return reportEnd(hook, caller);
    default:
      return {};
  }
}
