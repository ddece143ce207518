import { PostgresStore } from "./store/postgres/postgres-store.js";
import type { Store } from "./workspace/workspace.js";

/**
 * A store in PostgreSQL 15 or later, for `openWorkspace({ store })`. Share one among all of a process's workspaces: it
 * holds the pool. It connects and creates its schema when it is first used, and keeps no process alive.
 *
 * Throws if `url` is not of the form `postgres://user:password@host/database`.
 */
export function postgresStore(url: string): Store & { close(): Promise<void> } {
  return new PostgresStore(url) as unknown as Store & { close(): Promise<void> };
}
