import type { Decision, EventOf, RequestHistory } from "../events/agent-event.js";
import { currentMode } from "../plan-mode/mode.js";
import { writersAmong } from "../plan-mode/rules/tool-policy.js";
import { dispatch } from "../session/dispatch.js";
import { contextWarning, modeNotice, taskNotice } from "../session/notices.js";
import type { TaskSnapshot } from "../session/rules/state.js";
import { hasLostHistory } from "../session/rules/trail-reducer.js";
import { freshBoundTask } from "../task/catch-up.js";
import { isOpen } from "../task/rules/task.js";
import { hashText } from "../text/hash.js";
import { joinLines } from "../text/lines.js";
import { type Context, isolateSubagent } from "../workspace/context.js";
import { trailAfterCompaction, trailForBrief } from "./load-trail.js";
import { sessionBrief } from "./restore.js";
import { afterRequest, planRequest } from "./rules/additions.js";
import { appendNotices } from "./rules/append-notices.js";

/** For hosts that let each request be changed: the brief goes with it, and Plan mode takes tools out of it. */
export async function modelRequested(
  context: Context,
  { brief, brief_if_lost, history, tools, first_message }: EventOf<"model_requested">,
): Promise<Decision> {
  const { caller, config } = context;
  const decision: Decision = {};
  if (tools && (await currentMode(context)).mode === "plan") decision.hide_tools = writersAmong(tools, config);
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
    const digest = hashText(first_message ?? "");
    await dispatch(context, { type: "history_start_seen", digest, isSummary: Boolean(first_message) });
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

/** All that was added to this history before, and then the brief if the model lacks it, and the notices. */
async function additionsTo(
  context: Context,
  history: RequestHistory,
  firstMessage: string | undefined,
): Promise<Decision["additions"]> {
  const { session, m } = context;
  const task = await freshBoundTask(context).catch(() => undefined);
  const notices = joinLines(history.unread, await taskNotice(context, task), await contextWarning(context, task));
  const { mode } = await currentMode(context);
  const modeLine = (await modeNotice(context, true)) ?? m.buildModeIsOn;
  const footer = mode === "plan" ? modeLine : undefined;
  const plain = await sessionBrief(context, { footer });

  const { lastSent, sentRequests = [] } = session.state;
  const digest = hashText(task && isOpen(task) && lastSent ? outlineOf(lastSent) : plain);
  const plan = planRequest(sentRequests, history, { task: digest, hasNotices: notices !== "" });
  let brief = plan.needs === "brief" ? plain : undefined;
  // While the history is whole, the trail would only repeat it.
  if (brief !== undefined && hasLostHistory(session.state, firstMessage))
    brief = await sessionBrief(context, { trail: await trailForBrief(context), footer });

  const hasMissedMode = mode !== (plan.request.additions.at(-1)?.mode ?? "build") && !notices.includes(modeLine);
  const sent = afterRequest(plan, appendNotices(brief, joinLines(notices, hasMissedMode && modeLine)), mode);
  await dispatch(context, { type: "request_sent", sentRequests: sent });
  return sent[0]?.additions.map(({ index, text }) => ({ index, text }));
}

/** On a shared task, other workers' steps do not count as a change. */
function outlineOf({ todos, ...rest }: TaskSnapshot): string {
  return JSON.stringify([rest, todos.some(({ worker }) => worker) ? todos.map(({ content }) => content) : todos]);
}
