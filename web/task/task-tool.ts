import type { ToolArguments } from "../../src/tools/rules/api.js";
import type { Action } from "../client/use-action.js";

/** A call of the agent's own `task_list` tool. */
export function taskTool(args: ToolArguments["task_list"]): Action {
  return (client) => client.post("tools/task_list", args);
}
