import type { ScopeIndex } from "./contract/archive.js";
import type { LogStore } from "./contract/logs.js";
import type { ModeStore } from "./contract/mode.js";
import type { RecordStore } from "./contract/records.js";
import type { SessionStore } from "./contract/sessions.js";
import type { CheckpointStore, TaskFileStore, TaskStore } from "./contract/tasks.js";

/**
 * Where tasks are kept. A store holds no rules about them. The default scope is `""`, and no method ever shows one
 * scope's data in another. `contract/` has an interface for each kind of data, beside the suite that every store passes.
 */
export interface Store {
  /** Its folder or database, for people. */
  readonly location: string;
  /** It lasts only as long as this process, so nothing about it belongs on disk. */
  readonly isTransient?: boolean;
  /**
   * Runs `work` as if it were alone in the scope, and stores all of its changes or none. Once this resolves they are
   * durable. If nothing was changed, nothing is created. `work` may run more than once, so it must have no effects
   * outside the transaction. Work that only reads never waits long for a writer, even one that is suspended. Work that
   * writes fails once it has waited for `patienceMs`, but has then run at least once.
   */
  transact<T>(scope: string, work: (tx: Transaction) => Promise<T>, options?: TransactOptions): Promise<T>;
  index(scope: string): ScopeIndex;

  /** The scopes other than the default that hold anything. */
  listScopes(): Promise<string[]>;
  /** Calls `onChange` soon after anyone has changed anything in the scope. Returns the way to stop. */
  watch(scope: string, onChange: () => void): () => void;
  /** The folder in which an editor or an agent can open the scope's tasks, if they are files on this machine. */
  localFolder(scope: string): string | undefined;
  /** What keeps the store from working on this machine. It never rejects. */
  diagnose(scope: string): Promise<StoreProblem[]>;
  close(): Promise<void>;
}

export interface TransactOptions {
  patienceMs?: number;
  /** `work` runs only while no other writer can, so it may also change a file that writers share. It may still run again. */
  exclusive?: boolean;
  /** Called once anything has been written to a file on this machine. */
  onWrite?: (written: { changedTasks: boolean }) => void;
}

/** Reads see the transaction's own changes. */
export interface Transaction
  extends TaskStore,
    TaskFileStore,
    CheckpointStore,
    SessionStore,
    ModeStore,
    RecordStore,
    LogStore {
  /** Whether nothing has ever been stored in the scope. */
  isEmpty(): Promise<boolean>;
  /** Whether other writers wait while this transaction does. */
  readonly holdsLock: boolean;
}

export interface StoreProblem {
  cause: "permissions" | "disk_full" | "connection";
  error: unknown;
}
