import type { Decision, EventOf } from "../events/agent-event.js";
import { kindOf } from "../plan-mode/rules/tool-policy.js";
import { dispatch } from "../session/dispatch.js";
import { logActivity } from "../session/log.js";
import {
  contextWarning,
  markFileSeen,
  markTaskWritten,
  modeNotice,
  savePendingPlan,
  taskNotice,
} from "../session/notices.js";
import { callText } from "../session/rules/activity.js";
import { readableTask } from "../task/catch-up.js";
import { mayChange } from "../task/ownership.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { joinLines } from "../text/lines.js";
import { isToolName } from "../tools/rules/api.js";
import type { Context } from "../workspace/context.js";
import { taskFileAt } from "./paths.js";

type Finished = EventOf<"tool_finished">;

export async function toolFinished(context: Context, given: Finished): Promise<Decision> {
  const { caller, session } = context;
  const tool = { ...given.tool, kind: isToolName(given.tool.name) ? "meta" : kindOf(given.tool) };
  const event: Finished = { ...given, tool };
  if (tool.id !== undefined && session.state.handledCalls?.includes(tool.id)) return {};
  await logActivity(context, {
    action: "tool",
    tool: tool.name,
    outcome: event.outcome,
    detail: callText(tool),
  });
  await dispatch(context, { type: "tool_result_seen" });

  const task = await readableTask(context);
  // A subagent's results go to the subagent, so its parent's notices have to wait.
  const isMainAgent = !caller.subagent;
  if (isMainAgent && task && tool.kind === "edit" && tool.path)
    await markFileSeen(context, task, taskFileAt(context, tool, tool.path));
  const notices = isMainAgent && joinLines(await modeNotice(context), await taskNotice(context, task));

  const line =
    event.todos || event.plan?.trim()
      ? await applyHostTodosAndPlan(context, task, event)
      : await applyOrdinaryCall(context, task, event);
  const text = joinLines(
    notices,
    line,
    isMainAgent && (await contextWarning(context, line ? await readableTask(context) : task)),
  );
  return text ? { context: text } : {};
}

/** For the host's own todo list and plan. */
async function applyHostTodosAndPlan(
  context: Context,
  bound: Task | undefined,
  event: Finished,
): Promise<string | undefined> {
  const { caller } = context;
  if (caller.subagent || !caller.session || event.outcome !== "success") return undefined;
  if (event.plan) await dispatch(context, { type: "plan_approved", plan: event.plan });
  const mirrored = event.todos && (await (await import("./mirror.js")).mirror(context, bound, event.todos));
  const task = mirrored?.task ?? bound;
  await savePendingPlan(context, task);
  await markTaskWritten(context, task, mirrored?.list);
  if (task) await dispatch(context, { type: "call_handled", id: event.tool.id });
  return mirrored?.notice;
}

async function applyOrdinaryCall(
  context: Context,
  task: Task | undefined,
  event: Finished,
): Promise<string | undefined> {
  const { kind } = event.tool;
  if (kind === "meta" || (kind === "read" && context.config.auto_advance !== "any_tool")) return undefined;
  const open = task && isOpen(task) && mayChange(context, task) ? task : undefined;
  if (open) await dispatch(context, { type: "call_handled", id: event.tool.id });
  // This brings in the shell parser, which a hook process should load only when it must.
  return (await import("../proof/evidence.js")).recordEvidence(context, open, event);
}
