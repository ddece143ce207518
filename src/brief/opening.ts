import { dispatch } from "../session/dispatch.js";
import { newestOwnTask } from "../task/binding.js";
import { followOtherTranscript } from "../trail/follow-transcript.js";
import { readChain } from "../trail/lookup.js";
import { trailSlug } from "../trail/rules/entry.js";
import type { Context } from "../workspace/context.js";
import { earlierWork, hasNewer, taskOf } from "./earlier-work.js";
import { MAX_OPENING, openingText } from "./rules/opening.js";

/** The few lines with which a new session starts, once. */
export async function opening(context: Context, room = MAX_OPENING): Promise<string | undefined> {
  const text =
    context.config.trail && !context.session.state.recentWorkAnnounced && (await describeLastWork(context, room));
  if (text) await dispatch(context, { type: "recent_work_announced" });
  return text || undefined;
}

/** The last work on this branch, if there is any. */
export async function describeLastWork(context: Context, room = MAX_OPENING): Promise<string | undefined> {
  const [last, ...others] = (await earlierWork(context)).onBranch;
  if (!last) return undefined;
  const work = await followOtherTranscript(context, last);
  const log = await readChain(context.tx, work.id, work.state.continues);
  const task = (await taskOf(context, work)) ?? (await newestOwnTask(context));
  const isOlder = hasNewer(work, others);
  const lastWork = { slug: trailSlug(work.id), state: work.state, log, task, others: others.length, isOlder };
  return openingText(lastWork, room, context.m);
}
