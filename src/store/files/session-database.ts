import type { IndexedEntry, ResultPage, SessionSearch } from "../contract/archive.js";
import { type IndexedSession, sessionUpdate } from "../folders/search-sessions.js";
import { matchQuery, Sqlite, TOKENS_ONLY } from "./sqlite.js";

/** Raise it when the tables or the tokens change. */
const VERSION = 1;

const SCHEMA = `
  DROP TABLE IF EXISTS sessions; DROP TABLE IF EXISTS entries; DROP TABLE IF EXISTS words;
  CREATE TABLE sessions (name TEXT PRIMARY KEY, indexed TEXT) WITHOUT ROWID;
  CREATE TABLE entries (id INTEGER PRIMARY KEY, session TEXT, entry TEXT);
  CREATE INDEX entries_by_session ON entries (session);
  CREATE VIRTUAL TABLE words USING fts5 (text, ${TOKENS_ONLY});
`;

/** An entry's id is its time in seconds times this, plus a count. So the newest matches are found without sorting. */
const IDS_A_SECOND = 100_000;
/** A server answers its hooks between two writes. */
const SESSIONS_A_WRITE = 25;

/** The SQL of an index of sessions. */
export class SessionDatabase extends Sqlite {
  constructor(file: string) {
    super(file, VERSION, SCHEMA);
  }

  /** Makes it hold exactly the sessions in `stamps`. An empty stamp has the log read again the next time. */
  async catchUp(stamps: ReadonlyMap<string, string>, readLog: (name: string) => unknown[]): Promise<void> {
    const [all] = this.column("SELECT json_group_array(json(indexed)) FROM sessions");
    const known = new Map((JSON.parse(String(all)) as IndexedSession[]).map((each) => [each.name, each]));
    const changed = [...new Set([...known.keys(), ...stamps.keys()])].filter(
      (name) => !stamps.get(name) || stamps.get(name) !== known.get(name)?.stamp,
    );
    while (changed.length > 0) {
      this.write(() => {
        for (const name of changed.splice(0, SESSIONS_A_WRITE)) {
          const stamp = stamps.get(name);
          if (stamp === undefined) this.#remove(name);
          else this.#update(sessionUpdate({ name, stamp }, readLog(name), known.get(name)));
        }
      });
      await new Promise(setImmediate);
    }
  }

  search({ queries, limit }: SessionSearch): ResultPage<IndexedEntry>[] {
    const newest = `SELECT entry FROM entries WHERE id IN (
      SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT ?) ORDER BY id DESC`;
    return queries.map(matchQuery).map((query) => {
      const items = this.column(newest, query, limit).map((entry) => JSON.parse(String(entry)) as IndexedEntry);
      const count = (): number => Number(this.column("SELECT count(*) FROM words WHERE words MATCH ?", query)[0]);
      return { items, total: items.length < limit ? items.length : count() };
    });
  }

  #update({ keeps, added, ...indexed }: ReturnType<typeof sessionUpdate>): void {
    if (!keeps) this.#remove(indexed.name);
    const rows = added.map(({ entry, time, tokens }) => {
      const first = Math.min(Math.max(0, Math.floor(time / 1000)), 2 ** 36) * IDS_A_SECOND;
      const { lastInsertRowid } = this.database.run(
        "INSERT INTO entries SELECT coalesce(max(id) + 1, ?1), ?3, ?4 FROM entries WHERE id >= ?1 AND id < ?2",
        [BigInt(first), BigInt(first + IDS_A_SECOND), indexed.name, JSON.stringify(entry)],
      );
      return [lastInsertRowid, tokens.join(" ")];
    });
    for (const row of rows) this.database.run("INSERT INTO words (rowid, text) VALUES (?, ?)", row);
    this.database.run("REPLACE INTO sessions VALUES (?, ?)", [indexed.name, JSON.stringify(indexed)]);
  }

  #remove(name: string): void {
    this.database.run("DELETE FROM words WHERE rowid IN (SELECT id FROM entries WHERE session = ?)", name);
    this.database.run("DELETE FROM entries WHERE session = ?", name);
    this.database.run("DELETE FROM sessions WHERE name = ?", name);
  }
}
