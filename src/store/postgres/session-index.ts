import type { IndexedEntry, ResultPage, SessionSearch } from "../contract/archive.js";
import { type IndexedSession, sessionUpdate } from "../folders/search-sessions.js";
import { indexedWords, tokenPattern, wordQuery } from "./archive-index.js";
import { readRows } from "./logs.js";
import type { Scope } from "./scope.js";

// These tables are derived, so writing them is no change to the scope. Their rows go with their session's record.

/** A log that is replaced gets new ids, so the last one tells every change. */
export function staleSessions(
  scope: Scope,
  limit: number,
): Promise<{ name: string; stamp: string; indexed: IndexedSession | null }[]> {
  return scope.query(
    `SELECT name, stamp, indexed FROM taskkeel.records LEFT JOIN taskkeel.indexed_sessions USING (scope, kind, name),
       coalesce((SELECT max(id)::text FROM taskkeel.logs WHERE scope = $1 AND log = 'session/' || name COLLATE "default"), '') AS stamp
     WHERE scope = $1 AND kind = 'session' AND stamp IS DISTINCT FROM indexed->>'stamp' LIMIT $2`,
    [scope.id, limit],
  );
}

/** The caller holds the scope's lock. Returns whether more may be left. */
export async function indexSessions(scope: Scope, limit: number): Promise<boolean> {
  const stale = await staleSessions(scope, limit);
  for (const session of stale) {
    const log = await readRows(scope, `session/${session.name}`);
    const { keeps, added, ...indexed } = sessionUpdate(session, log, session.indexed ?? undefined);
    const key = [scope.id, session.name];
    if (!keeps) await scope.query("DELETE FROM taskkeel.session_entries WHERE scope = $1 AND name = $2", key);
    await scope.query(
      `INSERT INTO taskkeel.indexed_sessions VALUES ($1, 'session', $2, $3)
       ON CONFLICT (scope, name) DO UPDATE SET indexed = excluded.indexed`,
      [...key, JSON.stringify(indexed)],
    );
    const rows = added.map(({ entry, time, tokens }) => ({
      time,
      entry: JSON.stringify(entry),
      tokens: ` ${tokens.join(" ")} `,
      words: indexedWords(tokens).words,
    }));
    await scope.query(
      `INSERT INTO taskkeel.session_entries SELECT $1, $2, time, entry::json, tokens, array_to_tsvector(words)
       FROM json_to_recordset($3) AS given (time bigint, entry text, tokens text, words text[])`,
      [...key, JSON.stringify(rows)],
    );
  }
  return stale.length === limit;
}

export async function deleteSessionIndex(scope: Scope): Promise<void> {
  await scope.query("DELETE FROM taskkeel.indexed_sessions WHERE scope = $1", [scope.id]);
}

export async function searchSessions(
  scope: Scope,
  { queries, limit }: SessionSearch,
): Promise<ResultPage<IndexedEntry>[]> {
  const matches = "taskkeel.session_entries WHERE scope = $1 AND words @@ $2::tsquery AND tokens LIKE ALL ($3::text[])";
  const pages = queries.map((terms) =>
    scope.query<ResultPage<IndexedEntry>>(
      `SELECT (SELECT count(*)::int FROM ${matches}) AS total,
         array(SELECT entry FROM ${matches} ORDER BY time DESC LIMIT $4) AS items`,
      [scope.id, wordQuery(terms), terms.map(tokenPattern), limit],
    ),
  );
  return (await Promise.all(pages)).flat();
}
