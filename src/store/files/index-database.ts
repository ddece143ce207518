import type { SearchDocument } from "../../archive/rules/search.js";
import { normalised } from "../../text/lines.js";
import {
  type ArchiveEntry,
  type ArchiveQuery,
  END_OF_TIME,
  LISTED_TAGS,
  type ResultPage,
  type SearchQuery,
} from "../contract/archive.js";
import { documentTokens, RANKED_MATCHES } from "../folders/search-tasks.js";
import { matchQuery, Sqlite, TOKENS_ONLY } from "./sqlite.js";

/** Raise it when the tables or the tokens change: an index of another version is rebuilt. */
const VERSION = 1;

const SCHEMA = `
  DROP TABLE IF EXISTS tasks; DROP TABLE IF EXISTS tags; DROP TABLE IF EXISTS words; DROP TABLE IF EXISTS listing;
  CREATE TABLE tasks (id INTEGER PRIMARY KEY, slug TEXT UNIQUE, finished TEXT, fingerprint TEXT, entry TEXT);
  CREATE INDEX tasks_by_time ON tasks (finished, slug);
  CREATE INDEX tasks_unsettled ON tasks (slug) WHERE fingerprint IS NULL;
  CREATE TABLE tags (tag TEXT, task INTEGER, PRIMARY KEY (tag, task)) WITHOUT ROWID;
  CREATE INDEX tags_by_task ON tags (task);
  CREATE VIRTUAL TABLE words USING fts5 (title, todos, notes, ${TOKENS_ONLY});
  INSERT INTO words (words, rank) VALUES ('hashsize', 16000000), ('automerge', 8);
  CREATE TABLE listing (stamp TEXT);
  INSERT INTO listing VALUES ('');
`;

const TAGGED = "SELECT task FROM tags WHERE tag = ?";

/** What a match counts for in a task's title, its todos and its notes. */
const PART_WEIGHTS = [8, 3, 1];

export interface IndexRow {
  entry: ArchiveEntry;
  /** The tokens of its title, its todos and its notes. */
  texts: string[];
  /** None for a folder that may still be filling, which is then read again at the next query. */
  fingerprint: string | null;
}

export function indexRow(
  { entry, document }: { entry: ArchiveEntry; document: SearchDocument },
  fingerprint: IndexRow["fingerprint"],
): IndexRow {
  return { entry, texts: documentTokens(document).map((tokens) => tokens.join(" ")), fingerprint };
}

/** The SQL of the archive index. */
export class IndexDatabase extends Sqlite {
  constructor(file: string) {
    super(file, VERSION, SCHEMA);
  }

  /** The state of the archive folder when the index last held exactly its tasks. */
  get listingStamp(): string {
    return String(this.column("SELECT stamp FROM listing")[0]);
  }

  set listingStamp(stamp: string) {
    this.database.run("UPDATE listing SET stamp = ?", stamp);
  }

  slugs(): string[] {
    return JSON.parse(String(this.column("SELECT json_group_array(slug) FROM tasks")[0])) as string[];
  }

  unstableSlugs(): string[] {
    return this.column("SELECT slug FROM tasks WHERE fingerprint IS NULL").map(String);
  }

  fingerprint(slug: string): unknown {
    return this.column("SELECT fingerprint FROM tasks WHERE slug = ?", slug)[0];
  }

  /** Removes the tasks named in `slugs`, then adds `rows`. */
  replace(slugs: readonly string[], rows: readonly IndexRow[]): void {
    this.write(() => {
      const ids = this.column(
        "SELECT id FROM tasks WHERE slug IN (SELECT value FROM json_each(?))",
        JSON.stringify(slugs),
      );
      const database = this.database;
      for (const id of ids) {
        database.run("DELETE FROM words WHERE rowid = ?", [id]);
        database.run("DELETE FROM tags WHERE task = ?", [id]);
        database.run("DELETE FROM tasks WHERE id = ?", [id]);
      }
      for (const { entry, texts, fingerprint } of rows) {
        const task = [entry.slug, entry.completed_at, fingerprint, JSON.stringify(entry)];
        const id = database.run("INSERT INTO tasks VALUES (NULL, ?, ?, ?, ?)", task).lastInsertRowid;
        for (const tag of entry.tags) database.run("INSERT OR IGNORE INTO tags VALUES (?, ?)", [normalised(tag), id]);
        database.run("INSERT INTO words (rowid, title, todos, notes) VALUES (?, ?, ?, ?)", [id, ...texts]);
      }
    });
  }

  list({ tag, since = "", before = END_OF_TIME, offset, limit }: ArchiveQuery): ResultPage<ArchiveEntry> {
    const tasks = `tasks WHERE finished >= ? AND finished < ?${tag === undefined ? "" : ` AND id IN (${TAGGED})`}`;
    const filter = [since, before, ...(tag === undefined ? [] : [normalised(tag)])];
    const page = `SELECT entry FROM ${tasks} ORDER BY finished DESC, slug DESC LIMIT ? OFFSET ?`;
    return {
      items: this.column(page, ...filter, limit, offset).map((entry) => JSON.parse(String(entry)) as ArchiveEntry),
      total: Number(this.column(`SELECT count(*) FROM ${tasks}`, ...filter)[0]),
    };
  }

  /** Returns slugs. */
  search({ terms, tag, before, offset, limit }: SearchQuery): ResultPage<string> {
    if (terms.length === 0) return { items: [], total: 0 };
    const query = matchQuery(terms);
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
        ...this.column(ranked, ...filter, RANKED_MATCHES, 0, limit, offset),
        ...this.column(rest, ...filter, Math.max(0, offset + limit - restFrom), restFrom),
      ].map(String),
      total: Number(this.column(`SELECT count(*) FROM ${matches}`, ...filter)[0]),
    };
  }

  tags(): { tag: string; count: number }[] {
    const sql = "SELECT tag, count(*) AS count FROM tags GROUP BY tag ORDER BY count DESC, tag LIMIT ?";
    return this.database.all(sql, LISTED_TAGS).map(({ tag, count }) => ({ tag: String(tag), count: Number(count) }));
  }
}
