import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Dialect, ToolCall } from "../../events/agent-event.js";
import { isOnPath } from "../../process/on-path.js";
import { isRecord } from "../../schema/fields.js";
import { dialectOf } from "../../shell/dialect.js";
import { nativeTodos, outcomeOfExit, type ToolResult, userAnswers } from "../hooks/tool-result.js";
import {
  completeCall,
  kindIn,
  patchedFiles,
  type ToolTable,
  textAt,
  valueAt,
  withoutServerName,
} from "../hooks/tool-table.js";

/** A subagent's calls pass through the hooks themselves. `invalid` stands for a call of a tool that does not exist. */
const TOOLS: ToolTable = {
  read: "read glob grep list lsp webfetch websearch codesearch task list_mcp_resources list_mcp_resource_templates read_mcp_resource",
  edit: "write edit multiedit apply_patch",
  shell: "bash",
  meta: "todowrite todoread question skill plan_enter plan_exit invalid StructuredOutput",
};

const PLAN_FILE = /[/\\]\.?opencode[/\\]plans[/\\][^/\\]+\.md$/;

/** The `bash` tool runs the shell in OpenCode's config, else the one in `SHELL`, else the system's own. */
export function shellDialect(configured?: string, env = process.env, platform = process.platform): Dialect {
  const shell = configured || env.SHELL || "";
  const usual = platform === "win32" ? "powershell" : "bash";
  const dialect = dialectOf(shell) ?? usual;
  // On Windows, OpenCode finds the bash that comes with git wherever that is.
  return dialect === usual || /(^|\/)bash$/.test(shell) || isOnPath(shell, env) ? dialect : usual;
}

/** `shell` is the setting of that name in OpenCode's config. */
export function toolCall(given: string, id: string, args: unknown, directory: string, shell?: string): ToolCall {
  const cwd = resolve(directory, textAt(args, "workdir") ?? ".");
  const { path = textAt(args, "filePath", "path"), paths } = patchedFiles(textAt(args, "patchText"));
  const [name, kind] = [withoutServerName(given, "_"), kindIn(TOOLS, given)];
  const isPlanFile = path !== undefined && PLAN_FILE.test(resolve(cwd, path));
  return completeCall({ name, id, kind, dialect: shellDialect(shell), path, paths, cwd, input: args }, isPlanFile);
}

/** The file of OpenCode's own plan mode, if the call writes it. */
export function planFileOf({ kind, path, cwd = "." }: ToolCall): string | undefined {
  return kind === "meta" && path && PLAN_FILE.test(resolve(cwd, path)) ? resolve(cwd, path) : undefined;
}

/** For a call that did not throw, as `plan_exit` does if the user declines. A command that timed out has no exit code. */
export function toolResult(
  tool: ToolCall,
  { metadata, output }: { metadata?: unknown; output?: string },
  planFile?: string,
): ToolResult {
  const { exit, todos, answers } = isRecord(metadata) ? metadata : {};
  if (tool.kind === "shell") return { outcome: outcomeOfExit(exit), output };
  const result: ToolResult = { outcome: "success" };
  if (tool.name === "todowrite") result.todos = nativeTodos(todos, "content");
  if (tool.name === "question") result.answers = userAnswers(tool.input, (_, index) => valueAt(answers, index));
  if (tool.name === "plan_exit" && planFile && existsSync(planFile)) result.plan = readFileSync(planFile, "utf8");
  return result;
}
