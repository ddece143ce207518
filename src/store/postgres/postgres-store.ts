import { TaskkeelError } from "../../errors/errors.js";
import type { ScopeIndex } from "../contract/archive.js";
import { Queues } from "../queue.js";
import type { Store, StoreProblem, TransactOptions } from "../store.js";
import { listArchive, listTags, searchArchive } from "./archive-index.js";
import { beginLocked, Connections, MAX_LOCK_WAIT_MS, orRollBack, type Query } from "./connection.js";
import { announcement, Listener, TOUCH_SCOPE } from "./listener.js";
import { migrate } from "./migrations.js";
import { Scope, scopeKey } from "./scope.js";
import { deleteSessionIndex, indexSessions, searchSessions, staleSessions } from "./session-index.js";
import { type PostgresTransaction, postgresTransaction } from "./transaction.js";

const REINDEX_BATCH = 50;
/** Writers wait while so many sessions are indexed. */
const SESSION_BATCH = 5;

type Work<T> = (tx: PostgresTransaction) => Promise<T>;

/** Keeps tasks in PostgreSQL 15 or later. Nothing connects until it is first used. */
export class PostgresStore implements Store {
  readonly location: string;
  readonly #connections: Connections;
  readonly #listener: Listener;
  /** By scope, so that a busy one holds one connection of the pool, and leaves the rest to the others. */
  readonly #queues = new Queues();
  #migrated = false;

  constructor(url: string) {
    this.#connections = new Connections(url);
    this.location = this.#connections.location;
    this.#listener = new Listener(this.#connections);
  }

  /** If another process holds the scope's lock, `work` first runs on a snapshot, which is enough for a read. */
  transact<T>(name: string, work: Work<T>, options: TransactOptions = {}): Promise<T> {
    const { patienceMs = MAX_LOCK_WAIT_MS, exclusive } = options;
    const run = async (query: Query): Promise<T> => {
      const begin = (waitMs: number): Promise<[boolean, Scope]> =>
        Promise.all([beginLocked(query, scopeKey(name), waitMs), Scope.read(query, name)]);
      const [isLocked, scope] = await begin(0);
      if (isLocked) return underLock(scope, work);
      const read = exclusive ? undefined : await onSnapshot(query, name, work);
      return read ? read.value : underLock((await begin(Math.max(1, Math.min(patienceMs, MAX_LOCK_WAIT_MS))))[1], work);
    };
    const tooLate = (): Error => new TaskkeelError("storage_error", (m) => m.storageFailed(this.location, m.tooBusy));
    return this.#queues.runWithin(name, patienceMs, () => this.#use(run), tooLate);
  }

  index(name: string): ScopeIndex {
    return {
      list: (query) => this.#read(name, (scope) => listArchive(scope, query)),
      search: (query) => this.#read(name, (scope) => searchArchive(scope, query)),
      tags: () => this.#read(name, listTags),
      rebuild: () => this.#reindex(name),
      searchSessions: async (search) => {
        let isBehind = (await this.#read(name, (scope) => staleSessions(scope, 1))).length > 0;
        while (isBehind)
          isBehind = await this.transact(name, (tx) => indexSessions(tx.scope, SESSION_BATCH), { exclusive: true });
        return this.#read(name, (scope) => searchSessions(scope, search));
      },
    };
  }

  async #reindex(scope: string): Promise<number> {
    await this.transact(scope, (tx) => deleteSessionIndex(tx.scope), { exclusive: true });
    const slugs = await this.transact(scope, (tx) => tx.rows.list("archive", "folders"));
    for (let start = 0; start < slugs.length; start += REINDEX_BATCH) {
      await this.transact(scope, async ({ rows }) => {
        for (const slug of slugs.slice(start, start + REINDEX_BATCH)) await rows.markForIndex(`archive/${slug}`);
      });
    }
    return slugs.length;
  }

  async listScopes(): Promise<string[]> {
    const sql = "SELECT name FROM taskkeel.scopes WHERE name <> '' ORDER BY name";
    return (await this.#use((query) => query<{ name: string }>(sql))).map(({ name }) => name);
  }

  watch(scope: string, onChange: () => void): () => void {
    void this.diagnose(); // The listener needs the schema, and may be the first to connect.
    return this.#listener.watch(scope, onChange);
  }

  localFolder(): undefined {
    return undefined;
  }

  diagnose(): Promise<StoreProblem[]> {
    return this.#use((query) => query("SELECT 1")).then(
      () => [],
      (error: unknown) => [{ cause: "connection", error }],
    );
  }

  async close(): Promise<void> {
    this.#listener.stop();
    await this.#connections.close();
  }

  #read<T>(name: string, read: (scope: Scope) => Promise<T>): Promise<T> {
    return this.#use(async (query) => read(await Scope.read(query, name)));
  }

  #use<T>(work: (query: Query) => Promise<T>): Promise<T> {
    return this.#connections.use(async (query) => {
      if (!this.#migrated) await migrate(query);
      this.#migrated = true;
      return work(query);
    });
  }
}

async function underLock<T>(scope: Scope, work: Work<T>): Promise<T> {
  const { query, name } = scope;
  const tx = postgresTransaction(scope);
  const result = await orRollBack(query, work(tx));
  await orRollBack(query, tx.finish());
  if (scope.changed === "nothing") await query("COMMIT");
  else {
    if (scope.changed === "bookkeeping") query("SET LOCAL synchronous_commit = off").catch(() => undefined);
    await scope.change("bookkeeping", TOUCH_SCOPE, []);
    // After the commit: a transaction that notifies holds a lock on the whole server while it is flushed.
    await query(`COMMIT; ${announcement(name)}${scope.isNew ? announcement("") : ""}`);
  }
  return result;
}

/** Returns nothing if `work` turned out to write. */
async function onSnapshot<T>(query: Query, name: string, work: Work<T>): Promise<{ value: T } | undefined> {
  const [, scope] = await Promise.all([
    query("ROLLBACK; BEGIN ISOLATION LEVEL REPEATABLE READ"),
    Scope.read(query, name),
  ]);
  scope.isSnapshot = true;
  const tx = postgresTransaction(scope);
  const outcome = await work(tx).then(
    (value) => ({ value }),
    (error: unknown) => ({ error }),
  );
  await query("ROLLBACK");
  if (scope.needsLock) return undefined;
  if ("error" in outcome) throw outcome.error;
  await tx.finish();
  return outcome;
}
