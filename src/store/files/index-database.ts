import { normalised } from "../../text/normalise.js";
import {
  type ArchiveEntry,
  type ArchiveQuery,
  END_OF_TIME,
  LISTED_TAGS,
  type ResultPage,
  type SearchQuery,
} from "../contract/archive.js";
import { PART_WEIGHTS, RANKED_MATCHES } from "../folders/search-tasks.js";
import { type Database, loadSqlite, rollBack, type Sqlite, type Statement, type Value } from "./sqlite.js";

/** Raise it when the tables or the tokens change: an index of another version is rebuilt. */
const VERSION = 1;

const SCHEMA = `
  DROP TABLE IF EXISTS tasks; DROP TABLE IF EXISTS tags; DROP TABLE IF EXISTS words; DROP TABLE IF EXISTS listing;
  CREATE TABLE tasks (id INTEGER PRIMARY KEY, slug TEXT UNIQUE, finished TEXT, fingerprint TEXT, entry TEXT);
  CREATE INDEX tasks_by_time ON tasks (finished, slug);
  CREATE INDEX tasks_unsettled ON tasks (slug) WHERE fingerprint IS NULL;
  CREATE TABLE tags (tag TEXT, task INTEGER, PRIMARY KEY (tag, task)) WITHOUT ROWID;
  CREATE INDEX tags_by_task ON tags (task);
  CREATE VIRTUAL TABLE words USING fts5 (
    title, todos, notes, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#'"
  );
  INSERT INTO words (words, rank) VALUES ('hashsize', 16000000), ('automerge', 8);
  CREATE TABLE listing (stamp TEXT);
  INSERT INTO listing VALUES ('');
  PRAGMA user_version = ${VERSION};
`;

const TAGGED = "SELECT task FROM tags WHERE tag = ?";

/** A SQLite that can hold the index. Some builds have no FTS5, or one that is too old. */
export function loadIndexSqlite(): Promise<Sqlite | undefined> {
  return loadSqlite("CREATE VIRTUAL TABLE probe USING fts5 (text, content = '', contentless_delete = 1)");
}

export interface IndexRow {
  entry: ArchiveEntry;
  /** The tokens of its title, its todos and its notes. */
  texts: string[];
  /** None for a folder that may still be filling, which is then read again at the next query. */
  fingerprint: string | null;
}

/** The SQL of the archive index. */
export class IndexDatabase {
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(database: Database) {
    this.#database = database;
    try {
      database.exec("PRAGMA busy_timeout = 5000; PRAGMA synchronous = NORMAL");
      const outdated = (): boolean => this.#column("PRAGMA user_version")[0] !== VERSION;
      if (outdated()) this.#write(() => outdated() && database.exec(SCHEMA));
    } catch (error) {
      this.close(); // Windows cannot delete a damaged file while it is open.
      throw error;
    }
  }

  /** The state of the archive folder when the index last held exactly its tasks. */
  get listingStamp(): string {
    return String(this.#column("SELECT stamp FROM listing")[0]);
  }

  set listingStamp(stamp: string) {
    this.#write(() => this.#statement("UPDATE listing SET stamp = ?").run(stamp));
  }

  slugs(): string[] {
    return JSON.parse(String(this.#column("SELECT json_group_array(slug) FROM tasks")[0])) as string[];
  }

  unstableSlugs(): string[] {
    return this.#column("SELECT slug FROM tasks WHERE fingerprint IS NULL").map(String);
  }

  fingerprint(slug: string): unknown {
    return this.#column("SELECT fingerprint FROM tasks WHERE slug = ?", slug)[0];
  }

  /** Removes the tasks named in `slugs`, then adds `rows`. */
  replace(slugs: readonly string[], rows: readonly IndexRow[]): void {
    this.#write(() => {
      const ids = this.#column(
        "SELECT id FROM tasks WHERE slug IN (SELECT value FROM json_each(?))",
        JSON.stringify(slugs),
      );
      for (const id of ids) {
        this.#statement("DELETE FROM words WHERE rowid = CAST(? AS INTEGER)").run(id);
        this.#statement("DELETE FROM tags WHERE task = ?").run(id);
        this.#statement("DELETE FROM tasks WHERE id = ?").run(id);
      }
      for (const { entry, texts, fingerprint } of rows) {
        const { lastInsertRowid: id } = this.#statement("INSERT INTO tasks VALUES (NULL, ?, ?, ?, ?)").run(
          entry.slug,
          entry.completed_at,
          fingerprint,
          JSON.stringify(entry),
        );
        for (const tag of entry.tags)
          this.#statement("INSERT OR IGNORE INTO tags VALUES (?, ?)").run(normalised(tag), id);
        this.#statement("INSERT INTO words (rowid, title, todos, notes) VALUES (CAST(? AS INTEGER), ?, ?, ?)").run(
          id,
          ...texts,
        );
      }
    });
  }

  list({ tag, since = "", before = END_OF_TIME, offset, limit }: ArchiveQuery): ResultPage<ArchiveEntry> {
    const tasks = `tasks WHERE finished >= ? AND finished < ?${tag === undefined ? "" : ` AND id IN (${TAGGED})`}`;
    const filter = [since, before, ...(tag === undefined ? [] : [normalised(tag)])];
    const page = `SELECT entry FROM ${tasks} ORDER BY finished DESC, slug DESC LIMIT ? OFFSET ?`;
    return {
      items: this.#column(page, ...filter, limit, offset).map((entry) => JSON.parse(String(entry)) as ArchiveEntry),
      total: Number(this.#column(`SELECT count(*) FROM ${tasks}`, ...filter)[0]),
    };
  }

  /** Returns slugs. */
  search({ terms, tag, before, offset, limit }: SearchQuery): ResultPage<string> {
    if (terms.length === 0) return { items: [], total: 0 };
    // A token never holds a quotation mark.
    const query = terms.map(({ tokens, prefix }) => `"${tokens.join(" ")}"${prefix ? "*" : ""}`).join(" AND ");
    // The plus keeps SQLite from running the search once for each task that passes a filter.
    const tagged = tag === undefined ? "" : ` AND +rowid IN (${TAGGED})`;
    const earlier = before === undefined ? "" : " AND +rowid IN (SELECT id FROM tasks WHERE finished < ?)";
    const matches = `words WHERE words MATCH ?${tagged}${earlier}`;
    const filter = [query, tag && normalised(tag), before].filter((value) => value !== undefined);
    const newest = `FROM ${matches} ORDER BY rowid DESC LIMIT ? OFFSET ?`;
    const ranked = `
      SELECT slug FROM (
        SELECT * FROM (SELECT rowid AS id, bm25(words, ${PART_WEIGHTS.join()}) AS score ${newest}) ORDER BY score, id DESC LIMIT ? OFFSET ?
      ) JOIN tasks USING (id) ORDER BY score, id DESC`;
    const rest = `SELECT slug FROM (SELECT rowid AS id ${newest}) JOIN tasks USING (id) ORDER BY id DESC`;
    const restFrom = Math.max(offset, RANKED_MATCHES);
    return {
      items: [
        ...this.#column(ranked, ...filter, RANKED_MATCHES, 0, limit, offset),
        ...this.#column(rest, ...filter, Math.max(0, offset + limit - restFrom), restFrom),
      ].map(String),
      total: Number(this.#column(`SELECT count(*) FROM ${matches}`, ...filter)[0]),
    };
  }

  tags(): ResultPage<{ tag: string; count: number }> {
    const sql =
      "SELECT json_object('tag', tag, 'count', count(*)) FROM tags GROUP BY tag ORDER BY count(*) DESC, tag LIMIT ?";
    const items = this.#column(sql, LISTED_TAGS).map(
      (row) => JSON.parse(String(row)) as { tag: string; count: number },
    );
    return { items, total: items.length };
  }

  close(): void {
    this.#statements.clear();
    this.#database.close();
  }

  #statement(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #column(sql: string, ...parameters: Value[]): Value[] {
    return this.#statement(sql)
      .all(...parameters)
      .flatMap((row) => Object.values(row));
  }

  #write(change: () => void): void {
    this.#database.exec("BEGIN IMMEDIATE");
    try {
      change();
      this.#database.exec("COMMIT");
    } catch (error) {
      rollBack(this.#database);
      throw error;
    }
  }
}
