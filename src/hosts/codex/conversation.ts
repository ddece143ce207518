import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { TranscriptEvent, TranscriptFormat } from "../../events/transcript.js";
import { isRecord } from "../../schema/fields.js";
import { typedByUser } from "../hooks/injected-text.js";
import { firstLine, latestLines, linesWith, readEvents, said, searchTail, type Untimed } from "../hooks/json-lines.js";
import { editedFiles, textAt, textOf, valueAt } from "../hooks/tool-table.js";
import { type Call, callReader } from "./commands.js";
import { INJECTIONS, type Line, PLAN_APPROVAL, promptIn } from "./line.js";
import { paths } from "./paths.js";
import { planApproved, toolCall } from "./tools.js";
import { planIn, resultOfItem } from "./transcript.js";

export const codexTranscripts: TranscriptFormat = {
  read(file, from, withHooked = false) {
    const hookedIn = hookedReader();
    let branch: string | undefined;
    const { events, end } = readEvents<Line>(file, from, (line, offset) => {
      branch = line.payload.git?.branch ?? branch;
      const [hooked, unhooked] = [withHooked ? hookedIn(line) : [], unhookedIn(line, file, offset)];
      return (unhooked.length > 0 ? unhooked : hooked).map((event) => ({ ...event, branch }));
    });
    return { events: events.filter((event, index) => !isSummaryItself(event, events[index + 1])), end };
  },

  head(file) {
    const { type, payload } = firstLine<Line>(file, isRecord) ?? {};
    // A subagent's source is an object that names its parent.
    const isMain = type === "session_meta" && !isRecord(payload?.source);
    return isMain && payload?.id ? { session: payload.id, cwd: payload.cwd } : undefined;
  },

  find(_project, env) {
    // Codex files its sessions by date, so only their heads tell the project.
    return ["sessions", "archived_sessions"]
      .map((name) => join(paths.userFolder(env), name))
      .filter(existsSync)
      .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
      .filter((file) => file.endsWith(".jsonl"))
      .sort();
  },
};

/** The response that holds a summary is written down before it, and older versions do not mark it as one. */
function isSummaryItself(event: TranscriptEvent, next: TranscriptEvent | undefined): boolean {
  const isResponse = event.type === "model_replied" || event.type === "summarized";
  return isResponse && next?.type === "summarized" && next.text.endsWith(event.text);
}

function unhookedIn(line: Line, file: string, offset: number): Untimed[] {
  const { type, payload } = line;
  const since = withdrawnSince(file, line, offset);
  if (since) return [{ type: "rewound", since }];
  // What the provider compacts is encrypted, and has no message. Otherwise a line for the model precedes the summary.
  if (type === "compacted") return said("summarized", payload.message?.replace(/^Another language model .*\n/, ""));
  switch (payload.type) {
    case "message": {
      const text = textOf(payload.content);
      if (payload.role === "assistant")
        return said(line.metadata?.compaction_output ? "summarized" : "model_replied", text);
      const notice = /^<subagent_notification>(.*)<\/subagent_notification>/s.exec(text)?.[1];
      return said("subagent_reported", textAt(valueAt(notice, "status"), "completed"));
    }
    case "agent_message":
      return said(
        "subagent_reported",
        /^Message Type: FINAL_ANSWER\n.*?\nPayload:\n(.*)/s.exec(textOf(payload.content))?.[1],
      );
    case "task_complete":
      return payload.error ? [{ type: "turn_aborted", error: payload.error.message ?? "" }] : [];
    case "turn_aborted":
      return [{ type: "turn_aborted" }];
    case "item_completed":
      return hasOutlivedItsCall(line, file, offset) ? commandEvents(line) : [];
    default:
      return [];
  }
}

/** No hook follows such a command unless the model asks after it. One that a script began has no call of its own. */
function hasOutlivedItsCall({ payload: { item } }: Line, file: string, offset: number): boolean {
  if (item?.type !== "CommandExecution" || item.id.startsWith("exec-")) return false;
  const own = latestLines<Line>(file, [JSON.stringify(item.id)], ({ payload }) => payload.call_id === item.id, offset);
  return own.at(-1)?.payload.type === "function_call_output";
}

function commandEvents({ payload }: Line): Untimed[] {
  const { cwd, ...result } = resultOfItem(payload);
  const tool = toolCall("Bash", { command: payload.item?.command?.at(-1) }, { id: payload.item?.id, cwd });
  return [{ type: "tool_finished", tool, ...result, output: payload.item?.aggregated_output }];
}

/** Gives what the hooks would have told of each line, in order. */
function hookedReader(): (line: Line) => Untimed[] {
  const calls = new Map<string | undefined, Call>();
  const resultOf = callReader();
  let cwd: string | undefined;
  let plan: string | undefined;
  let keepsCommands = false;

  return (line) => {
    const { type, name = "", call_id: id, item, ...payload } = line.payload;
    if (line.type === "session_meta" || line.type === "turn_context") cwd = payload.cwd ?? cwd;
    if (payload.role === "assistant") plan = planIn(textOf(payload.content));
    const prompt = promptIn(line);
    if (prompt === PLAN_APPROVAL && plan) return [{ ...planApproved(plan), isHooked: true }];
    const text = typedByUser(prompt, INJECTIONS);
    if (text) return [{ type: "prompt_submitted", text, isHooked: true }];

    if (type === "item_completed" && item?.type === "CommandExecution") {
      keepsCommands = true;
      return commandEvents(line).map((event) => ({ ...event, isHooked: true }));
    }
    const isPatched =
      type === "patch_apply_end" ? payload.success : item?.type === "FileChange" && item.status === "completed";
    if (isPatched) {
      const changes = item?.changes ?? payload.changes;
      const files = editedFiles(changes ? Object.keys(changes) : payload.stdout?.match(/(?<=^[AMD] ).+/gm));
      const tool = { ...toolCall("apply_patch", undefined, { id: item?.id ?? id, cwd }), ...files };
      return [{ type: "tool_finished", tool, outcome: "success", isHooked: true }];
    }

    if (type?.endsWith("_call"))
      calls.set(id, { name, id, input: payload.input ?? valueAt(payload.arguments), cwd, at: line.timestamp });
    const call = type?.endsWith("_call_output") && calls.get(id);
    const events = call ? resultOf(call, textOf(payload.output)) : [];
    return events.filter((event) => !(keepsCommands && "tool" in event && event.tool.kind === "shell"));
  };
}

/** The time from which this line withdraws what came before it, if it does. */
function withdrawnSince(file: string, { type, payload }: Line, offset: number): string | undefined {
  // Older versions go on in the same file.
  if (payload.type === "thread_rolled_back")
    return searchTail(file, (lines) => promptTimes(lines).at(-(payload.num_turns || Infinity)), offset);
  if (type !== "session_meta" || offset > 0 || !basename(file).includes(`${payload.id}_`)) return undefined;

  // A rewind begins a file with a second id in its name, and says how much of an earlier file still counts.
  const { thread_id: base = payload.id, end_byte_offset: kept = 0 } = payload.history_base ?? {};
  const sessions = resolve(file, "../../../..");
  const isDated = basename(sessions) === "sessions";
  const folder = isDated ? sessions : resolve(file, "..");
  const name = readdirSync(folder, { recursive: isDated, encoding: "utf8" }).find((each) =>
    each.endsWith(`${base}.jsonl`),
  );
  return name && firstLine(join(folder, name), (line: Line) => line.timestamp, kept)?.timestamp;
}

/** When each prompt came that has not been rolled back. */
function promptTimes(lines: string[]): (string | undefined)[] {
  const times: (string | undefined)[] = [];
  for (const line of linesWith<Line>(lines, '"user_message"', '"UserMessage"', '"thread_rolled_back"')) {
    if (promptIn(line) !== undefined) times.push(line.timestamp);
    else times.length = Math.max(0, times.length - (line.payload.num_turns ?? 0));
  }
  return times;
}
