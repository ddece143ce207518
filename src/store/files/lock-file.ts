import { accessSync, closeSync, constants, existsSync, openSync, readFileSync, statSync, truncateSync } from "node:fs";
import { TaskkeelError } from "../../errors/errors.js";
import { type Database, hasSqliteCode, rollBack, type Sqlite } from "./sqlite.js";

// The lock file is an empty SQLite database. A write transaction on it is the only lock that the first release knows.

/** Zeros are no database, and need no room on a full disk. */
const BAR_BYTES = 512;
const SYSTEM_LOCKS = "/proc/locks";
/** SQLite locks bytes from 2³⁰ on. */
const SQLITE_BYTES = "107374\\d{4}";

/** A connection to a lock file. */
export class LockFile {
  #open: { identity: string; database: Database } | undefined;

  /** What it takes is held until `release`, or until this process dies. */
  take(Driver: Sqlite, file: string): "taken" | "busy" | "barred" {
    try {
      // With a journal on disk, each transaction would make and delete a file. Node 24 does not let it be turned off.
      this.#connect(Driver, file).exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
      return "taken";
    } catch (cause) {
      if (hasSqliteCode(cause, "BUSY")) return "busy";
      if (hasSqliteCode(cause, "NOTADB")) return "barred";
      if (cause instanceof Error && "syscall" in cause) throw cause;
      throw new TaskkeelError("storage_error", (m) => m.cannotLock(file, String(cause)), { cause });
    }
  }

  release(): void {
    if (this.#open) rollBack(this.#open.database);
  }

  close(): void {
    this.#open?.database.close();
    this.#open = undefined;
  }

  #connect(Driver: Sqlite, file: string): Database {
    prepare(file);
    // The file may have been deleted and made again. While it is open here, no other can get its inode.
    const identity = `${inode(file)} ${file}`;
    if (this.#open?.identity !== identity) {
      this.close();
      this.#open = { identity, database: new Driver(file) };
    }
    return this.#open.database;
  }
}

/** Makes SQLite refuse any new transaction on the file, which is how a process without SQLite keeps them out. */
export function bar(file: string): void {
  prepare(file);
  truncateSync(file, BAR_BYTES);
}

export function unbar(file: string): void {
  if (existsSync(file)) truncateSync(file, 0);
}

/**
 * Whether a process can be seen to have a transaction on the file, which only Linux shows. SQLite locks a file before it
 * reads it, so once the file is barred, every transaction has either seen the bar or is listed.
 */
export function isSeenInUse(file: string): boolean {
  if (process.platform !== "linux") return false;
  // The device is not compared, since `stat` reports another one on btrfs and overlay file systems.
  const lock = new RegExp(`:${inode(file)} ${SQLITE_BYTES} `);
  try {
    // A long list is handed over in pieces, and may shift between them.
    return [1, 2].some(() => lock.test(readFileSync(SYSTEM_LOCKS, "latin1")));
  } catch {
    return false;
  }
}

function prepare(file: string): void {
  // For the system's own reason if it cannot be made. Closing an existing file would drop this process's lock on it.
  if (!existsSync(file)) closeSync(openSync(file, "a"));
  // SQLite would open a file that it cannot write all the same, and then lock nobody out.
  accessSync(file, constants.W_OK);
}

function inode(file: string): bigint {
  return statSync(file, { bigint: true }).ino;
}
