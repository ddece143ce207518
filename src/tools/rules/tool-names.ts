import type { ToolName } from "./api.js";

export const TOOL_NAMES: readonly ToolName[] = ["task_list", "task_note", "task_archive"];

export function isToolName(name: string): name is ToolName {
  return TOOL_NAMES.some((each) => each === name);
}
