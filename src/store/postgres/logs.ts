import type { LogAppend } from "../contract/logs.js";
import type { Scope } from "./scope.js";

export async function appendLog(scope: Scope, { log, entry, maxEntries }: LogAppend): Promise<void> {
  if (scope.id === null && (log !== "faults" || scope.isSnapshot)) return;
  // Trimming would wait for the writer that holds the lock, so it is left to the next append.
  if (scope.isSnapshot) {
    await scope.query(INSERT_ROWS, [scope.id, log, [JSON.stringify(entry)]]);
    return;
  }
  await scope.change(
    "bookkeeping",
    `WITH trimmed AS (
       DELETE FROM taskkeel.logs WHERE scope = $1 AND log = $2 AND id <= (
         SELECT id FROM taskkeel.logs WHERE scope = $1 AND log = $2 ORDER BY id DESC OFFSET $4 LIMIT 1
       )
     ) INSERT INTO taskkeel.logs (scope, log, entry) VALUES ($1, $2, $3)`,
    [log, JSON.stringify(entry), maxEntries - 1],
  );
}

export async function readRows<Entry>(scope: Scope, log: string): Promise<Entry[]> {
  const sql = "SELECT entry FROM taskkeel.logs WHERE scope = $1 AND log = $2 ORDER BY id";
  return (await scope.query<{ entry: Entry }>(sql, [scope.id, log])).map(({ entry }) => entry);
}

export const INSERT_ROWS = `INSERT INTO taskkeel.logs (scope, log, entry)
  SELECT $1, $2, entry::json FROM unnest($3::text[]) WITH ORDINALITY AS given (entry, n) ORDER BY n`;

export async function insertRows(scope: Scope, log: string, entries: readonly object[]): Promise<void> {
  await scope.change("bookkeeping", INSERT_ROWS, [log, entries.map((entry) => JSON.stringify(entry))]);
}

export async function replaceRows(scope: Scope, log: string, entries: readonly object[]): Promise<void> {
  if (scope.id === null && entries.length === 0) return;
  await scope.change("data", "DELETE FROM taskkeel.logs WHERE scope = $1 AND log = $2", [log]);
  await insertRows(scope, log, entries);
}
