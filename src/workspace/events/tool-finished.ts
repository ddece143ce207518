import { previewCall } from "../../core/activity.js";
import type { Decision, EventOf } from "../../core/events.js";
import { clip, lines } from "../../core/excerpt.js";
import { LIMITS } from "../../core/limits.js";
import { kindOf } from "../../core/plan/tool-policy.js";
import { isOpen, type Task } from "../../core/task.js";
import { isToolName } from "../../core/tools.js";
import { logActivity } from "../activity-log.js";
import { saveWaitingPlan } from "../approved-plan.js";
import type { Context } from "../context.js";
import { readableTask } from "../faults.js";
import { contextNews, markOwnEdit, markTold, modeNews, taskNews } from "../news.js";
import { taskFileAt } from "./paths.js";

type Finished = EventOf<"tool_finished">;

const REMEMBERED_CALLS = 100;

export async function toolFinished(context: Context, given: Finished): Promise<Decision> {
  const { caller, memory } = context;
  const tool = { ...given.tool, kind: isToolName(given.tool.name) ? "meta" : kindOf(given.tool) };
  const event: Finished = { ...given, tool };
  if (tool.id !== undefined && memory.calls?.includes(tool.id)) return {};
  logActivity(context, {
    kind: "tool",
    tool: tool.name,
    outcome: event.outcome,
    detail: previewCall(tool),
  });
  memory.reportsResults = true;

  const task = await readableTask(context);
  // A subagent's results go to the subagent, so its parent's news has to wait.
  const listening = !caller.subagent;
  if (listening && task && tool.kind === "edit" && tool.path)
    await markOwnEdit(context, task, taskFileAt(context, tool, tool.path));
  const news = listening && lines(await modeNews(context), await taskNews(context, task));

  const line =
    event.todos || event.plan?.trim() ? await keepBooks(context, task, event) : await weigh(context, task, event);
  const text = lines(news, line, listening && (await contextNews(context, line ? await readableTask(context) : task)));
  return text ? { context: text } : {};
}

/** For the host's own todo list and plan. */
async function keepBooks(context: Context, bound: Task | undefined, event: Finished): Promise<undefined> {
  const { caller, session } = context;
  if (caller.subagent || !caller.session || event.outcome !== "success") return;
  if (event.plan) session.plan = clip(event.plan, LIMITS.noteWriteBytes / 4);
  const task = event.todos ? await (await import("./mirror.js")).mirror(context, bound, event.todos) : bound;
  await saveWaitingPlan(context, task);
  await markTold(context, task);
  if (task) rememberCall(context, event);
}

async function weigh(context: Context, task: Task | undefined, event: Finished): Promise<string | undefined> {
  const { kind } = event.tool;
  if (kind === "meta" || (kind === "read" && context.config.auto_advance !== "any_tool")) return undefined;
  const open = task && isOpen(task) ? task : undefined;
  if (open) rememberCall(context, event);
  // This brings in the shell parser, which a hook process should load only when it must.
  return (await import("./evidence.js")).weighCall(context, open, event);
}

function rememberCall({ memory }: Context, { tool: { id } }: Finished): void {
  if (id !== undefined) memory.calls = [...(memory.calls ?? []), id].slice(-REMEMBERED_CALLS);
}
