import { MAIN_CHECKOUT } from "../git/checkout.js";
import { byTime } from "../session/rules/log.js";
import type { KnownSession } from "../session/session.js";
import { listSessions, RECENT_SESSIONS } from "../session/session.js";
import type { Task } from "../task/rules/task.js";
import { isOpen } from "../task/rules/task.js";
import { readChain } from "../trail/lookup.js";
import { branchOf } from "../trail/record.js";
import { isTrailEntry } from "../trail/rules/entry.js";
import type { Context } from "../workspace/context.js";
import { asksToCarryOn, namesWork } from "./rules/continuation.js";

/** A first message is compared with this many of the newest chains. */
const COMPARED = 3;

/** The last session of each chain in the caller's checkout, newest first, but after a clear the one that was cleared. */
export async function earlierWork(
  context: Context,
  before?: string,
): Promise<{ onBranch: KnownSession[]; all: KnownSession[] }> {
  const { tx, caller, root, person, session } = context;
  const lastAt = ({ state }: KnownSession): string => state.trail?.at ?? "";
  const { hostProcess } = session.state;
  const isOwn = ({ state }: KnownSession): number => Number(Boolean(hostProcess) && state.hostProcess === hostProcess);
  const recent = (await listSessions(tx, { limit: RECENT_SESSIONS, before })).filter(
    ({ id, state }) => state.trail && id !== caller.session,
  );
  const all = recent
    .filter(({ state: { trail } }) => trail?.person === person?.id)
    .filter(({ state: { trail } }) => (trail?.checkout ?? MAIN_CHECKOUT) === (root.checkout?.id ?? MAIN_CHECKOUT))
    .filter((one) => !recent.some((other) => other.state.continues === one.id && lastAt(other) >= lastAt(one)))
    .sort((a, b) => isOwn(b) - isOwn(a) || byTime({ at: lastAt(b) }, { at: lastAt(a) }));
  const branch = before ? session.state.trail?.branch : branchOf(context);
  return { all, onBranch: all.filter(({ state }) => !branch || (state.trail?.branch ?? branch) === branch) };
}

/** The work that a session's first message continues, if any, and the other sessions that it might have meant. */
export async function continuedWork(
  context: Context,
  message: string,
  before?: string,
): Promise<{ work: KnownSession; others: KnownSession[] } | undefined> {
  const { all, onBranch } = await earlierWork(context, before);
  const asks = asksToCarryOn(message);
  const candidates = (asks && onBranch.length === 0 ? all : onBranch).slice(0, COMPARED);
  for (const work of candidates) {
    const trail = (await readChain(context.tx, work.id, work.state.continues)).filter(isTrailEntry);
    if (namesWork(message, trail, await taskOf(context, work))) return { work, others: [] };
  }
  const [work, ...others] = asks ? candidates : [];
  return work && { work, others };
}

/** The open task that a session was working on. */
export async function taskOf({ tx }: Pick<Context, "tx">, { state }: KnownSession): Promise<Task | undefined> {
  // One that cannot be read is reported by the brief, among the open tasks.
  const task = state.task && !state.cleared ? await tx.findTask(state.task).catch(() => undefined) : undefined;
  return task && isOpen(task) ? task : undefined;
}
