import type { Decision, EventOf } from "../events/agent-event.js";
import { currentMode } from "../plan-mode/mode.js";
import { writersAmong } from "../plan-mode/rules/tool-policy.js";
import { dispatch } from "../session/dispatch.js";
import { contextWarning, modeNotice, taskNotice } from "../session/notices.js";
import { hasLostHistory } from "../session/rules/trail-reducer.js";
import { freshBoundTask } from "../task/catch-up.js";
import { hashText } from "../text/hash.js";
import { joinLines } from "../text/lines.js";
import { type Context, isolateSubagent } from "../workspace/context.js";
import { additionsTo } from "./additions.js";
import { trailAfterCompaction } from "./load-trail.js";
import { sessionBrief } from "./restore.js";

/** For hosts that let each request be changed: the brief goes with it, and Plan mode takes tools out of it. */
export async function modelRequested(
  context: Context,
  { brief, brief_if_lost, history, tools, first_message }: EventOf<"model_requested">,
): Promise<Decision> {
  const { caller, config } = context;
  const decision: Decision = {};
  const planning = tools && (await currentMode(context)).mode === "plan";
  if (planning && tools) decision.hide_tools = writersAmong(tools, config);
  if (brief) {
    const own = isolateSubagent(context);
    const task = await freshBoundTask(own).catch(() => undefined);
    decision.context = joinLines(await taskNotice(own, task), await contextWarning(own, task)) || undefined;
    // While the history is whole, the trail would only repeat it.
    const trail = hasLostHistory(own.session.state, first_message) ? await trailAfterCompaction(own) : undefined;
    const options = { trail, maxNoteChars: config.ws_summary_max_chars, footer: await modeNotice(own, true) };
    decision.brief = (await sessionBrief(own, options)) || undefined;
  }
  if (history) decision.additions = await additionsTo(isolateSubagent(context), history, first_message);
  if (brief_if_lost) {
    await dispatch(context, {
      type: "history_start_seen",
      digest: hashText(first_message ?? ""),
      isSummary: Boolean(first_message),
    });
    decision.brief = await lostBrief(context);
  }
  if (!caller.subagent) await dispatch(context, { type: "model_read" });
  return decision;
}

/** `beside` is the text that it goes with. */
export async function lostBrief(context: Context, beside = ""): Promise<string | undefined> {
  const { historyStart, compacted } = context.session.state;
  if (!historyStart?.lacksBrief) return undefined;
  const trail = compacted ? await trailAfterCompaction(context) : undefined;
  const knowsMode = historyStart.hasMode || beside.includes(context.m.planModeIsOn);
  return (await sessionBrief(context, { trail, footer: await modeNotice(context, !knowsMode) })) || undefined;
}
