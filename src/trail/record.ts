import type { AgentEvent } from "../events/agent-event.js";
import { dispatch } from "../session/dispatch.js";
import { hasSuggestedTask, openingDigest } from "../session/rules/trail-reducer.js";
import { readableTask } from "../task/catch-up.js";
import { ownOpenTasks } from "../task/open-tasks.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { joinLines } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { recentTrails } from "./lookup.js";
import type { TrailFact } from "./rules/entry.js";
import { closingQuestion } from "./rules/question.js";
import { storedTail } from "./rules/stored-text.js";

/** How much of a reply's end is searched for its question. */
const CLOSING_LENGTH = 3000;

/** Adds what an event showed to the session's trail. Returns the lines for the model, if there are any. */
export async function recordFacts(
  context: Context,
  event: AgentEvent,
  facts: TrailFact[],
): Promise<string | undefined> {
  const { caller, session, now } = context;
  if (facts.length === 0 || !caller.session) return undefined;
  const prompt = event.type === "prompt_submitted" ? event.text : undefined;
  // Not every host announces a new session.
  const recentWork = prompt !== undefined && !session.state.trail && (await mentionRecentWork(context));

  const bound = await readableTask(context);
  const task = bound && isOpen(bound) ? bound : undefined;
  // After a clear the work may be on something else, until the session touches its task again.
  const stamp = { at: now, session: caller.session, task: session.state.cleared ? undefined : task?.id };
  await dispatch(context, {
    type: "facts_seen",
    facts,
    stamp,
    opening: prompt === undefined ? undefined : openingDigest(prompt),
  });
  return joinLines(recentWork, await suggestTask(context, task, facts)) || undefined;
}

/** Keeps the question that a reply ends with, in case the user's answer is too short to stand alone. */
export async function recordReply(context: Context, reply: string): Promise<void> {
  if (!context.config.trail || context.caller.subagent || !context.session.state.trail) return;
  await dispatch(context, { type: "reply_seen", question: closingQuestion(await storedTail(reply, CLOSING_LENGTH)) });
}

/** The one line that a new conversation gets in place of the trails of earlier ones. */
export async function mentionRecentWork(context: Context): Promise<string | undefined> {
  return dispatch(context, { type: "recent_work_found", trails: await recentTrails(context) });
}

async function suggestTask(
  context: Context,
  own: Task | undefined,
  facts: readonly TrailFact[],
): Promise<string | undefined> {
  const paths = facts.flatMap((fact) => (fact.kind === "edit" ? fact.path : []));
  if (own || paths.length === 0 || context.caller.subagent || hasSuggestedTask(context.session.state)) return undefined;
  const line = await dispatch(context, { type: "edited_without_task", paths });
  // The session has been offered any other open task. A copy of another session's own todo list is no such offer.
  return line && (await ownOpenTasks(context)).every((task) => !("error" in task) && task.mirror) ? line : undefined;
}
