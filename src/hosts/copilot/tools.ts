import { join, resolve } from "node:path";
import type { ToolCall } from "../../events/agent-event.js";
import { outcomeOfExit, type ToolResult } from "../hooks/tool-result.js";
import { completeCall, kindIn, patchedFiles, type ToolTable, textAt, withoutServerName } from "../hooks/tool-table.js";

/**
 * A payload has Claude Code's name for a tool, if there is one. A subagent's calls pass through the hooks themselves,
 * and `sql` reaches only the session's own database.
 */
const TOOLS: ToolTable = {
  read:
    "Read Grep Glob WebFetch WebSearch Agent lsp fetch_copilot_cli_documentation session_store_sql " +
    "read_bash list_bash read_powershell list_powershell",
  edit: "Write Edit",
  shell: "Bash",
  meta:
    "AskUserQuestion TodoWrite sql skill task_complete exit_plan_mode stop_bash stop_powershell " +
    "read_agent list_agents write_agent read_inbox",
};

/** What follows the output of a command that has ended. */
const CLOSING = /\n?<shellId: \S+ completed with exit code (-?\d+)>\s*$/;

/** `session` is the folder in which the host's own plan mode keeps its plan. */
export function toolCall(payload: Record<string, unknown>, session: string | undefined): ToolCall {
  const { tool_input: input } = payload;
  const name = String(payload.tool_name);
  const cwd = textAt(payload, "cwd");
  const patch = name !== "Edit" ? undefined : typeof input === "string" ? input : textAt(input, "input", "patch");
  const { path, paths } = patch ? patchedFiles(patch) : { path: textAt(input, "path"), paths: undefined };
  // On Windows the host has a PowerShell tool, which a payload also calls `Bash`.
  const dialect = process.platform === "win32" ? "powershell" : undefined;
  return completeCall(
    { name: withoutServerName(name, "-"), kind: kindIn(TOOLS, name), dialect, path, paths, cwd, input },
    Boolean(path && session && resolve(cwd ?? ".", path) === join(session, "plan.md")),
  );
}

/** The host calls a command a success whatever its exit code. */
export function toolResult(tool: ToolCall, payload: Record<string, unknown>): ToolResult {
  if (payload.hook_event_name === "PostToolUseFailure") return { outcome: "failure" };
  if (tool.kind !== "shell") return { outcome: "success" };
  return commandResult(textAt(payload.tool_result, "text_result_for_llm") ?? "");
}

export function commandResult(text: string): ToolResult {
  return { outcome: outcomeOfExit(CLOSING.exec(text)?.[1]), output: text.replace(CLOSING, "") };
}
