import type { Mode } from "../../core/task.js";
import { encodeKey } from "../encoding.js";
import {
  isBookkeeping,
  type Logs,
  RECORD_LIFETIME_DAYS,
  type Records,
  type StoredRecord,
  type Transaction,
} from "../store.js";
import { TaskTransaction } from "../task-transaction.js";
import { updateIndex } from "./archive-index.js";
import type { Scope } from "./scope.js";
import { TaskRows } from "./task-rows.js";

export class PostgresTransaction extends TaskTransaction implements Transaction {
  readonly rows: TaskRows;
  readonly #scope: Scope;
  readonly #logAppends: { log: keyof Logs; entry: object; maxEntries: number }[] = [];

  constructor(scope: Scope) {
    const rows = new TaskRows(scope);
    super(rows);
    this.rows = rows;
    this.#scope = scope;
  }

  async isEmpty(): Promise<boolean> {
    return this.#scope.id === null;
  }

  async readMode(): Promise<Mode> {
    return this.#scope.mode;
  }

  async writeMode(mode: Mode): Promise<void> {
    await this.#scope.change("data", "UPDATE taskkeel.scopes SET mode = $2 WHERE id = $1", [mode]);
    this.#scope.mode = mode;
  }

  async readRecord<K extends keyof Records>(kind: K, key: string): Promise<Records[K] | undefined> {
    const sql = "SELECT record FROM taskkeel.records WHERE scope = $1 AND kind = $2 AND name = $3";
    const [row] = await this.#scope.query<{ record: Records[K] }>(sql, [this.#scope.id, kind, encodeKey(key)]);
    return row?.record;
  }

  writeRecord<K extends keyof Records>(kind: K, key: string, record: Records[K]): Promise<void> {
    return this.putRecord({ kind, name: encodeKey(key), record });
  }

  listRecords(): Promise<StoredRecord[]> {
    return this.#scope.query("SELECT kind, name, record FROM taskkeel.records WHERE scope = $1", [this.#scope.id]);
  }

  async putRecord({ kind, name, record }: StoredRecord): Promise<void> {
    const weight = isBookkeeping(kind) ? "bookkeeping" : "data";
    const values = [kind, name, JSON.stringify(record)];
    const updated = await this.#scope.change(
      weight,
      "UPDATE taskkeel.records SET record = $4, written = now() WHERE scope = $1 AND kind = $2 AND name = $3 RETURNING 1",
      values,
    );
    if (updated.length > 0) return;
    await this.#scope.change(
      weight,
      `WITH dropped AS (
         DELETE FROM taskkeel.records
         WHERE scope = $1 AND kind = $2 AND kind <> 'months' AND written < now() - interval '${RECORD_LIFETIME_DAYS} days'
       ) INSERT INTO taskkeel.records VALUES ($1, $2, $3, $4)`,
      values,
    );
  }

  async readLog<K extends keyof Logs>(log: K): Promise<Logs[K][]> {
    const sql = "SELECT entry FROM taskkeel.logs WHERE scope = $1 AND log = $2 ORDER BY id";
    return (await this.#scope.query<{ entry: Logs[K] }>(sql, [this.#scope.id, log])).map(({ entry }) => entry);
  }

  appendLog<K extends keyof Logs>(log: K, entry: Logs[K], maxEntries: number): void {
    this.#logAppends.push({ log, entry, maxEntries });
  }

  /** Writes what waits for the end of the work. */
  async finish(): Promise<void> {
    await updateIndex(this.#scope, this.rows);
    for (const { log, entry, maxEntries } of this.#logAppends) {
      if (this.#scope.id === null && log !== "faults") continue;
      await this.#scope.change(
        "bookkeeping",
        `WITH trimmed AS (
           DELETE FROM taskkeel.logs WHERE scope = $1 AND log = $2 AND id <= (
             SELECT id FROM taskkeel.logs WHERE scope = $1 AND log = $2 ORDER BY id DESC OFFSET $4 LIMIT 1
           )
         ) INSERT INTO taskkeel.logs (scope, log, entry) VALUES ($1, $2, $3)`,
        [log, JSON.stringify(entry), maxEntries - 1],
      );
    }
  }
}
