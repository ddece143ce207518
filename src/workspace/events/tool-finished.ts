import { preview } from "../../core/activity.js";
import type { Decision, EventOf } from "../../core/events.js";
import { clip, lines } from "../../core/excerpt.js";
import { LIMITS } from "../../core/limits.js";
import type { Task } from "../../core/task.js";
import { isToolName } from "../../core/tools.js";
import { logActivity } from "../activity-log.js";
import { saveWaitingPlan } from "../approved-plan.js";
import { boundTask } from "../binding.js";
import type { Context } from "../context.js";
import { contextNews, markTold, modeNews, taskNews } from "../news.js";
import { isWorkspaceFile } from "./paths.js";

type Finished = EventOf<"tool_finished">;

const REMEMBERED_CALLS = 100;

export async function toolFinished(context: Context, event: Finished): Promise<Decision> {
  const { caller, memory } = context;
  const { tool, outcome } = event;
  if (tool.id !== undefined && memory.calls?.includes(tool.id)) return {};
  logActivity(context, {
    kind: "tool",
    tool: tool.name,
    outcome,
    detail: preview(tool.command ?? tool.path ?? tool.input),
  });

  const task = await boundTask(context);
  if (task) memory.reportsResults = true;
  // A subagent's results go to the subagent, so its parent's news has to wait.
  const listening = !caller.subagent;
  if (listening && tool.kind === "edit" && tool.path && isWorkspaceFile(context, tool, tool.path))
    await markTold(context, task);
  const news = listening && lines(await modeNews(context), await taskNews(context, task));

  const line = await act(context, task, event);
  const text = lines(news, line, listening && (await contextNews(context, line ? await boundTask(context) : task)));
  return text ? { context: text } : {};
}

async function act(context: Context, task: Task | undefined, event: Finished): Promise<string | undefined> {
  const { tool, todos, plan } = event;
  const { caller, session, memory, config } = context;
  const rememberCall = (): void => {
    if (tool.id !== undefined) memory.calls = [...(memory.calls ?? []), tool.id].slice(-REMEMBERED_CALLS);
  };

  if (todos || plan?.trim()) {
    if (caller.subagent || !caller.session || event.outcome !== "success") return undefined;
    if (plan) session.plan = clip(plan, LIMITS.noteWriteBytes / 4);
    const now = todos ? await (await import("./mirror.js")).mirror(context, task, todos) : task;
    await saveWaitingPlan(context, now);
    await markTold(context, now);
    if (now) rememberCall();
    return undefined;
  }

  const ordinary = tool.kind !== "meta" && !isToolName(tool.name);
  const mayMatter =
    tool.kind === "edit" || tool.kind === "shell" || tool.kind === "write" || config.auto_advance === "any_tool";
  if (!ordinary || !mayMatter) return undefined;
  const open = task?.place === "archive" ? undefined : task;
  if (open) rememberCall();
  // This brings in the shell parser, which a hook process should load only when it must.
  return (await import("./evidence.js")).weighCall(context, open, event);
}
