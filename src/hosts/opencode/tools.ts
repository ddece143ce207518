import { resolve } from "node:path";
import { isRecord } from "../../core/arguments/fields.js";
import type { EventOf, ToolCall } from "../../core/events.js";
import { isToolName } from "../../core/tools.js";
import { untagged } from "../caller-tag.js";
import { SERVER_NAME } from "../host.js";
import { kindIn, nativeTodos, patchedFile, type ToolTable, textAt } from "../tool-table.js";

/** A subagent's calls pass through the hooks themselves. `invalid` stands for a call of a tool that does not exist. */
const TOOLS: ToolTable = {
  read: "read glob grep list lsp webfetch websearch codesearch task",
  edit: "write edit multiedit apply_patch",
  shell: "bash",
  meta: "todowrite todoread question skill plan_enter plan_exit invalid",
};

const PLAN_FILE = /[/\\]\.?opencode[/\\]plans[/\\][^/\\]+\.md$/;

export function toolCall(given: string, id: string, args: unknown, directory: string): ToolCall {
  const bare = given.replace(`${SERVER_NAME}_`, "");
  const kind = kindIn(TOOLS, given);
  const cwd = resolve(directory, textAt(args, "workdir") ?? ".");
  const path = textAt(args, "filePath", "path") ?? patchedFile(textAt(args, "patchText"));
  return {
    name: isToolName(bare) ? bare : given,
    id,
    kind: kind === "edit" && path && PLAN_FILE.test(resolve(cwd, path)) ? "meta" : kind,
    command: kind === "shell" ? textAt(args, "command") : undefined,
    path,
    cwd,
    input: isRecord(args) ? untagged(args) : args,
  };
}

/** For a call that did not throw. A command that timed out has no exit code. */
export function toolResult(tool: ToolCall, metadata: unknown): Pick<EventOf<"tool_finished">, "outcome" | "todos"> {
  const { exit, todos } = isRecord(metadata) ? metadata : {};
  if (tool.kind === "shell")
    return { outcome: exit === 0 ? "success" : typeof exit === "number" ? "failure" : "unknown" };
  return { outcome: "success", todos: tool.name === "todowrite" ? nativeTodos(todos, "content") : undefined };
}
