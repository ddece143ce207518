import { join, resolve } from "node:path";
import type { EventOf, ToolCall } from "../../events/agent-event.js";
import { isRecord } from "../../schema/fields.js";
import { isToolName } from "../../tools/rules/tool-names.js";
import { SERVER_NAME } from "../hooks/adapter.js";
import { untagged } from "../hooks/caller-tag.js";
import { kindIn, patchedFiles, type ToolTable, textAt } from "../hooks/tool-table.js";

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
  const bare = name.replace(`${SERVER_NAME}-`, "");
  const cwd = textAt(payload, "cwd");
  const patch = name !== "Edit" ? undefined : typeof input === "string" ? input : textAt(input, "input", "patch");
  const { path, paths } = patch ? patchedFiles(patch) : { path: textAt(input, "path"), paths: undefined };

  let kind = kindIn(TOOLS, name);
  if (kind === "edit" && path && session && resolve(cwd ?? ".", path) === join(session, "plan.md")) kind = "meta";
  return {
    name: isToolName(bare) ? bare : name,
    kind,
    command: kind === "shell" ? textAt(input, "command") : undefined,
    // On Windows the host has a PowerShell tool, which a payload also calls `Bash`.
    dialect: kind === "shell" && process.platform === "win32" ? "powershell" : undefined,
    path,
    paths,
    cwd,
    input: isRecord(input) ? untagged(input) : input,
  };
}

type Result = Pick<EventOf<"tool_finished">, "outcome" | "output">;

/** The host calls a command a success whatever its exit code. */
export function toolResult(tool: ToolCall, payload: Record<string, unknown>): Result {
  if (payload.hook_event_name === "PostToolUseFailure") return { outcome: "failure" };
  if (tool.kind !== "shell") return { outcome: "success" };
  return commandResult(textAt(payload.tool_result, "text_result_for_llm") ?? "");
}

export function commandResult(text: string): Result {
  const code = CLOSING.exec(text)?.[1];
  return { outcome: !code ? "unknown" : code === "0" ? "success" : "failure", output: text.replace(CLOSING, "") };
}
