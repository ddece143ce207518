import { loadBrief } from "../brief/load-brief.js";
import type { AgentEvent, Decision } from "../events/agent-event.js";
import { planGate } from "../plan-mode/plan-gate.js";
import { dispatch } from "../session/dispatch.js";
import { logActivity } from "../session/log.js";
import { callText } from "../session/rules/activity.js";
import type { Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";

/**
 * For an agent that `taskkeel run` has started. Its prompt is not the user's words and already has the brief, its own todo
 * list is no task, and the run decides when its step is done. So it is only watched, and given the brief after a compaction.
 */
export async function superviseRunAgent(context: Context, event: AgentEvent, task: Task): Promise<Decision> {
  const brief = (): Promise<string> =>
    loadBrief({ ...context, worker: { name: context.runWorker ?? "" } }, task, { footer: context.m.beingRun });
  switch (event.type) {
    case "session_started":
      return event.source === "compact" ? { context: await brief() } : {};
    case "model_requested":
      return event.brief ? { brief: await brief() } : {};
    case "tool_requested":
      return planGate(context, event);
    case "tool_finished":
      await logActivity(context, {
        action: "tool",
        tool: event.tool.name,
        outcome: event.outcome,
        detail: callText(event.tool),
      });
      return {};
    case "usage_reported":
      await dispatch(context, { type: "usage_reported", report: event, subagent: event.subagent });
      return {};
    default:
      return {};
  }
}
