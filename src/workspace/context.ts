import type { Caller } from "../core/api.js";
import type { Config } from "../core/config.js";
import type { Messages } from "../core/messages/index.js";
import type { Session } from "../core/session.js";
import type { Store, Transaction } from "../store/store.js";

/** What holds for the length of one call or event. */
export interface Setting {
  store: Store;
  scope: string;
  /** The root, and the data root if that is elsewhere. */
  roots: string[];
  config: Config;
  m: Messages;
  clock: () => Date;
}

/** One transaction on behalf of one caller. */
export interface Context extends Setting {
  tx: Transaction;
  now: string;
  caller: Caller;
  /** The caller's session. Change it in place: it is stored with the transaction. */
  session: Session;
}

export function inContext<T>(setting: Setting, caller: Caller, work: (context: Context) => Promise<T>): Promise<T> {
  return setting.store.transact(setting.scope, async (tx) => {
    const now = setting.clock().toISOString();
    const id = caller.session;
    if (!id) return work({ ...setting, tx, now, caller, session: {} });

    const session = (await tx.readRecord("sessions", id)) ?? {};
    const stored = JSON.stringify(session);
    const result = await work({ ...setting, tx, now, caller, session });
    if (JSON.stringify(session) !== stored) await tx.writeRecord("sessions", id, session);

    if (caller.process) {
      // A link is made only for a session with a task to hand on, but any later session in that process ends it.
      const link = await tx.readRecord("processes", caller.process);
      if (link ? link.session !== id : session.task) await tx.writeRecord("processes", caller.process, { session: id });
    }
    return result;
  });
}
