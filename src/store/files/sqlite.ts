import sqlite, { type Database, type SQLiteValue } from "node-sqlite3-wasm";
import type { Term } from "../../archive/rules/search.js";

/** The driver's lock is a folder, which is slow to make for each statement. The journal is empty between writes. */
const SETTINGS = `
  PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_size_limit = 0; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY;
`;

/** The options of an FTS5 table that holds our own tokens, and no text. */
export const TOKENS_ONLY = `content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#'"`;

/** A database of this name needs no closing. */
export const IN_MEMORY = ":memory:";

export function isSqliteError(error: unknown): boolean {
  return error instanceof sqlite.SQLite3Error;
}

/** The FTS5 query for every term. A token never holds a quotation mark. */
export function matchQuery(terms: readonly Term[]): string {
  return terms.map(({ tokens, prefix }) => `"${tokens.join(" ")}"${prefix ? "*" : ""}`).join(" AND ");
}

/** What the indexes in SQLite share. Only one connection at a time may use a file. */
export class Sqlite {
  /** The garbage collector does not free WebAssembly's memory by itself. */
  static readonly #unused = new FinalizationRegistry<Database>((database) => database.isOpen && database.close());
  protected readonly database: Database;

  /** `schema` runs on a file of another version. The driver makes a new file for its owner only, which suits trails. */
  constructor(file: string, version: number, schema: string) {
    this.database = new sqlite.Database(file);
    if (file === IN_MEMORY) Sqlite.#unused.register(this, this.database);
    try {
      this.database.exec(SETTINGS);
      if (this.column("PRAGMA user_version")[0] !== version)
        this.write(() => this.database.exec(`${schema} PRAGMA user_version = ${version};`));
    } catch (error) {
      this.close(); // Windows cannot delete a damaged file while it is open.
      throw error;
    }
  }

  close(): void {
    this.database.close();
  }

  protected column(sql: string, ...parameters: SQLiteValue[]): SQLiteValue[] {
    return this.database.all(sql, parameters).flatMap((row) => Object.values(row) as SQLiteValue[]);
  }

  protected write(change: () => void): void {
    this.database.exec("BEGIN IMMEDIATE");
    try {
      change();
      this.database.exec("COMMIT");
    } finally {
      if (this.database.inTransaction) this.database.exec("ROLLBACK");
    }
  }
}
