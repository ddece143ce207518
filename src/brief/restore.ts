import { describeError, TaskkeelError } from "../errors/errors.js";
import { skipUnusable } from "../errors/unusable.js";
import type { Decision, EventOf } from "../events/agent-event.js";
import { isBeingRun } from "../run/rules/runner-name.js";
import { dispatch } from "../session/dispatch.js";
import { markTaskSent, modeNotice } from "../session/notices.js";
import { type KnownSession, listSessions, RECENT_SESSIONS } from "../session/session.js";
import { archiveAbandoned } from "../task/abandoned.js";
import { findTaskToRead, newestOwnTask, openTaskLines, summarise } from "../task/binding.js";
import { catchUp, freshBoundTask, livenessAt, refreshProof } from "../task/catch-up.js";
import { belongsHere, isOrphaned } from "../task/checkout.js";
import { saveTask } from "../task/lifecycle.js";
import { recentOpenTasks } from "../task/open-tasks.js";
import { resumeHint } from "../task/ownership.js";
import { handOver } from "../task/rules/claims.js";
import { progress } from "../task/rules/recap.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { joinLines, oneLine } from "../text/lines.js";
import { openTaskOf } from "../trail/record.js";
import { type Context, isolateSubagent } from "../workspace/context.js";
import { type BriefOptions, loadBrief } from "./load-brief.js";
import { trailAfterCompaction, trailForBrief } from "./load-trail.js";
import { opening } from "./opening.js";
import { MAX_OPENING } from "./rules/opening.js";

/** Puts the saved state in front of a model that has just lost its context, or never had it. */
export async function restore(parent: Context, { source }: EventOf<"session_started">): Promise<Decision> {
  const context = isolateSubagent(parent);
  const { caller, now } = context;
  // Copilot CLI may announce a session only after its first prompt, which has then brought the earlier work already.
  const { agent, recentWorkAnnounced, continues } = context.session.state;
  if (source === "startup" && agent?.state === "working" && (recentWorkAnnounced || continues)) return {};

  const previous = source === "clear" ? await previousSession(context) : undefined;
  await dispatch(context, { type: "started", source, now, previous: previous?.state });
  if (previous) await takeOverStep(context, previous.id);

  const mode = await modeNotice(context);
  if (caller.subagent) {
    const text =
      source === "startup" ? joinLines(await rulesOnly(context), mode) : await sessionBrief(context, { footer: mode });
    return text ? { context: text } : {};
  }

  await archiveAbandoned(context);
  const shown = await findTaskToRead(context).catch(skipUnusable);
  if (shown) await refreshProof(context, shown);
  const isNew = source !== "compact" && !(source === "resume" && context.session.state.trail);
  const lastWork = isNew && (await opening(context, MAX_OPENING - (mode ? mode.length + 1 : 0)));
  const trail = isNew ? undefined : await (source === "compact" ? trailAfterCompaction : trailForBrief)(context);
  const text = lastWork ? joinLines(lastWork, mode) : await sessionBrief(context, { trail, footer: mode });
  const waiting =
    source === "startup" && context.isPersonal ? await newestOwnTask(context).catch(skipUnusable) : undefined;
  const user_message = waiting && context.m.workToPickUp(oneLine(waiting.title, 80), progress(waiting.todos));
  return { ...(text && { context: text }), ...(user_message && { user_message }) };
}

/** The session's brief. In place of its task it may have the tasks that it might resume, or why none can be read. */
export async function sessionBrief(context: Context, options: BriefOptions): Promise<string> {
  const { task, remark } = await taskToRestore(context, options).catch((error: unknown): Restored => {
    if (error instanceof TaskkeelError) return { remark: `Taskkeel: ${describeError(error, context.m)}` };
    throw error;
  });
  return loadBrief(context, task, { ...options, footer: joinLines(remark, options.footer) });
}

interface Restored {
  task?: Task;
  remark?: string;
}

async function taskToRestore(context: Context, { trail }: BriefOptions): Promise<Restored> {
  const { m } = context;
  const own = await freshBoundTask(context);
  await markTaskSent(context, own);
  await dispatch(context, { type: "model_read" });
  if (own && isOpen(own)) return { task: own };
  if (own?.left_unfinished) return { remark: m.archivedWhenIdle(own.slug) };
  // The trail still holds the request for it, which must not read as work to do.
  if (own) return trail?.entries.length ? { remark: m.trail.taskArchived(own.slug) } : {};

  // While the history is whole, the session's opening lines have made the offer.
  if (context.caller.subagent || (!trail && context.session.state.recentWorkAnnounced)) return {};
  // Another worktree's task is its own business, unless that worktree is gone.
  const { tasks, total } = await recentOpenTasks(context);
  const offered = tasks.filter(
    (task) =>
      (belongsHere(context, task) || isOrphaned(context, task)) &&
      ("error" in task || !isBeingRun(task, livenessAt(context))),
  );
  const [only] = offered;
  if (!only) return {};
  if (offered.length === 1 && !("error" in only) && belongsHere(context, only))
    return { task: await catchUp(context, only), remark: await resumeHint(context, only) };
  const lines = openTaskLines(summarise(context, offered), total - (tasks.length - offered.length), m);
  return { remark: joinLines(m.openTasks, lines, m.resumeOne) };
}

/** A new subagent gets its job from its parent, who may not pass on the user's rules. */
async function rulesOnly(context: Context): Promise<string | undefined> {
  const task = await openTaskOf(context);
  if (!task || task.rules.length === 0) return undefined;
  return joinLines(context.m.rulesForSubagent, ...task.rules.map((rule) => `- ${oneLine(rule)}`));
}

/** A cleared conversation has a new id, and carries on from the one before it in the same process. */
async function previousSession({ tx, caller }: Pick<Context, "tx" | "caller">): Promise<KnownSession | undefined> {
  const recent = caller.process ? await listSessions(tx, { limit: RECENT_SESSIONS }) : [];
  return recent.find(({ state }) => state.hostProcess === caller.process);
}

export async function takeOverStep(context: Context, previous: string): Promise<void> {
  const task = await openTaskOf(context);
  const handed = task && context.worker && handOver(task, previous, context.worker, context.now);
  if (handed && handed !== task) await saveTask(context, handed);
}
