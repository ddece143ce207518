import { anything, boolean, type Field, integer, rawText, readFields, type Values } from "../../schema/fields.js";
import { valueAt } from "../hooks/tool-table.js";

const json: Field<unknown> = {
  schema: anything.schema,
  read: (value): unknown => (typeof value === "string" ? JSON.parse(value) : value),
};

// All that is read of a hook's payload, by path. A tool's response can be megabytes, so only parts of it are named.

const CALLER = { hook_event_name: rawText, session_id: rawText, agent_id: rawText };
const START = { source: rawText };
const TRANSCRIPT = { transcript_path: rawText };
const USAGE = { ...TRANSCRIPT, "context_window.context_window_size": integer() };
const CALL = { tool_name: rawText, tool_use_id: rawText, tool_input: json, cwd: rawText };
const PROMPT = { prompt: rawText };
const FAILURE = { is_interrupt: boolean, error: anything };
const RESPONSE = {
  "tool_response.interrupted": anything,
  "tool_response.exitMeaning": anything,
  "tool_response.returnCodeInterpretation": anything,
  "tool_response.backgroundTaskId": anything,
  "tool_response.isAsync": anything,
  "tool_response.success": anything,
  "tool_response.plan": anything,
  "tool_response.task.id": anything,
  "tool_response.stdout": anything,
  "tool_response.stderr": anything,
  "tool_response.answers": anything,
};
const MODE = { permission_mode: rawText };
const STOP = { last_assistant_message: rawText, ...MODE, background_tasks: json, session_crons: json };

const END = { reason: rawText };

const FIELDS = { ...CALLER, ...END, ...START, ...PROMPT, ...USAGE, ...CALL, ...FAILURE, ...RESPONSE, ...STOP };
const BY_EVENT: Record<string, object> = {
  SessionStart: { ...START, ...TRANSCRIPT },
  UserPromptSubmit: { ...PROMPT, ...TRANSCRIPT },
  PermissionRequest: { ...CALL, ...TRANSCRIPT, ...MODE },
  PreToolUse: { ...CALL, ...TRANSCRIPT },
  PostToolBatch: TRANSCRIPT,
  PostToolUse: { ...CALL, ...RESPONSE, ...USAGE },
  PostToolUseFailure: { ...CALL, ...FAILURE, ...USAGE },
  Stop: { ...STOP, ...USAGE },
};

export type Payload = Values<typeof FIELDS>;

/** What an `mcp_tool` hook has to send for `event`. Every value then arrives as a string. */
export function pathsOf(event: string): string[] {
  return Object.keys({ ...CALLER, ...BY_EVENT[event] });
}

/** Reads a payload as a process gets it, or as the template flattens it. */
export function readPayload(given: Record<string, unknown>): Payload {
  const at = (path: string): unknown => given[path] ?? valueAt(given, ...path.split("."));
  return readFields(FIELDS, Object.fromEntries(Object.keys(FIELDS).map((path) => [path, at(path)]))).values;
}
