import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { TranscriptFormat } from "../../events/transcript.js";
import { isRecord } from "../../schema/fields.js";
import { linesWith, searchTail } from "../hooks/file-tail.js";
import { typedByUser } from "../hooks/injected-text.js";
import { readEvents, said, searchHead, textOf, type Untimed } from "../hooks/json-lines.js";
import { textAt, valueAt } from "../hooks/tool-table.js";
import { type Call, callReader } from "./commands.js";
import { INJECTIONS, PLAN_APPROVAL } from "./injections.js";
import { userSettingsFolder } from "./paths.js";
import { planApproved, planIn, toolCall } from "./tools.js";
import { resultOfItem } from "./transcript.js";

interface Item {
  id: string;
  type?: string;
  content?: unknown;
  command?: string[];
  cwd?: string;
  exit_code?: number;
  aggregated_output?: string;
  status?: string;
  changes?: object;
}

interface Line {
  type?: string;
  timestamp?: string;
  payload: {
    type?: string;
    id?: string;
    cwd?: string;
    source?: unknown;
    git?: { branch?: string };
    role?: string;
    content?: unknown;
    message?: string;
    error?: { message?: string };
    num_turns?: number;
    item?: Item;
    started_at_ms?: number;
    name?: string;
    call_id?: string;
    arguments?: string;
    input?: string;
    output?: unknown;
    success?: boolean;
    stdout?: string;
    changes?: object;
  };
}

export const codexTranscripts: TranscriptFormat = {
  read(file, from, withHooked = false) {
    const hookedIn = hookedReader();
    let branch: string | undefined;
    return readEvents<Line>(file, from, (line, offset) => {
      branch = line.payload.git?.branch ?? branch;
      const events = [...(withHooked ? hookedIn(line) : []), ...unhookedIn(line, file, offset)];
      return events.map((event) => ({ ...event, branch }));
    });
  },

  head: (file) =>
    searchHead(file, ({ type, payload }: Partial<Line>) => ({
      // A subagent's source is an object that names its parent.
      head:
        type === "session_meta" && payload?.id && !isRecord(payload.source)
          ? { session: payload.id, cwd: payload.cwd }
          : undefined,
    }))?.head,

  find(_project, env) {
    // Codex files its sessions by date, so only their heads tell the project.
    return ["sessions", "archived_sessions"]
      .map((name) => join(userSettingsFolder(env), name))
      .filter(existsSync)
      .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
      .filter((file) => file.endsWith(".jsonl"));
  },
};

function unhookedIn({ type, payload }: Line, file: string, offset: number): Untimed[] {
  // What the provider compacts is encrypted, and has no message. Otherwise a line for the model precedes the summary.
  if (type === "compacted") return said("summarized", payload.message?.replace(/^Another language model .*\n/, ""));
  switch (payload.type) {
    case "message": {
      const text = textOf(payload.content);
      if (payload.role === "assistant") return said("model_replied", text);
      const notice = /^<subagent_notification>(.*)<\/subagent_notification>/s.exec(text)?.[1];
      return said("subagent_reported", textAt(valueAt(notice, "status"), "completed"));
    }
    case "task_complete":
      return payload.error ? [{ type: "turn_aborted", error: payload.error.message ?? "" }] : [];
    case "turn_aborted":
      return [{ type: "turn_aborted" }];
    case "thread_rolled_back": {
      const since = searchTail(file, (lines) => promptTimes(lines).at(-(payload.num_turns || Infinity)), offset);
      return since ? [{ type: "rewound", since }] : [];
    }
    default:
      return [];
  }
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

function promptIn({ payload: { type, message, item } }: Line): string | undefined {
  if (type === "user_message") return message;
  return type === "item_completed" && item?.type === "UserMessage" ? textOf(item.content) : undefined;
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
      const { cwd: folder = cwd, ...result } = resultOfItem(line.payload);
      const tool = toolCall("Bash", { command: item.command?.at(-1) }, { id: item.id, cwd: folder });
      return [{ type: "tool_finished", tool, ...result, output: item.aggregated_output, isHooked: true }];
    }
    const isPatched =
      type === "patch_apply_end" ? payload.success : item?.type === "FileChange" && item.status === "completed";
    if (isPatched) {
      const changes = item?.changes ?? payload.changes;
      const paths = changes ? Object.keys(changes) : (payload.stdout?.match(/(?<=^[AMD] ).+/gm) ?? []);
      const files = paths.length > 1 ? { paths } : { path: paths[0] };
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
