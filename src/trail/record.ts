import { skipUnusable } from "../errors/unusable.js";
import { currentBranch } from "../git/checkout.js";
import { dispatch } from "../session/dispatch.js";
import { hasSuggestedTask } from "../session/rules/trail-reducer.js";
import { boundTask } from "../task/binding.js";
import { ownOpenTasks } from "../task/open-tasks.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import type { TimedFact, TrailFact } from "./rules/entry.js";

/** Adds facts to the session's trail. One that has no time of its own happened now. */
export async function recordFacts(context: Context, facts: readonly TimedFact[], branch?: string): Promise<void> {
  const { caller, session, now, root, source, person } = context;
  if (facts.length === 0 || !caller.session) return;
  // After a clear the work may be on something else, until the session touches its task again.
  const task = session.state.cleared ? undefined : await openTaskOf(context);
  const place = { agent: source?.title, checkout: root.checkout?.id, person: person?.id, branch };
  const stamp = { at: now, session: caller.session, task: task?.id };
  await dispatch(context, { type: "facts_seen", facts, stamp, place });
}

/** The same for what a hook has just shown. Returns the line for the model, if there is one. */
export async function recordEvent(context: Context, facts: readonly TrailFact[]): Promise<string | undefined> {
  if (facts.length === 0) return undefined;
  await recordFacts(context, facts, branchOf(context));
  return suggestTask(context, facts);
}

export function branchOf({ root }: Pick<Context, "root">): string | undefined {
  return root.checkout && currentBranch(root.checkout);
}

/** The session's task, if that is open. One that cannot be read is reported by the event's other work, or by the brief. */
export async function openTaskOf(context: Context): Promise<Task | undefined> {
  const task = await boundTask(context).catch(skipUnusable);
  return task && isOpen(task) ? task : undefined;
}

async function suggestTask(context: Context, facts: readonly TrailFact[]): Promise<string | undefined> {
  const paths = facts.flatMap((fact) => (fact.kind === "edit" ? fact.path : []));
  if (paths.length === 0 || context.caller.subagent || hasSuggestedTask(context.session.state)) return undefined;
  if (await openTaskOf(context)) return undefined;
  const line = await dispatch(context, { type: "edited_without_task", paths });
  // The session has been offered any other open task. A copy of another session's own todo list is no such offer.
  return line && (await ownOpenTasks(context)).every((task) => !("error" in task) && task.mirror) ? line : undefined;
}
