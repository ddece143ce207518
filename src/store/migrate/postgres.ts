import type { Query } from "../postgres/connection.js";
import { Scope } from "../postgres/scope.js";
import { postgresTransaction } from "../postgres/transaction.js";
import { convertSessions, type OldRecord } from "./sessions.js";

const OLD_RECORDS = "taskkeel.records WHERE scope = $1 AND kind IN ('sessions', 'memories', 'processes', 'agents')";
const OLD_LOGS = "taskkeel.logs WHERE scope = $1 AND (log IN ('activity', 'tokens') OR log LIKE 'trail-%')";

/** From schema 1 to 2, within the migration's transaction. */
export async function migrateDatabase(query: Query): Promise<void> {
  for (const { name } of await query<{ name: string }>("SELECT name FROM taskkeel.scopes")) {
    const scope = await Scope.read(query, name);
    const records = await query<Omit<OldRecord, "at"> & { kind: string; written: Date }>(
      `SELECT * FROM ${OLD_RECORDS}`,
      [scope.id],
    );
    const rows = await query<{ log: string; entry: object }>(`SELECT log, entry FROM ${OLD_LOGS} ORDER BY id`, [
      scope.id,
    ]);
    const entries = (start: string): object[] => rows.flatMap(({ log, entry }) => (log.startsWith(start) ? entry : []));
    await convertSessions(postgresTransaction(scope), {
      records: (kind) => records.flatMap((row) => (row.kind === kind ? { ...row, at: row.written.toISOString() } : [])),
      trails: entries("trail-"),
      activity: entries("activity"),
      tokens: entries("tokens"),
    });
    for (const old of [OLD_RECORDS, OLD_LOGS]) await query(`DELETE FROM ${old}`, [scope.id]);
  }
}
