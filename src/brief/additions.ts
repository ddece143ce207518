import type { Decision, RequestHistory } from "../events/agent-event.js";
import { currentMode } from "../plan-mode/mode.js";
import { dispatch } from "../session/dispatch.js";
import { contextWarning, modeNotice, taskNotice } from "../session/notices.js";
import type { TaskSnapshot } from "../session/rules/state.js";
import { hasLostHistory } from "../session/rules/trail-reducer.js";
import { freshBoundTask } from "../task/catch-up.js";
import { isOpen } from "../task/rules/task.js";
import { hashText } from "../text/hash.js";
import { joinLines } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { trailForBrief } from "./load-trail.js";
import { sessionBrief } from "./restore.js";
import { afterRequest, planRequest } from "./rules/additions.js";
import { appendNotices } from "./rules/append-notices.js";

/** All that was added to this history before, and then the brief if the model lacks it, and the news. */
export async function additionsTo(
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

/** On a shared task, other workers' steps are no news. */
function outlineOf({ todos, ...rest }: TaskSnapshot): string {
  return JSON.stringify([rest, todos.some(({ worker }) => worker) ? todos.map(({ content }) => content) : todos]);
}
