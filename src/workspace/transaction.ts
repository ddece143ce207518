import { TaskkeelError } from "../errors/errors.js";
import { Session } from "../session/session.js";
import type { Transaction } from "../store/store.js";
import { logFault } from "../supervision/fault-log.js";
import { workerOf } from "../task/rules/claims.js";
import type { TaskRef } from "../task/rules/task.js";
import type { Caller } from "../tools/rules/api.js";
import type { Context, Runtime } from "./context.js";

export async function withTransaction<T>(
  runtime: Runtime,
  caller: Caller,
  work: (context: Context) => Promise<T>,
): Promise<T> {
  let written: { changedTasks: boolean } | undefined;
  let ticksDue = new Set<TaskRef>();
  const thenCheckPlace = async (context: Context): Promise<T> => {
    const result = await work(context);
    ticksDue = context.ticksDue;
    if (runtime.upkeep?.isOutdated?.()) throw new TaskkeelError("storage_error", (m) => m.root.justMoved);
    return result;
  };
  const onWrite = (change = { changedTasks: true }): void => {
    written = change;
  };
  const result = await runtime.store.transact(runtime.scope, (tx) => withSession(runtime, tx, caller, thenCheckPlace), {
    patienceMs: runtime.patienceMs,
    onWrite,
  });
  if (written) await runtime.upkeep?.afterWrite(runtime, written.changedTasks);
  if (ticksDue.size > 0) await tickPlanFiles(runtime, ticksDue);
  return result;
}

/** The change is stored already, so a failure here is only logged. The ticks stay due. */
async function tickPlanFiles(runtime: Runtime, tasks: ReadonlySet<TaskRef>): Promise<void> {
  const { writeTicks } = await import("../plan-file/write-ticks.js");
  const work = async (context: Context): Promise<void> => {
    for (const task of new Map([...tasks].map((each) => [each.id, each])).values())
      await writeTicks(context, task).catch((error: unknown) => logFault(context, error));
  };
  await runtime.store
    .transact(runtime.scope, (tx) => withSession(runtime, tx, {}, work), {
      patienceMs: runtime.patienceMs,
      exclusive: true,
    })
    .catch(() => undefined);
}

async function withSession<T>(
  runtime: Runtime,
  tx: Transaction,
  caller: Caller,
  work: (context: Context) => Promise<T>,
): Promise<T> {
  const id = caller.session;
  const session = id ? await Session.load(tx, id) : new Session();
  const worker = workerOf(caller, runtime.workerProcess);
  const now = runtime.clock().toISOString();
  const result = await work({ ...runtime, tx, now, caller, session, worker, ticksDue: new Set() });
  if (!id) return result;
  await session.save(tx, id);

  if (caller.process) {
    // A link is made only for a session with something to hand on, but any later session in that process ends it.
    const link = await tx.readRecord("processes", caller.process);
    if (link ? link.session !== id : (session.state.task ?? session.state.pendingPlan))
      await tx.writeRecord("processes", caller.process, { session: id });
  }
  return result;
}
