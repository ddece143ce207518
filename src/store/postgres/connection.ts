import type { Client, ClientConfig, Pool, PoolClient } from "pg";
import { TaskkeelError } from "../../errors/errors.js";

const CONNECT_MS = 4000;
const STATEMENT_MS = 8000;
export const MAX_LOCK_WAIT_MS = STATEMENT_MS - 1000;
/** After a failure to reach the database, calls fail at once for this long, so that waits do not add up. */
const BACK_OFF_MS = 1000;

/**
 * Runs one statement. Several may be sent as one if they have no values, and then the last one's rows come back.
 * A statement is sent without waiting for the answers to earlier ones, so those that are awaited together cost one round trip.
 */
export type Query = <Row extends object>(sql: string, values?: unknown[]) => Promise<Row[]>;

/** A pool of connections. Every wait is bounded, and every failure is a `storage_error` without the password. */
export class Connections {
  /** The URL without its credentials. */
  readonly location: string;
  #config: ClientConfig;
  #pool: Promise<Pool> | undefined;
  #down: { until: number; error: TaskkeelError } | undefined;

  constructor(url: string) {
    // With a bare `/` or `#` in it, the rest of a password would be taken for a name, and show in errors.
    const parts = /^postgres(?:ql)?:\/\/(?:[^/?#]*@)?([^@?#&;=\s]*)(\?[^@#]*)?$/.exec(url.trim());
    if (!parts) throw new TaskkeelError("invalid_config", (m) => m.badDatabaseUrl);
    this.location = `postgres://${parts[1]}`;
    this.#config = {
      connectionString: withLibpqSslMode(url.trim()),
      pipeline: true,
      fallback_application_name: "taskkeel",
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: STATEMENT_MS,
      keepAlive: true,
    };
  }

  /**
   * Lends a connection. Once a statement has failed, so does the loan, even if `work` swallowed the error; and the
   * connection is closed, which ends its transaction.
   */
  async use<T>(work: (query: Query) => Promise<T>): Promise<T> {
    const client = await this.#borrow();
    let failure: TaskkeelError | undefined;
    let commitWasSent = false;
    const query: Query = async <Row>(sql: string, values?: unknown[]) => {
      if (failure) throw failure;
      const isCommit = sql.startsWith("COMMIT");
      commitWasSent ||= isCommit;
      try {
        return ([await client.query(sql, values)].flat().at(-1)?.rows ?? []) as Row[];
      } catch (cause) {
        // If the server refuses a statement, the commit behind it fails too. If the line drops, nobody knows.
        failure ??= this.#failed(cause, isCommit || (commitWasSent && !isFromServer(cause)));
        throw failure;
      }
    };
    try {
      return await work(query).finally(() => failure && Promise.reject(failure));
    } finally {
      client.release(failure);
    }
  }

  /** A connection of its own, not yet made. */
  async newClient(): Promise<Client> {
    const { Client } = await import("pg");
    return new Client(this.#config);
  }

  async close(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await (await pool)?.end();
  }

  async #borrow(): Promise<PoolClient> {
    if (this.#down && performance.now() < this.#down.until) throw this.#down.error;
    const config = this.#config;
    this.#pool ??= this.#openPool();
    try {
      return await (await this.#pool).connect();
    } catch (cause) {
      const plain = config.connectionString?.replace(/\bsslmode=prefer\b/, "sslmode=disable");
      if (plain === config.connectionString || !String(cause).includes("does not support SSL"))
        throw this.#failed(cause, false);
      // The driver does not fall back by itself, as `prefer` asks.
      if (config === this.#config) [this.#config, this.#pool] = [{ ...config, connectionString: plain }, undefined];
      return this.#borrow();
    }
  }

  async #openPool(): Promise<Pool> {
    const { Client, Pool } = await import("pg");
    // If it is the driver that gives up on a login, as with no password, it leaves the socket to keep us alive.
    class Closing extends Client {
      constructor(config?: string | ClientConfig) {
        super(config);
        this.connection.once("error", () => this.connection.stream.destroy());
      }
    }
    // A connection that drops is reported by the next statement on it. Unheard, the event would end the process.
    const ignore = (): void => undefined;
    return new Pool({ ...this.#config, Client: Closing, allowExitOnIdle: true })
      .on("error", ignore)
      .on("connect", (client) => client.on("error", ignore));
  }

  #failed(cause: unknown, committing: boolean): TaskkeelError {
    const { message, code } = cause as { message?: string; code?: string };
    const reason = message || code || "";
    const unchanged = new TaskkeelError("storage_error", (m) => m.storageFailed(this.location, reason));
    // The server's own refusal of one statement says nothing about the next.
    if (!isFromServer(cause)) this.#down = { until: performance.now() + BACK_OFF_MS, error: unchanged };
    return committing ? new TaskkeelError("storage_error", (m) => m.unconfirmed(this.location, reason)) : unchanged;
  }
}

function isFromServer(error: unknown): boolean {
  return error instanceof Error && "severity" in error;
}

/** Left alone, the driver takes every `sslmode` for `verify-full`. This makes each mean what it means to psql. */
function withLibpqSslMode(url: string): string {
  const [address, query] = url.split("?");
  const given = new URLSearchParams(query);
  const mode = given.get("sslmode") ?? process.env.PGSSLMODE;
  if (!mode || given.has("uselibpqcompat")) return url;
  const others = query?.split("&").filter((pair) => !pair.startsWith("sslmode=")) ?? [];
  return `${address}?${[...others, `sslmode=${mode === "allow" ? "prefer" : mode}`, "uselibpqcompat=true"].join("&")}`;
}

/**
 * Begins a transaction that no other with the same `lock` overlaps, and says whether it got the lock, which without a
 * wait it may not. If this process freezes, the server ends the transaction, so that other replicas can go on.
 */
export async function beginLocked(query: Query, lock: bigint, waitMs: number): Promise<boolean> {
  const [row] = await query<{ held: boolean }>(`
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = ${waitMs || MAX_LOCK_WAIT_MS};
    SET LOCAL idle_in_transaction_session_timeout = ${2 * STATEMENT_MS};
    SELECT ${waitMs ? `true AS held, pg_advisory_xact_lock('${lock}')` : `pg_try_advisory_xact_lock('${lock}') AS held`}`);
  return row?.held === true;
}

/** Rolls the open transaction back if `work` throws. */
export function orRollBack<T>(query: Query, work: Promise<T>): Promise<T> {
  return work.catch(async (error: unknown) => {
    await query("ROLLBACK");
    throw error;
  });
}
