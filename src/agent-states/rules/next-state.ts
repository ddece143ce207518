import type { AgentEvent, Decision, ToolCall } from "../../events/agent-event.js";
import { isRecord } from "../../schema/fields.js";
import { callText } from "../../session/rules/activity.js";
import { hashText } from "../../text/hash.js";
import { asksUser, closingQuestion } from "../../trail/rules/question.js";
import type { AgentRecord, Prompt } from "./record.js";
import type { AgentState } from "./status.js";

const MAX_PROMPTS = 20;

/** The part of a record that events decide. */
export type Progress = Pick<AgentRecord, "state" | "detail" | "since" | "prompts">;

/**
 * The rule for an agent's state. It returns `before` itself if nothing has changed, as after nearly every tool call.
 * New details are as the host gave them, and have yet to be masked.
 */
export function nextState(
  before: Progress | undefined,
  event: AgentEvent,
  decision: Decision,
  now: string,
): Progress | undefined {
  const agent = event.subagent ? (event.agent ?? "subagent") : undefined;
  const isOwn = (prompt: Prompt): boolean => prompt.agent === agent;
  /** For an event that shows work, and may come late: it does not reopen a turn that is over. */
  const going: Progress = before ?? { state: "working", since: now };
  const enter = (state: AgentState, detail?: string): Progress =>
    before && (agent || (before.state === state && before.detail === detail))
      ? before
      : { state, detail, since: now, prompts: before?.prompts };
  const close = (from: Progress, isOver: (prompt: Prompt) => boolean): Progress => {
    if (!from.prompts?.some(isOver)) return from;
    const prompts = from.prompts.filter((prompt) => !isOver(prompt));
    const since = from.state === "working" ? now : from.since;
    return { ...from, since, prompts: prompts.length > 0 ? prompts : undefined };
  };
  const open = (from: Progress, reason: Prompt["reason"], tool?: ToolCall, text?: string): Progress => {
    const call = tool && digestOf(tool);
    const prompts = from.prompts ?? [];
    // A host may tell of one prompt twice, and name the call only once.
    const isKnown = prompts.some((prompt) => call === undefined || (isOwn(prompt) && prompt.call === call));
    if (isKnown) return from;
    const isCommand = text === undefined && tool?.command !== undefined;
    const detail = text ?? (tool && (isCommand ? tool.command : `${tool.name} ${callText(tool)}`));
    return {
      ...from,
      prompts: [...prompts, { reason, detail, since: now, agent, call, isCommand }].slice(-MAX_PROMPTS),
    };
  };

  switch (event.type) {
    case "session_started":
      // Some hosts announce a session only after its first prompt.
      return agent || event.source === "compact" || (before && before.state !== "ended") ? before : enter("idle");
    case "prompt_submitted":
      return agent ? before : close(enter("working"), () => true);
    case "tool_requested": {
      const question = decision.deny ? undefined : questionIn(event.tool);
      if (question !== undefined) return open(enter("working"), "question", event.tool, question);
      // Some hosts ask for permission first, and announce the call once it is allowed.
      return close(enter("working"), (each) => isOwn(each) && each.call === digestOf(event.tool));
    }
    case "input_requested": {
      const question = event.tool && questionIn(event.tool);
      return open(going, question === undefined ? event.reason : "question", event.tool, question ?? event.text);
    }
    case "tool_finished":
    case "input_given": {
      const { tool } = event;
      return close(going, (each) => isOwn(each) && (!tool || each.call === undefined || each.call === digestOf(tool)));
    }
    case "model_requested":
      return close(going, isOwn); // A call that was refused has no result to report.
    case "stop_requested": {
      const { reply = "" } = event;
      if (decision.keep_going) return close(going, isOwn);
      const asks = asksUser(reply);
      return close(asks ? enter("waiting", closingQuestion(reply)?.text) : enter("idle"), isOwn);
    }
    case "turn_aborted":
      if (event.error !== undefined) return close(enter("failed", event.error), isOwn);
      return before && close(before.state === "working" ? enter("idle") : before, (each) => !agent || isOwn(each));
    case "session_ended":
      // An agent that has died of an error still needs the user, unless it was the user who closed it.
      if (!before || agent) return before;
      return close(before.state === "failed" && !event.by_user ? before : enter("ended"), () => true);
    default:
      return before;
  }
}

/** No host's prompt carries the id of its call. */
function digestOf({ name, command, path }: ToolCall): number {
  return hashText(`${name} ${(command ?? path ?? "").slice(0, 1000)}`);
}

/** Every host's question tool takes `questions`, or one `question`. */
function questionIn({ kind, input }: ToolCall): string | undefined {
  if (kind !== "meta" || !isRecord(input)) return undefined;
  const [first]: unknown[] = Array.isArray(input.questions) ? input.questions : [input];
  return isRecord(first) && typeof first.question === "string" ? first.question : undefined;
}
