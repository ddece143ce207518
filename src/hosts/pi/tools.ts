import type { ToolCall } from "../../events/agent-event.js";
import type { ToolResult } from "../hooks/tool-result.js";
import { completeCall, kindIn, type ToolTable, textAt, textOf, withoutOwnPrefix } from "../hooks/tool-table.js";
import type { Call, CallResult } from "./api.js";

/** The calls that a `codemode` script makes pass through the handlers themselves. */
const TOOLS: ToolTable = {
  read: "read grep find ls list_mcp_resources list_mcp_resource_templates read_mcp_resource",
  edit: "write edit",
  shell: "bash powershell",
  meta: "tool_search codemode",
};

export function toolCall({ toolName, toolCallId, input }: Call, cwd: string): ToolCall {
  const [name, kind] = [withoutOwnPrefix(toolName), kindIn(TOOLS, toolName)];
  const dialect = toolName === "powershell" ? "powershell" : undefined;
  // pi drops the `@` that models copy from a prompt.
  const path = textAt(input, "path")?.replace(/^@/, "");
  return completeCall({ name, id: toolCallId, kind, dialect, path, cwd, input });
}

export function toolResult(tool: ToolCall, result: CallResult): ToolResult {
  if (tool.kind !== "shell") return { outcome: result.isError ? "failure" : "success" };
  const text = textOf(result.content);
  const output = text.replace(/\s*Command exited with code \d+$/, "");
  // A command that was aborted, or timed out, has no exit code.
  return { outcome: !result.isError ? "success" : output === text ? "unknown" : "failure", output };
}
