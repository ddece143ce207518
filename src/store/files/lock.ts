import { accessSync, closeSync, constants, existsSync, openSync } from "node:fs";
import { TaskkeelError } from "../../core/errors.js";
import { hasSqliteCode, openDatabase } from "./sqlite.js";

const PATIENCE_MS = 60_000;

/**
 * Runs `work` while no other process or caller holds `file`. The lock is a write transaction on an empty SQLite
 * database: that works alike on every system, and the system frees it when its holder dies.
 */
export async function withLock<T>(file: string, work: () => Promise<T>): Promise<T> {
  // For the system's own reason if it cannot be made. Closing an existing file would drop this process's lock on it.
  if (!existsSync(file)) closeSync(openSync(file, "a"));
  // SQLite would open a file that it cannot write all the same, and then lock nobody out.
  accessSync(file, constants.W_OK);
  const database = await openDatabase(file);
  try {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      try {
        database.exec("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE");
        break;
      } catch (cause) {
        if (!hasSqliteCode(cause, "BUSY") || Date.now() > deadline) {
          throw new TaskkeelError("storage_error", (m) => m.cannotLock(file, String(cause)), { cause });
        }
        await new Promise((resolve) => setTimeout(resolve, 1 + Math.random() * 6));
      }
    }
    return await work();
  } finally {
    if (database.inTransaction) database.exec("ROLLBACK");
    database.close();
  }
}
