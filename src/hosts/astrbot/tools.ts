import type { Outcome, ToolCall, ToolKind } from "../../events/agent-event.js";
import { outcomeOf } from "../../events/outcome.js";
import { jsonIn } from "../../schema/json.js";
import { textAt, valueAt } from "../hooks/tool-table.js";

/** A tool as the plugin describes it. */
export type OfferedTool = Pick<ToolCall, "name" | "description" | "read_only_hint">;

export interface ReportedResult {
  text: string;
  is_error: boolean;
}

/** AstrBot's own tools, where the verbs in the name would mislead or say too little. */
const KINDS: [ToolKind, RegExp][] = [
  ["shell", /^astrbot_execute_shell$/],
  ["edit", /^astrbot_file_(write|edit)_tool$/],
  ["write", /^(transfer_to_.*|future_task|astrbot_(shell_session|execute_\w+|download_file|evaluate_\w+))$/],
  ["read", /^(astrbot_(file_read_tool|grep_tool|cua_screenshot)|web_search_\w+|\w+_(extract|fetch)_web_page)$/],
];

const HIDES_EXIT_CODE = /^astrbot_(execute_i?python|shell_session)$/;

function kindOf(name: string): ToolKind | undefined {
  return KINDS.find(([, names]) => names.test(name))?.[0];
}

/** AstrBot cannot refuse one call, so to Plan mode its shell is a write tool as a whole. */
export function offeredTool(tool: OfferedTool): ToolCall {
  const kind = kindOf(tool.name);
  return { ...tool, kind: kind === "shell" ? "write" : kind };
}

export function toolCall(tool: OfferedTool, input: unknown, cwd: string): ToolCall {
  const kind = kindOf(tool.name);
  const command = kind === "shell" ? textAt(input, "command") : undefined;
  return { ...tool, kind, command, path: textAt(input, "path"), cwd, input };
}

/**
 * AstrBot's tools report a failure as ordinary text. Only how the text begins is looked at, or its fields if it is
 * JSON, since "0 failed" further on is none.
 */
export function toolOutcome(tool: ToolCall, result: ReportedResult | undefined): Outcome {
  if (!result) return "unknown"; // The tool answered the user itself.
  const text = result.text.trimStart();
  if (
    result.is_error ||
    /^(error|failed|failure|traceback|exception)\b|^(错误|出错|\p{Script=Han}{0,8}失败)/iu.test(text)
  )
    return "failure";

  const exitCode = tool.kind === "shell" && /^Command completed with exit code (-?\d+)/.exec(text)?.[1];
  const fields = exitCode ? { exit_code: Number(exitCode) } : jsonIn(text);
  const goesOn =
    text.startsWith("Background task ") ||
    valueAt(fields, "status") === "running" ||
    valueAt(tool.input, "background") === true;
  return goesOn || HIDES_EXIT_CODE.test(tool.name) ? "unknown" : outcomeOf(tool, fields);
}
