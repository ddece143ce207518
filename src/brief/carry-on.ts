import { dispatch } from "../session/dispatch.js";
import { modeNotice } from "../session/notices.js";
import { type KnownSession, Session } from "../session/session.js";
import { bind, newestOwnTask } from "../task/binding.js";
import { mayResume } from "../task/ownership.js";
import { joinLines, oneLine } from "../text/lines.js";
import { localMinute } from "../text/time.js";
import { followOtherTranscript } from "../trail/follow-transcript.js";
import { readChain } from "../trail/lookup.js";
import { isTrailEntry, requestIn, trailSlug } from "../trail/rules/entry.js";
import type { Context } from "../workspace/context.js";
import { continuedWork, earlierWork, hasNewer, taskOf } from "./earlier-work.js";
import { loadBrief } from "./load-brief.js";
import { trailForBrief } from "./load-trail.js";
import { opening } from "./opening.js";
import { sessionBrief, takeOverStep } from "./restore.js";
import { lastWorkLine } from "./rules/opening.js";

/** What a session gets with its first message: the whole brief if that continues earlier work. */
export async function firstMessage(context: Context, message: string): Promise<string | undefined> {
  const found = await continuedWork(context, message);
  // Not every host announces a new session.
  if (!found) return opening(context);
  const work = await followOtherTranscript(context, found.work);
  const [announced] = context.session.state.recentWorkAnnounced ? (await earlierWork(context)).onBranch : [];
  await dispatch(context, { type: "continued", session: work.id });
  const task = await taskOf(context, work);
  if (task && (await mayResume(context, task))) {
    await bind(context, task);
    await takeOverStep(context, work.id);
  }
  const footer = joinLines(
    await aboutWork(context, work, found.others, announced?.id === work.id),
    await modeNotice(context),
  );
  const options = { trail: await trailForBrief(context), footer };
  // Another open task is not this work's.
  return context.session.state.task && !context.session.state.cleared
    ? sessionBrief(context, options)
    : loadBrief(context, undefined, options);
}

/** The same text for a caller that has no session, if there is any earlier work. */
export async function briefOfLastWork(context: Context): Promise<string | undefined> {
  const { all, onBranch } = await earlierWork(context);
  const [last, ...others] = onBranch.length > 0 ? onBranch : all;
  if (!last) return undefined;
  const work = await followOtherTranscript(context, last);
  const task = await taskOf(context, work);
  const reader = { ...context, session: new Session({ continues: work.id, task }) };
  const footer = await aboutWork(context, work, others.slice(0, 2));
  return loadBrief(context, task ?? (await newestOwnTask(context)), { trail: await trailForBrief(reader), footer });
}

async function aboutWork(
  context: Pick<Context, "tx" | "m" | "now">,
  work: KnownSession,
  others: readonly KnownSession[],
  isAnnounced = false,
): Promise<string> {
  const { tx, m } = context;
  const described = others.map(async ({ id, state }) => {
    const request = requestIn((await readChain(tx, id, state.continues)).filter(isTrailEntry));
    return `${trailSlug(id)} (${localMinute(state.trail?.at ?? context.now)}) "${oneLine(request?.text ?? "", 80)}"`;
  });
  return joinLines(
    !isAnnounced && lastWorkLine(work.state, await tx.readSessionLog(work.id), m, hasNewer(work, others)),
    others.length > 0 && m.carryOn.others((await Promise.all(described)).join("; ")),
  );
}
