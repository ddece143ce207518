import type { Mode } from "../../plan-mode/rules/mode.js";
import { sha256 } from "../encoding.js";
import type { Query } from "./connection.js";

/** Stands for a scope in locks and notifications. */
export function scopeKey(name: string): bigint {
  return sha256(`taskkeel:${name}`).readBigInt64BE();
}

type Weight = "bookkeeping" | "data";

/** One scope on one connection. Every statement filters by its `id`, and no row has a null one. */
export class Scope {
  readonly name: string;
  readonly query: Query;
  id: string | null = null;
  mode: Mode = "build";
  isNew = false;
  /** It is read from a snapshot, without its lock. A change then throws, and sets `needsLock`. */
  isSnapshot = false;
  needsLock = false;
  /** The weightiest change so far. Bookkeeping need not survive a crash of the database. */
  changed: "nothing" | Weight = "nothing";

  private constructor(query: Query, name: string) {
    this.query = query;
    this.name = name;
  }

  static async read(query: Query, name: string): Promise<Scope> {
    const [row] = await query("SELECT id, mode FROM taskkeel.scopes WHERE name = $1", [name]);
    return Object.assign(new Scope(query, name), row);
  }

  /**
   * Sends a statement that changes something, with the scope's id as `$1`. It does not wait for the answer: later reads
   * still see the change, and if it fails, so does the commit.
   */
  async change(weight: Weight, sql: string, values: unknown[]): Promise<void> {
    await this.#beforeChange(weight);
    this.query(sql, [this.id, ...values]).catch(() => undefined);
  }

  async changeReturning<Row extends object>(weight: Weight, sql: string, values: unknown[]): Promise<Row[]> {
    await this.#beforeChange(weight);
    return this.query(sql, [this.id, ...values]);
  }

  /** The first change makes the scope. */
  async #beforeChange(weight: Weight): Promise<void> {
    this.needsLock = this.isSnapshot;
    if (this.needsLock) throw new Error("A snapshot cannot be changed.");
    if (this.id === null) {
      const [row] = await this.query("INSERT INTO taskkeel.scopes (name) VALUES ($1) RETURNING id", [this.name]);
      Object.assign(this, row, { isNew: true });
    }
    if (this.changed !== "data") this.changed = weight;
  }
}
