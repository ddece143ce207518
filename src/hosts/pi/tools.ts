import type { EventOf, ToolCall } from "../../events/agent-event.js";
import { joinLines } from "../../text/lines.js";
import { untagged } from "../hooks/caller-tag.js";
import { kindIn, type ToolTable, textAt, withoutOwnPrefix } from "../hooks/tool-table.js";
import type { Call, CallResult, Message } from "./api.js";

/** The calls that a `codemode` script makes pass through the handlers themselves. */
const TOOLS: ToolTable = {
  read: "read grep find ls list_mcp_resources list_mcp_resource_templates read_mcp_resource",
  edit: "write edit",
  shell: "bash powershell",
  meta: "tool_search codemode",
};

export function toolCall({ toolName, toolCallId, input }: Call, cwd: string): ToolCall {
  const kind = kindIn(TOOLS, toolName);
  return {
    name: withoutOwnPrefix(toolName),
    id: toolCallId,
    kind,
    command: kind === "shell" ? textAt(input, "command") : undefined,
    dialect: toolName === "powershell" ? "powershell" : undefined,
    // pi drops the `@` that models copy from a prompt.
    path: textAt(input, "path")?.replace(/^@/, ""),
    cwd,
    input: untagged(input),
  };
}

export function toolResult(tool: ToolCall, result: CallResult): Pick<EventOf<"tool_finished">, "outcome" | "output"> {
  if (tool.kind !== "shell") return { outcome: result.isError ? "failure" : "success" };
  const text = textOf(result.content);
  const output = text.replace(/\s*Command exited with code \d+$/, "");
  // A command that was aborted, or timed out, has no exit code.
  return { outcome: !result.isError ? "success" : output === text ? "unknown" : "failure", output };
}

export function textOf(content: Message["content"]): string {
  return typeof content === "string" ? content : joinLines(...(content ?? []).map(({ text }) => text));
}
