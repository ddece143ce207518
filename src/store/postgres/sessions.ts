import { toJsonLines } from "../../schema/json.js";
import { changesBinding, type SessionRecord, type SessionStore, sessionName } from "../contract/sessions.js";
import { INSERT_ROWS, insertRows, readRows, replaceRows } from "./logs.js";
import type { Scope } from "./scope.js";

// A session is a record of the kind `session`, whose `written` is its time, and the log `session/<name>`.

const SESSION = "taskkeel.records WHERE scope = $1 AND kind = 'session'";
const LOG_BYTES = "SELECT sum(octet_length(entry::text) + 1)::int FROM taskkeel.logs WHERE scope = $1 AND log = $3";
const INSERT = "INSERT INTO taskkeel.records VALUES ($1, 'session', $2, $3, $4) ON CONFLICT (scope, kind, name) DO";

const logOf = (id: string): string => `session/${sessionName(id)}`;

/** On a snapshot, appends are only collected in `afterSnapshot`, since they need no lock. */
export function sessionStore(scope: Scope, afterSnapshot: (() => Promise<unknown>)[]): SessionStore {
  const known = new Map<string, SessionRecord | undefined>();
  /** Read with the record, which saves a round trip. */
  const logBytes = new Map<string, number>();
  const blank = (id: string): string[] => [sessionName(id), JSON.stringify({ id, binding: {}, memory: {} })];

  async function readSession(id: string): Promise<SessionRecord | undefined> {
    if (!known.has(id)) {
      const sql = `SELECT record, (${LOG_BYTES}) AS bytes FROM ${SESSION} AND name = $2`;
      const values = [scope.id, sessionName(id), logOf(id)];
      const [row] = await scope.query<{ record: SessionRecord; bytes: number | null }>(sql, values);
      known.set(id, row?.record);
      logBytes.set(id, row?.bytes ?? 0);
    }
    return known.get(id);
  }

  return {
    readSession,
    async listSessions({ since = "-infinity", before = "infinity", limit } = {}) {
      const rows = await scope.query<{ record: SessionRecord; written: Date }>(
        `SELECT record, written FROM ${SESSION} AND written >= $2 AND written < $3 ORDER BY written DESC, name LIMIT $4`,
        [scope.id, since, before, limit],
      );
      return rows.map(({ record, written }) => ({ ...record, at: written.toISOString() }));
    },
    async writeSession(id, record, at) {
      const weight = changesBinding(await readSession(id), record) ? "data" : "bookkeeping";
      const values = [sessionName(id), JSON.stringify(record), at];
      await scope.change(weight, `${INSERT} UPDATE SET record = excluded.record, written = $4`, values);
      known.set(id, record);
    },
    readSessionLog: (id) => readRows(scope, logOf(id)),
    async sessionLogBytes(id) {
      await readSession(id);
      return logBytes.get(id) ?? 0;
    },
    async appendToSessionLog(id, entries, at) {
      logBytes.set(id, (logBytes.get(id) ?? 0) + Buffer.byteLength(toJsonLines(entries)));
      if (scope.isSnapshot && scope.id !== null) {
        afterSnapshot.push(
          () => scope.query(`${INSERT} NOTHING`, [scope.id, ...blank(id), at]),
          () => scope.query(INSERT_ROWS, [scope.id, logOf(id), entries.map((entry) => JSON.stringify(entry))]),
        );
        return;
      }
      await scope.change("bookkeeping", `${INSERT} UPDATE SET written = $4`, [...blank(id), at]);
      await insertRows(scope, logOf(id), entries);
    },
    async replaceSessionLog(id, entries) {
      await scope.change("data", `${INSERT} NOTHING`, [...blank(id), new Date()]);
      await replaceRows(scope, logOf(id), entries);
      logBytes.set(id, Buffer.byteLength(toJsonLines(entries)));
    },
    async deleteSession(id) {
      await scope.change("data", `DELETE FROM ${SESSION} AND name = $2`, [sessionName(id)]);
      await replaceRows(scope, logOf(id), []);
      known.set(id, undefined);
      logBytes.delete(id);
    },
  };
}
