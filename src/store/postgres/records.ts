import {
  RECORD_KINDS,
  RECORD_LIFETIME_DAYS,
  type RecordStore,
  type Records,
  type StoredRecord,
} from "../contract/records.js";
import { encodeKey } from "../encoding.js";
import type { Scope } from "./scope.js";

/** It remembers what it has read, so it lasts one transaction. */
export function recordStore(scope: Scope): RecordStore {
  const known = new Map<string, object | undefined>();

  async function putRecord({ kind, name, record }: StoredRecord): Promise<void> {
    const weight = kind === "indexes" ? "data" : "bookkeeping";
    const json = JSON.stringify(record);
    if (!known.get(`${kind}/${name}`) && kind === "callers") {
      const old = `written < now() - interval '${RECORD_LIFETIME_DAYS} days'`;
      await scope.change(weight, `DELETE FROM taskkeel.records WHERE scope = $1 AND kind = $2 AND ${old}`, [kind]);
    }
    await scope.change(
      weight,
      `INSERT INTO taskkeel.records VALUES ($1, $2, $3, $4)
       ON CONFLICT (scope, kind, name) DO UPDATE SET record = excluded.record, written = now()`,
      [kind, name, json],
    );
    known.set(`${kind}/${name}`, JSON.parse(json) as object);
  }

  return {
    putRecord,
    async readRecord(kind, key) {
      const name = encodeKey(key);
      if (!known.has(`${kind}/${name}`)) {
        const sql = "SELECT record FROM taskkeel.records WHERE scope = $1 AND kind = $2 AND name = $3";
        known.set(`${kind}/${name}`, (await scope.query<{ record: object }>(sql, [scope.id, kind, name]))[0]?.record);
      }
      return known.get(`${kind}/${name}`) as Records[typeof kind] | undefined;
    },
    writeRecord: (kind, key, record) => putRecord({ kind, name: encodeKey(key), record }),
    listRecords() {
      const sql = "SELECT kind, name, record FROM taskkeel.records WHERE scope = $1 AND kind = ANY ($2)";
      return scope.query(sql, [scope.id, RECORD_KINDS]);
    },
  };
}
