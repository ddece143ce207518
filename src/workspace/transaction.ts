import { TaskkeelError } from "../errors/errors.js";
import { Session } from "../session/session.js";
import type { Transaction, TransactOptions } from "../store/store.js";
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
  const onWrite = (change: { changedTasks: boolean }): void => {
    written = change;
  };
  const result = await transact(runtime, caller, thenCheckPlace, { onWrite });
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
  await transact(runtime, {}, work, { exclusive: true }).catch(() => undefined);
}

/** Ends a transaction that holds a lock and has to wait for `job`. */
class Interruption {
  readonly job: Promise<unknown>;

  constructor(job: Promise<unknown>) {
    this.job = job;
  }
}

async function transact<T>(
  runtime: Runtime,
  caller: Caller,
  work: (context: Context) => Promise<T>,
  options: TransactOptions,
): Promise<T> {
  const jobs = new Map<string, Promise<unknown>>();
  const ended = new Set<string>();
  const attempt = (tx: Transaction): Promise<T> =>
    new Promise((resolve, reject) => {
      const withoutLock = <R>(key: string, start: () => Promise<R>): Promise<R> => {
        const job = (jobs.get(key) as Promise<R> | undefined) ?? start().finally(() => ended.add(key));
        jobs.set(key, job);
        if (!tx.holdsLock || ended.has(key)) return job;
        reject(new Interruption(job.catch(() => undefined)));
        return new Promise(() => undefined); // The work goes no further, whatever it catches.
      };
      withSession({ ...runtime, tx, caller, withoutLock }, work).then(resolve, reject);
    });
  for (;;) {
    try {
      return await runtime.store.transact(runtime.scope, attempt, { ...options, patienceMs: runtime.patienceMs });
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      await error.job;
    }
  }
}

async function withSession<T>(
  given: Runtime & Pick<Context, "tx" | "caller" | "withoutLock">,
  work: (context: Context) => Promise<T>,
): Promise<T> {
  const { tx, caller } = given;
  const session = caller.session ? await Session.load(tx, caller.session) : new Session();
  const worker = workerOf(caller, given.workerProcess);
  const now = given.clock().toISOString();
  const result = await work({ ...given, now, session, worker, ticksDue: new Set() });
  if (!caller.session) return result;
  if (caller.process && (session.hasChanged || !(await tx.isEmpty())))
    session.apply({ type: "process_seen", process: caller.process });
  await session.save(tx, caller.session, now);
  return result;
}
