import { unlessRefused } from "../../errors/expected.js";
import { typedByUser } from "../hooks/injected-text.js";
import { linesWith, said, searchTail, type Untimed } from "../hooks/json-lines.js";
import { textAt, textOf, valueAt } from "../hooks/tool-table.js";
import { type Payload, readPayload } from "./payload.js";
import { toolCall, toolResult } from "./tools.js";
import { type Block, blocksIn, elementIn, type Line } from "./transcript.js";

/** A `tool_use` block and the line that holds it. */
export interface Call {
  block: Block;
  line: Line;
}

/** Finds a call by its id, or by that of the background task that it started. */
export type FindCall = (id: string | undefined) => Call | undefined;

const REFUSAL =
  /^(The user doesn't want to (proceed with this tool use|take this action)|Permission for this tool use was denied)/;
const SUBAGENT = /^(Agent|Task)$/;

/** The payload that a hook gets of a call. */
function payloadOf({ block, line }: Call, result: Record<string, unknown> = {}): Payload {
  const { name: tool_name, id: tool_use_id, input: tool_input } = block;
  return readPayload({ tool_name, tool_use_id, tool_input, cwd: line.cwd, ...result });
}

export function callBefore(file: string, offset: number, id: string): Call | undefined {
  const find = (lines: string[]): Call | undefined => {
    const started = linesWith<Line>(lines, id).find(
      (line) => textAt(line.toolUseResult, "backgroundTaskId", "agentId") === id,
    );
    const call = (started && blocksIn(started, "tool_result")[0]?.tool_use_id) ?? id;
    return linesWith<Line>(lines, call)
      .flatMap((line) => blocksIn(line, "tool_use").map((block) => ({ block, line })))
      .findLast(({ block }) => block.id === call);
  };
  return searchTail(file, find, offset);
}

export function resultEvents(result: Block, response: unknown, findCall: FindCall, withHooked: boolean): Untimed[] {
  const text = textOf(result.content);
  const isRefused = result.is_error && REFUSAL.test(text);
  const isOfTask = valueAt(response, "agentId") ?? valueAt(response, "task", "task_id");
  const call = withHooked || isRefused || isOfTask ? findCall(result.tool_use_id) : undefined;
  // A call that fails the host's own validation never runs.
  if (!call || text.startsWith("<tool_use_error>")) return [];

  const failure = {
    hook_event_name: "PostToolUseFailure",
    error: text,
    is_interrupt: text.includes("[Request interrupted"),
  };
  const payload = payloadOf(call, result.is_error ? failure : { tool_response: response });
  const tool = toolCall(payload, process.env);
  if (isRefused) return [{ type: "tool_refused", tool, text: typedIntoDialog(text) }];

  const outcome = toolResult(payload);
  const isReport = SUBAGENT.test(tool.name) && outcome.outcome === "success";
  const report = textOf(valueAt(response, "content")) || text.replace(/\n?agentId: \w+ \(.*$/s, "");
  return [
    { type: "tool_finished", tool, ...outcome, started_at: call.line.timestamp, isHooked: true },
    ...(isReport ? said("subagent_reported", report) : polledEvents(valueAt(response, "task"), findCall)),
  ];
}

/** Declining to answer a question is told to the model in the user's name, but in the host's words. */
function typedIntoDialog(refusal: string): string | undefined {
  const typed = /the user said:\n(.*)/s.exec(refusal)?.[1]?.replace(/\n+Note: The user's next message may .*$/s, "");
  return typed?.startsWith("The user wants to clarify")
    ? undefined
    : typedByUser(typed, { elements: ["system-reminder"] });
}

/** What `TaskOutput` says of a task. If that has ended, no notice follows. */
function polledEvents(task: unknown, findCall: FindCall): Untimed[] {
  const [status, output] = [textAt(task, "status"), textAt(task, "result", "output")];
  if (status !== "completed" && status !== "failed") return [];
  if (textAt(task, "task_type") === "local_agent") return said("subagent_reported", output);
  return commandEnded(findCall(textAt(task, "task_id")), status === "completed" && !valueAt(task, "exitCode"), output);
}

/** What the host's notices say of work that has ended in the background. */
export function noticeEvents(text: string, findCall: FindCall): Untimed[] {
  if (!/^(<system-reminder>[^<]*)?<task-notification>/.test(text)) return [];
  return text.split(/(?<=<\/task-notification>)/).flatMap((notice) => {
    const [head = ""] = notice.split("<result>");
    const status = elementIn(head, "status");
    if (status !== "completed" && status !== "failed") return [];
    const report = elementIn(notice, "result");
    if (report)
      return said("subagent_reported", report.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&"));
    const call = findCall(elementIn(head, "tool-use-id") ?? elementIn(head, "task-id"));
    const file = elementIn(head, "output-file");
    const hasPassed = status === "completed" && !/exit code [1-9]\d*\)?$/.test(elementIn(head, "summary") ?? "");
    if (!call || !file?.endsWith(".output")) return commandEnded(call, hasPassed);
    const output = unlessRefused(() => searchTail(file, (lines) => lines.join("\n")));
    return commandEnded(call, hasPassed, output);
  });
}

function commandEnded(call: Call | undefined, hasPassed: boolean, output?: string): Untimed[] {
  const tool = call && toolCall(payloadOf(call), process.env);
  if (tool?.kind !== "shell") return [];
  const outcome = hasPassed ? "success" : "failure";
  // The hook has told of the start under the call's own id, and this is no repeat of that.
  const ended = { ...tool, id: `${tool.id}:end` };
  return [{ type: "tool_finished", tool: ended, outcome, output, started_at: call?.line.timestamp }];
}
