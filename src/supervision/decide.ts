import { TaskkeelError } from "../errors/errors.js";
import type { AgentEvent, Decision } from "../events/agent-event.js";
import { maskEvent } from "../events/mask-event.js";
import { planGate } from "../plan-mode/plan-gate.js";
import { watchCommand } from "../proof/watched-run.js";
import { dispatch } from "../session/dispatch.js";
import { logActivity } from "../session/log.js";
import { taskOfOwnRun } from "../task/binding.js";
import { joinLines } from "../text/lines.js";
import { isToolName } from "../tools/rules/api.js";
import { factsIn } from "../trail/facts.js";
import { followTranscript } from "../trail/follow-transcript.js";
import { recordEvent } from "../trail/record.js";
import { expireSessionsDaily } from "../trail/retention.js";
import type { Context } from "../workspace/context.js";
import { toolFinished } from "./tool-finished.js";
import { modeAskedFor, promptSubmitted, stopRequested } from "./turn.js";

/** All supervision: an event in, a decision out, within one transaction. There is none where Taskkeel is not in use. */
export async function decide(context: Context, given: AgentEvent): Promise<Decision | undefined> {
  const event = await maskEvent(given);
  const { config, caller } = context;
  const taskOfRun = await taskOfOwnRun(context);
  if (taskOfRun) return (await import("../run/supervise-agent.js")).superviseRunAgent(context, event, taskOfRun);
  const facts = config.trail && caller.session ? await factsIn(context, event) : [];
  const bringsSomethingToStore =
    facts.some(({ kind }) => kind !== "stopped") ||
    (event.type === "prompt_submitted" && modeAskedFor(context, event) !== undefined) ||
    (event.type === "tool_finished" && !event.subagent && ((event.todos && config.mirror_native_todos) || event.plan));
  // In a project that has never used Taskkeel there is nothing to say, and nothing is created.
  if (!bringsSomethingToStore && (await context.tx.isEmpty())) return undefined;

  // First, because the event may finish a task, which takes its part of the trail along.
  // Before a call of our own tools, a check that has ended in the background must be known. The call completes the step.
  const isOwnCall = event.type === "tool_requested" && isToolName(event.tool.name);
  const follows = isOwnCall || !/^(tool_requested|model_requested|usage_reported)$/.test(event.type);
  const onlyRecords: Context = { ...context, config: { ...config, auto_advance: "off" } };
  const correction = follows && (await followTranscript(isOwnCall ? onlyRecords : context));
  if (event.type === "prompt_submitted" || event.type === "session_started") await expireSessionsDaily(context);
  const [message] = event.type === "prompt_submitted" && !context.session.state.trail?.hasWork ? facts : [];
  const brief =
    message?.kind === "message" && (await (await import("../brief/carry-on.js")).firstMessage(context, message.text));
  const line = await recordEvent(context, facts);
  const decision = await supervise(context, event);
  const text = joinLines(brief, event.type !== "session_started" && correction, decision.context, line);
  return text ? { ...decision, context: text } : decision;
}

/** Most events need no brief, so a hook process loads that code only for those that do. */
async function supervise(context: Context, event: AgentEvent): Promise<Decision> {
  switch (event.type) {
    case "session_started":
      return (await import("../brief/restore.js")).restore(context, event);
    case "prompt_submitted":
      return event.subagent ? {} : withLostBrief(context, await promptSubmitted(context, event));
    case "tool_requested": {
      const { id: call, cwd, command = "" } = event.tool;
      if (call && cwd && context.session.state.task && /\b(cd|pushd|popd)\b/.test(command))
        await dispatch(context, { type: "command_requested", call, cwd });
      if (command && context.session.state.task) await watchCommand(context, command);
      return planGate(context, event);
    }
    case "tool_finished":
      return withLostBrief(context, await toolFinished(context, event));
    case "model_requested":
      return (await import("../brief/request.js")).modelRequested(context, event);
    case "model_replied":
      if (context.config.trail !== false) await logActivity(context, { action: "reply", detail: event.text });
      return {};
    case "usage_reported":
      // A warning waits for an event whose answer reaches the model.
      await dispatch(context, { type: "usage_reported", report: event, subagent: event.subagent });
      return {};
    case "stop_requested":
      return event.subagent ? {} : stopRequested(context, event);
    case "input_requested":
    case "input_given":
    case "turn_aborted":
    case "session_ended":
      return {}; // They change only the agent's state.
    default:
      throw new TaskkeelError("invalid_argument", (m) => m.unknownEvent(String((event as { type: unknown }).type)));
  }
}

/** For a decision whose `context` stays in the history. */
async function withLostBrief(context: Context, decision: Decision): Promise<Decision> {
  if (!context.session.state.historyStart?.lacksBrief) return decision;
  const brief = await (await import("../brief/request.js")).lostBrief(context, decision.context);
  await dispatch(context, { type: "brief_stored" });
  return brief ? { ...decision, context: joinLines(decision.context, brief) } : decision;
}
