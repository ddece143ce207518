import type { LogAppend } from "../contract/logs.js";
import { checkpointStore } from "../folders/checkpoints.js";
import { taskFileStore } from "../folders/task-files.js";
import { taskStore } from "../folders/tasks.js";
import type { Transaction } from "../store.js";
import { updateIndex } from "./archive-index.js";
import { appendLog, readRows, replaceRows } from "./logs.js";
import { recordStore } from "./records.js";
import type { Scope } from "./scope.js";
import { sessionStore } from "./sessions.js";
import { TaskRows } from "./task-rows.js";

export interface PostgresTransaction extends Transaction {
  scope: Scope;
  rows: TaskRows;
  /** Writes what waits for the end of the work. */
  finish(): Promise<void>;
}

export function postgresTransaction(scope: Scope): PostgresTransaction {
  const rows = new TaskRows(scope);
  const logAppends: LogAppend[] = [];
  const afterSnapshot: (() => Promise<unknown>)[] = [];
  return {
    scope,
    rows,
    isEmpty: async () => scope.id === null,
    ...taskStore(rows),
    ...taskFileStore(rows),
    ...checkpointStore(rows),
    holdsLock: !scope.isSnapshot,
    ...sessionStore(scope, afterSnapshot),
    ...recordStore(scope),
    readLog: (log) => readRows(scope, log),
    replaceLog: (log, entries) => replaceRows(scope, log, entries),
    appendLog: (log, entry, maxEntries) => void logAppends.push({ log, entry, maxEntries }),
    readMode: async () => scope.mode,
    async writeMode(mode) {
      await scope.change("data", "UPDATE taskkeel.scopes SET mode = $2 WHERE id = $1", [mode]);
      scope.mode = mode;
    },
    async finish() {
      await updateIndex(scope, rows);
      for (const append of afterSnapshot) await append();
      for (const append of logAppends) await appendLog(scope, append);
    },
  };
}
