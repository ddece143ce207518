import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Environment } from "../../config/locale.js";
import type { ToolCall } from "../../events/agent-event.js";
import { isInside } from "../../files/paths.js";
import { isRecord } from "../../schema/fields.js";
import { nativeTodos, type ToolResult, userAnswers } from "../hooks/tool-result.js";
import { completeCall, kindIn, type ToolTable, textAt, valueAt, withoutOwnPrefix } from "../hooks/tool-table.js";

/** A subagent's calls pass through the hooks themselves. */
const TOOLS: ToolTable = {
  read:
    "read_file read_many_files list_directory glob grep_search web_fetch google_web_search get_internal_docs " +
    "list_mcp_resources read_mcp_resource list_background_processes read_background_output invoke_agent",
  edit: "write_file replace",
  shell: "run_shell_command",
  meta:
    "write_todos enter_plan_mode exit_plan_mode ask_user activate_skill update_topic complete_task " +
    "tracker_create_task tracker_update_task tracker_get_task tracker_list_tasks tracker_add_dependency tracker_visualize",
};

/** What follows a command's output. An exit code is there only if it is not 0. */
const FAILED = /\n(Exit Code|Signal): .*(\nBackground PIDs: .*)?(\nProcess Group PGID: \d+)?(\n<\/\w+>)?\s*$/;
const FINISHED = /\nProcess Group PGID: \d+(\n<\/\w+>)?\s*$/;

export function toolCall(payload: Record<string, unknown>, env: Environment, platform = process.platform): ToolCall {
  const { tool_input: input = {} } = payload;
  const given = String(payload.tool_name);
  const cwd = resolve(textAt(payload, "cwd") ?? ".", textAt(input, "dir_path") ?? ".");
  const path = textAt(input, "file_path", "path");
  // In the host's `mcp_server_tool`, nothing shows where the server's name ends.
  const [server, own] = [textAt(payload.mcp_context, "server_name"), textAt(payload.mcp_context, "tool_name")];
  const name = own ? withoutOwnPrefix(`mcp__${server}__${own}`) : given;
  // The host has no setting for this: it runs PowerShell on Windows, and bash everywhere else.
  const dialect = platform === "win32" ? "powershell" : undefined;
  const isPlanFile = Boolean(path && env.GEMINI_PLANS_DIR && isInside(resolve(cwd, path), env.GEMINI_PLANS_DIR));
  return completeCall({ name, kind: kindIn(TOOLS, given), dialect, path, cwd, input }, isPlanFile);
}

export function toolResult({ name, kind, input }: ToolCall, response: unknown, env: Environment = {}): ToolResult {
  const [forModel = "", forUser = ""] = [textAt(response, "llmContent"), textAt(response, "returnDisplay")];
  const failed = isRecord(response) && response.error;
  if (kind === "shell") return { ...commandResult(forModel), ...(Boolean(failed) && { outcome: "failure" }) };
  if (failed) return { outcome: "failure" };

  const result: ToolResult = { outcome: "success" };
  if (name === "write_todos") result.todos = nativeTodos(valueAt(input, "todos"), "description");
  if (name === "ask_user") result.answers = userAnswers(input, (_, index) => valueAt(forModel, "answers", index));
  if (name === "exit_plan_mode") result.plan = approvedPlan(forUser, env);
  return result;
}

/** The host puts a frame around the output. A command that was cancelled, or moved to the background, has no closing line. */
function commandResult(text: string): ToolResult {
  const [start, end] = [text.slice(0, -1000), text.slice(-1000)];
  const output = (start + end.replace(FAILED, "").replace(FINISHED, "")).replace(/^(<\w+>\n)?Output: (\(empty\))?/, "");
  return { outcome: FAILED.test(end) ? "failure" : FINISHED.test(end) ? "success" : "unknown", output };
}

/** The result names the plan's file only if the user has approved it. */
function approvedPlan(shown: string, { GEMINI_PLANS_DIR: folder }: Environment): string | undefined {
  const file = /^Plan approved: (.+)/.exec(shown)?.[1];
  return file && folder && isInside(file, folder) && existsSync(file) ? readFileSync(file, "utf8") : undefined;
}
