import { homedir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import type { Environment } from "../../config/locale.js";
import type { ToolCall } from "../../events/agent-event.js";
import { isInside } from "../../files/paths.js";
import { isRecord, rawText, readFields, required } from "../../schema/fields.js";
import { statusField } from "../../task/rules/todo-schema.js";
import { joinLines } from "../../text/lines.js";
import { nativeTodos, type ToolResult, userAnswers } from "../hooks/tool-result.js";
import { completeCall, kindIn, type ToolTable, textAt, valueAt, withoutOwnPrefix } from "../hooks/tool-table.js";
import type { Payload } from "./payload.js";

/** `Agent` and `Skill` count as reading because the calls that they lead to pass through the hooks themselves. */
const TOOLS: ToolTable = {
  read:
    "Read Glob Grep LS LSP NotebookRead WebFetch WebSearch Agent Task ListMcpResourcesTool ReadMcpResourceTool " +
    "ReadMcpResourceDirTool",
  edit: "Write Edit MultiEdit NotebookEdit",
  shell: "Bash Monitor PowerShell",
  write: "Workflow EnterWorktree ExitWorktree CronCreate CronDelete RemoteTrigger Artifact",
  meta:
    "TodoWrite TaskCreate TaskUpdate TaskGet TaskList EnterPlanMode ExitPlanMode AskUserQuestion ToolSearch Skill " +
    "TaskOutput TaskStop BashOutput KillShell ListAgents SendMessage ReportFindings ScheduleWakeup CronList StructuredOutput " +
    "SendUserMessage SendUserFile PushNotification ReadNotifications WaitForMcpServers RefreshMcpTools SubagentHandback " +
    "EndConversation ProposeGoal SetGoal ShowOnboardingRolePicker OfferChromeSetup SuggestConnectors",
};

export function toolCall(payload: Payload, env: Environment): ToolCall {
  const name = required(payload.tool_name, "tool_name");
  const { tool_use_id: id, tool_input: input = {}, cwd } = payload;
  const path = textAt(input, "file_path", "notebook_path", "path", "relative_path");
  // An isolated agent gets a git worktree.
  const kind = name === "Agent" && valueAt(input, "isolation") ? "write" : kindIn(TOOLS, name);
  // On Windows the Bash tool is Git Bash.
  const dialect = name === "PowerShell" ? "powershell" : undefined;
  return completeCall({ name: withoutOwnPrefix(name), id, kind, dialect, path, cwd, input }, isPlanFile(path, env));
}

export function toolResult(payload: Payload): ToolResult {
  // A command that fails has no response. Its output is in the error, below the exit code.
  const parts = ["error", "tool_response.stdout", "tool_response.stderr"].map((path) => textAt(payload, path));
  const output = joinLines(...parts).replace(/^Exit code \d+\n/, "");
  const isTrue = (value: unknown): boolean => String(value) === "true";
  const input = isRecord(payload.tool_input) ? payload.tool_input : {};
  const unfinished =
    payload.is_interrupt ||
    isTrue(payload["tool_response.interrupted"]) ||
    isTrue(payload["tool_response.isAsync"]) ||
    payload["tool_response.backgroundTaskId"] ||
    input.run_in_background === true ||
    payload.tool_name === "Monitor";
  if (unfinished) return { outcome: "unknown", output };

  // The host reports some non-zero exits, such as grep's for no match, as a success with an explanation.
  const explained = payload["tool_response.exitMeaning"] ?? payload["tool_response.returnCodeInterpretation"];
  const failed =
    payload.hook_event_name === "PostToolUseFailure" ||
    explained ||
    String(payload["tool_response.success"]) === "false";
  return failed ? { outcome: "failure", output } : { outcome: "success", output, ...bookkeeping(payload, input) };
}

function bookkeeping(payload: Payload, input: Record<string, unknown>): Omit<ToolResult, "outcome"> {
  const { subject, description, status, taskId } = readFields(
    { subject: rawText, description: rawText, status: statusField, taskId: rawText },
    payload.tool_name?.startsWith("Task") ? input : {},
  ).values;
  switch (payload.tool_name) {
    case "TodoWrite":
      return { todos: nativeTodos(input.todos, "content") };
    case "TaskCreate": {
      const id = String(required(payload["tool_response.task.id"], "task.id"));
      return { todos: { id, content: subject, description, created: true } };
    }
    case "TaskUpdate":
      return { todos: { id: required(taskId, "taskId"), content: subject, description, status } };
    case "ExitPlanMode":
      return { plan: String(payload["tool_response.plan"] ?? input.plan ?? "") };
    case "AskUserQuestion": {
      const answers = valueAt(payload["tool_response.answers"] ?? input.answers);
      return { answers: userAnswers(input, ({ question }) => valueAt(answers, question)) };
    }
    default:
      return {};
  }
}

/** The host's own plan mode keeps its plan in a file under its settings folder. */
function isPlanFile(path: string | undefined, env: Environment): boolean {
  if (!path || extname(path) !== ".md") return false;
  const folder = dirname(resolve(path));
  const project = env.CLAUDE_PROJECT_DIR;
  const inProject = project && folder !== join(homedir(), ".claude", "plans") && isInside(folder, project);
  const moved = env.CLAUDE_CONFIG_DIR && folder === resolve(join(env.CLAUDE_CONFIG_DIR, "plans"));
  return Boolean(moved || (/[/\\]\.claude[/\\]plans$/.test(folder) && !inProject));
}
