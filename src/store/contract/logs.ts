import type { RecentTask } from "../../tools/rules/api.js";

export interface LogStore {
  /** Oldest first. */
  readLog<K extends keyof Logs>(log: K): Promise<Logs[K][]>;
  /** Best effort, once the transaction has succeeded. The log never holds more than `maxEntries`. */
  appendLog<K extends keyof Logs>(log: K, entry: Logs[K], maxEntries: number): void;
  replaceLog<K extends keyof Logs>(log: K, entries: readonly Logs[K][]): Promise<void>;
}

export interface Logs {
  summary: RecentTask;
  /** What went wrong in a hook, where nobody could be told. */
  faults: { ts: string; message: string };
}

export const LOG_NAMES = ["summary", "faults"] as const satisfies (keyof Logs)[];

/** An entry that waits for its transaction to succeed. */
export interface LogAppend {
  log: keyof Logs;
  entry: object;
  maxEntries: number;
}
