import { describeError, TaskkeelError } from "../../core/errors.js";
import type { Decision, EventOf } from "../../core/events.js";
import { lines, oneLine } from "../../core/excerpt.js";
import { isOpen } from "../../core/task.js";
import { afterCompaction } from "../../core/usage.js";
import { boundTask, openTaskLines, summarise } from "../binding.js";
import { briefOf } from "../briefing.js";
import type { Context } from "../context.js";
import { markRead, markTold, modeNews } from "../news.js";

/** Puts the saved state in front of a model that has just lost its context, or never had it. */
export async function restore(parent: Context, { source }: EventOf<"session_started">): Promise<Decision> {
  // A subagent shares its parent's session, and must not change what the parent is taken to know.
  const context = parent.caller.subagent ? { ...parent, memory: {} } : parent;
  const { caller, memory, now } = context;
  if (source === "clear") await inheritBinding(context);
  if (source === "compact" && memory.meter) memory.meter = afterCompaction(memory.meter, now);
  // Only a resumed conversation still holds what it was told.
  if (source !== "resume") delete memory.mode;

  const state = caller.subagent && source === "startup" ? await rulesOnly(context) : await savedState(context);
  const text = lines(state, await modeNews(context));
  return text ? { context: text } : {};
}

/** The session's brief, or the tasks that it might resume, or why those cannot be read. */
export async function savedState(context: Context, maxNoteChars?: number): Promise<string | undefined> {
  try {
    return await tasksToRestore(context, maxNoteChars);
  } catch (error) {
    if (error instanceof TaskkeelError) return `Taskkeel: ${describeError(error, context.m)}`;
    throw error;
  }
}

async function tasksToRestore(context: Context, maxNoteChars?: number): Promise<string | undefined> {
  const { tx, m } = context;
  const own = await boundTask(context);
  await markTold(context, own);
  markRead(context);
  if (own) return own.place === "archive" ? undefined : briefOf(context, own, maxNoteChars);

  const open = await tx.openTasks();
  const [only] = open;
  if (!only || context.caller.subagent) return undefined;
  if (open.length === 1 && !("error" in only))
    return lines(await briefOf(context, only, maxNoteChars), m.resumeThis(only.slug));
  return lines(m.openTasks, openTaskLines(summarise(open, m), m), m.resumeOne);
}

/** A new subagent gets its job from its parent, who may not pass on the user's rules. */
async function rulesOnly(context: Context): Promise<string | undefined> {
  const task = await boundTask(context).catch(() => undefined);
  if (!task || !isOpen(task) || task.rules.length === 0) return undefined;
  return lines(context.m.news.rulesForSubagent, ...task.rules.map((rule) => `- ${oneLine(rule)}`));
}

/** A cleared conversation has a new id, and carries on from the one before it in the same process. */
async function inheritBinding({ tx, caller, session, memory }: Context): Promise<void> {
  const link = caller.process ? await tx.readRecord("processes", caller.process) : undefined;
  const { task, plan } = session.task ? session : ((link && (await tx.readRecord("sessions", link.session))) ?? {});
  if (link && (await tx.readRecord("memories", link.session))?.reportsResults) memory.reportsResults = true;
  Object.assign(session, task && { task, cleared: true }, plan && { plan });
}
