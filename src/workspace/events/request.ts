import type { Decision, EventOf } from "../../core/events.js";
import { lines } from "../../core/excerpt.js";
import { writersAmong } from "../../core/plan/tool-policy.js";
import { boundTask } from "../binding.js";
import type { Context } from "../context.js";
import { currentMode } from "../mode.js";
import { contextNews, markRead, modeNews, taskNews } from "../news.js";
import { savedState } from "./restore.js";

/** For hosts that let each request be changed: the brief goes with it, and Plan mode takes tools out of it. */
export async function modelRequested(
  context: Context,
  { brief, tools }: EventOf<"model_requested">,
): Promise<Decision> {
  const { caller, config } = context;
  const decision: Decision = {};
  const planning = (brief || tools) && (await currentMode(context)).mode === "plan";
  if (planning && tools) decision.hide_tools = writersAmong(tools, config);
  if (brief) {
    const own = caller.subagent ? { ...context, memory: {} } : context;
    // Nothing of this stays in the history, so Plan mode has to be said each time.
    if (planning) delete own.memory.mode;
    const task = await boundTask(own).catch(() => undefined);
    decision.context = lines(await taskNews(own, task), await contextNews(own, task)) || undefined;
    decision.brief = lines(await savedState(own, config.ws_summary_max_chars), await modeNews(own)) || undefined;
  }
  if (!caller.subagent) markRead(context);
  return decision;
}
