import type { AgentEvent, Decision } from "../../core/events.js";
import { boundTask, openTaskLines, summarise } from "../binding.js";
import { briefOf } from "../briefing.js";
import type { Context } from "../context.js";

/** Puts the saved state in front of a model that has just lost its context, or never had it. */
export async function restore(context: Context, { source }: AgentEvent): Promise<Decision> {
  const { tx, m } = context;
  if (source === "clear") await inheritBinding(context);

  const own = await boundTask(context);
  if (own) return own.place === "archive" ? {} : { context: await briefOf(context, own) };

  const open = await tx.openTasks();
  const [only] = open;
  if (!only) return {};
  if (open.length === 1 && !("error" in only)) {
    return { context: `${await briefOf(context, only)}\n${m.resumeThis(only.slug)}` };
  }
  return { context: `${m.openTasks}\n${openTaskLines(summarise(open, m), m)}\n${m.resumeOne}` };
}

/** A cleared conversation has a new id, and carries on with the task of the one before it in the same process. */
async function inheritBinding({ tx, caller, session }: Context): Promise<void> {
  const link = caller.process ? await tx.readRecord("processes", caller.process) : undefined;
  const task = session.task ?? (link && (await tx.readRecord("sessions", link.session))?.task);
  if (task) Object.assign(session, { task, cleared: true });
}
