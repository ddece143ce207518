import { isDeepStrictEqual } from "node:util";
import { mergeLogs } from "../session/rules/log.js";
import { inOrder, type StoredScope } from "./task-copy.js";

/**
 * Adds each session's log to the target's. Where both have a state for a session, the target's stays unless `sourceWins`.
 * Returns the ids of the sessions whose states differ.
 */
export async function copySessions(from: StoredScope, to: StoredScope, sourceWins: boolean): Promise<string[]> {
  const sessions = await from.store.transact(from.scope, async (tx) =>
    inOrder(await tx.listSessions(), async (session) => ({ ...session, log: await tx.readSessionLog(session.id) })),
  );
  const differing = await inOrder(sessions, ({ log, at, ...record }) =>
    to.store.transact(to.scope, async (tx) => {
      const [there, logThere] = [await tx.readSession(record.id), await tx.readSessionLog(record.id)];
      const merged = mergeLogs([logThere, log]);
      if (merged.length > logThere.length) await tx.replaceSessionLog(record.id, merged);
      if (isDeepStrictEqual(there, record)) return [];
      if (!there || sourceWins) await tx.writeSession(record.id, record, at);
      return there ? [record.id] : [];
    }),
  );
  return differing.flat();
}
