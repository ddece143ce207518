import type { SessionState } from "../../session/rules/state.js";
import type { Tokens } from "../../session/rules/usage.js";
import type { OpenIndex } from "../../task/rules/open-index.js";

/** Records are bookkeeping: one that cannot be read counts as missing, and one long unused may be dropped. */
export interface RecordStore {
  readRecord<K extends keyof Records>(kind: K, key: string): Promise<Records[K] | undefined>;
  writeRecord<K extends keyof Records>(kind: K, key: string, record: Records[K]): Promise<void>;
  /** These two are for copying between stores. */
  listRecords(): Promise<StoredRecord[]>;
  putRecord(record: StoredRecord): Promise<void>;
}

export interface Records {
  /** What a caller knows of a task that is not its session's. */
  callers: SessionState;
  /** By `YYYY-MM`. */
  months: Tokens;
  /** The day on which something was last tidied. It is never copied. */
  sweeps: { day: string };
  /** There is one, called `open`. It is made anew in each store, and so is never copied. */
  indexes: OpenIndex;
}

export interface StoredRecord {
  kind: keyof Records;
  /** Its key, encoded. */
  name: string;
  record: object;
}

/** These are copied between stores. They change with many events, and need not survive a power cut. */
export const RECORD_KINDS = ["callers", "months"] as const satisfies (keyof Records)[];

/** Of the records of callers. */
export const RECORD_LIFETIME_DAYS = 90;
