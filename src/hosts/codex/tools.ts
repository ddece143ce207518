import type { EventOf, ToolCall } from "../../events/agent-event.js";
import { isRecord } from "../../schema/fields.js";
import { nativeTodos, type ToolResult, userAnswers } from "../hooks/tool-result.js";
import {
  completeCall,
  kindIn,
  patchedFiles,
  type ToolTable,
  textAt,
  valueAt,
  withoutOwnPrefix,
} from "../hooks/tool-table.js";
import { defaultDialect } from "./shell.js";

/** A subagent's calls pass through the hooks themselves. */
const TOOLS: ToolTable = {
  read: "view_image web_search spawn_agent list_mcp_resources list_mcp_resource_templates read_mcp_resource",
  edit: "apply_patch",
  shell: "Bash",
  meta:
    "update_plan create_goal get_goal update_goal request_user_input tool_search send_input send_message " +
    "followup_task wait wait_agent list_agents resume_agent interrupt_agent close_agent request_user_input_async " +
    "send_message_to_user_async sleep curr_time get_context_remaining new_context environment_info " +
    "wait_for_environment list_agent_models list_available_plugins_to_install",
};
/** Hooks get these joined to the name with nothing in between. */
const NAMESPACE = /^(collaboration|multi_agent_v\d+|clock)/;

export function toolCall(name: string, input: unknown, place: Pick<ToolCall, "id" | "cwd">): ToolCall {
  const kind = kindIn(TOOLS, name.replace(NAMESPACE, ""));
  const files = kind === "edit" ? patchedFiles(textAt(input, "command")) : { path: textAt(input, "path", "file_path") };
  // Hooks know the tool as Bash whichever shell it runs.
  return completeCall({ ...place, name: withoutOwnPrefix(name), kind, dialect: defaultDialect(), ...files, input });
}

/** A hook gets a tool's response as the model does: as text. */
export function responseDetails({ name, kind, input }: ToolCall, response: unknown): Partial<ToolResult> {
  if (name === "update_plan" && isRecord(input)) return { todos: nativeTodos(input.plan, "step") };
  if (kind === "shell") return { output: typeof response === "string" ? response : undefined };
  if (name !== "request_user_input") return {};
  return { answers: userAnswers(input, ({ id }) => valueAt(response, "answers", id, "answers")) };
}

export function planApproved(plan: string): EventOf<"tool_finished"> {
  return { type: "tool_finished", tool: { name: "proposed_plan", kind: "meta" }, outcome: "success", plan };
}
