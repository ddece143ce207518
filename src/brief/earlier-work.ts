import { skipUnusable } from "../errors/unusable.js";
import { MAIN_CHECKOUT } from "../git/checkout.js";
import { type KnownSession, listSessions, RECENT_SESSIONS } from "../session/session.js";
import { belongsHere } from "../task/checkout.js";
import { ownOpenTasks } from "../task/open-tasks.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { readChain } from "../trail/lookup.js";
import { branchOf } from "../trail/record.js";
import { isTrailEntry } from "../trail/rules/entry.js";
import type { Context } from "../workspace/context.js";
import { asksToCarryOn, namesWork } from "./rules/continuation.js";

/** A first message is compared with this many of the newest chains. */
const COMPARED = 3;
const DAY_MS = 24 * 60 * 60 * 1000;

const lastAt = ({ state }: KnownSession): string => state.trail?.at ?? "";

export function hasNewer(work: KnownSession, others: readonly KnownSession[]): boolean {
  return others.some((other) => lastAt(other) > lastAt(work));
}

/** The last session of each chain in the caller's checkout, the likeliest to be meant first. */
export async function earlierWork(
  context: Context,
  before?: string,
): Promise<{ onBranch: KnownSession[]; all: KnownSession[] }> {
  const { tx, caller, root, person, session } = context;
  const hostProcess = caller.process ?? session.state.hostProcess;
  // Work that was left unfinished comes before a quick job of the same day, and a cleared conversation before all.
  const isUnfinished = ({ state }: KnownSession): boolean =>
    state.agent?.state === "failed" || open.some((task) => task.id === state.task?.id && !state.cleared);
  const rank = (one: KnownSession): number =>
    hostProcess && one.state.hostProcess === hostProcess
      ? Number.MAX_SAFE_INTEGER
      : Date.parse(lastAt(one)) + (isUnfinished(one) ? DAY_MS / 2 : 0);
  const open = (await ownOpenTasks(context)).filter((task): task is Task => !("error" in task));
  const recent = (await listSessions(tx, { limit: RECENT_SESSIONS, before })).filter(
    ({ id, state }) => state.trail?.hasWork && id !== caller.session,
  );
  const all = recent
    .filter(({ state: { trail } }) => trail?.person === person?.id)
    .filter(({ state: { trail } }) => (trail?.checkout ?? MAIN_CHECKOUT) === (root.checkout?.id ?? MAIN_CHECKOUT))
    .filter((one) => !recent.some((other) => other.state.continues === one.id && lastAt(other) >= lastAt(one)))
    .sort((a, b) => rank(b) - rank(a));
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

/** The open task that a session was working on, unless another checkout has taken it over. */
export async function taskOf(
  context: Pick<Context, "tx" | "root">,
  { state }: KnownSession,
): Promise<Task | undefined> {
  // One that cannot be read is reported by the brief, among the open tasks.
  const task = state.task && !state.cleared ? await context.tx.findTask(state.task).catch(skipUnusable) : undefined;
  return task && isOpen(task) && belongsHere(context, task) ? task : undefined;
}
