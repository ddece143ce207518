import type { Caller } from "../core/api.js";
import type { Config } from "../core/config.js";
import type { Messages } from "../core/messages/index.js";
import type { Memory, Session } from "../core/session.js";
import type { Store, Transaction } from "../store/store.js";
import type { Root } from "./root.js";

/** What holds for the length of one call or event. */
export interface Setting {
  store: Store;
  scope: string;
  root: Root;
  /** The root, unless the config moves the data elsewhere. */
  dataRoot: string;
  config: Config;
  m: Messages;
  buildCommand?: string;
  clock: () => Date;
}

/** One transaction on behalf of one caller. Change `session` and `memory` in place: they are stored with it. */
export interface Context extends Setting {
  tx: Transaction;
  now: string;
  caller: Caller;
  session: Session;
  memory: Memory;
}

export function inContext<T>(setting: Setting, caller: Caller, work: (context: Context) => Promise<T>): Promise<T> {
  return setting.store.transact(setting.scope, async (tx) => {
    const context: Context = { ...setting, tx, now: setting.clock().toISOString(), caller, session: {}, memory: {} };
    const id = caller.session;
    if (!id) return work(context);

    const session = Object.assign(context.session, await tx.readRecord("sessions", id));
    const memory = Object.assign(context.memory, await tx.readRecord("memories", id));
    const stored = { session: JSON.stringify(session), memory: JSON.stringify(memory) };
    const result = await work(context);
    if (JSON.stringify(session) !== stored.session) await tx.writeRecord("sessions", id, session);
    if (JSON.stringify(memory) !== stored.memory) await tx.writeRecord("memories", id, memory);

    if (caller.process) {
      // A link is made only for a session with something to hand on, but any later session in that process ends it.
      const link = await tx.readRecord("processes", caller.process);
      if (link ? link.session !== id : (session.task ?? session.plan))
        await tx.writeRecord("processes", caller.process, { session: id });
    }
    return result;
  });
}
