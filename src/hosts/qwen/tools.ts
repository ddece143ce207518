import { resolve } from "node:path";
import type { Environment } from "../../config/locale.js";
import type { Dialect, ToolCall } from "../../events/agent-event.js";
import { dialectOf } from "../../shell/dialect.js";
import { nativeTodos, outcomeOfExit, type ToolResult, userAnswers } from "../hooks/tool-result.js";
import { completeCall, kindIn, type ToolTable, textAt, valueAt, withoutOwnPrefix } from "../hooks/tool-table.js";

/** A subagent's calls pass through the hooks themselves, and a call through `tool_call` has the name of its target. */
const TOOLS: ToolTable = {
  read:
    "read_file zoom_image display_image grep_search glob list_directory lsp web_fetch web_search read_mcp_resource " +
    "agent",
  edit: "write_file edit notebook_edit",
  shell: "run_shell_command monitor",
  write: "exec workflow enter_worktree exit_worktree cron_create cron_delete create_sub_session artifact image_gen",
  meta:
    "todo_write enter_plan_mode exit_plan_mode ask_user_question skill tool_search list_agents send_message task_stop " +
    "task_create task_update task_list cron_list loop_wakeup structured_output report_findings get_goal update_goal " +
    "propose_goal",
};

/** What the host puts after a command's output. A command that was cancelled, or runs in the background, has none. */
const CLOSING = /\nError: .*\nExit Code: (.*)\nSignal: .*\nProcess Group PGID: .*/g;

/** On Windows the host runs Git Bash if it was started in that, and else the shell that `ComSpec` names. */
export function shellDialect(env: Environment, platform = process.platform): Dialect {
  if (platform !== "win32" || /^(MINGW|MSYS)/.test(env.MSYSTEM ?? "") || /msys|cygwin/.test(env.TERM ?? ""))
    return "bash";
  return dialectOf(env.ComSpec) === "powershell" ? "powershell" : "cmd";
}

export function toolCall(payload: Record<string, unknown>, env: Environment): ToolCall {
  const name = String(payload.tool_name);
  const { tool_input: input = {} } = payload;
  return completeCall({
    // The host has a `task_list` of its own, for teams of agents.
    name: name === "task_list" ? "team_task_list" : withoutOwnPrefix(name),
    id: textAt(payload, "tool_use_id"),
    // An isolated agent gets a git worktree.
    kind: name === "agent" && valueAt(input, "isolation") ? "write" : kindIn(TOOLS, name),
    dialect: shellDialect(env),
    path: textAt(input, "file_path", "notebook_path", "path"),
    cwd: resolve(textAt(payload, "cwd") ?? ".", textAt(input, "directory") ?? "."),
    input,
  });
}

export function toolResult(tool: ToolCall, payload: Record<string, unknown>): ToolResult {
  const { tool_response: response } = payload;
  if (payload.is_interrupt) return { outcome: "unknown" };
  if (tool.kind === "shell") {
    const text = textAt(payload, "error") ?? textAt(response, "llmContent") ?? "";
    return { ...commandResult(text), started_at: startTime(payload) };
  }
  if (payload.hook_event_name === "PostToolUseFailure") return { outcome: "failure" };

  const shown = valueAt(response, "returnDisplay");
  const result: ToolResult = { outcome: "success" };
  if (tool.name === "todo_write") result.todos = nativeTodos(valueAt(tool.input, "todos"), "content");
  if (tool.name === "ask_user_question")
    result.answers = userAnswers({ questions: valueAt(shown, "answers") }, ({ answer }) => answer);
  if (tool.name === "exit_plan_mode" && textAt(shown, "message") === "User approved.")
    result.plan = textAt(shown, "plan");
  return result;
}

/** The host calls some exits other than 0 a success, such as grep's for no match, so only the code counts. */
function commandResult(text: string): ToolResult {
  const closing = [...text.matchAll(CLOSING)].at(-1);
  if (!closing) return { outcome: "unknown", output: text };
  const output = text.slice(0, closing.index).replace(/^Command: .*?\nDirectory: [^\n]*\nOutput: (\(empty\))?/s, "");
  return { outcome: outcomeOfExit(closing[1]), output };
}

function startTime({ timestamp, duration_ms }: Record<string, unknown>): string | undefined {
  const start = Date.parse(String(timestamp)) - Number(duration_ms);
  return Number.isFinite(start) ? new Date(start).toISOString() : undefined;
}
