import type { AgentRecord } from "../../agent-states/rules/record.js";
import type { SessionRecord } from "../../session/rules/records.js";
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
  sessions: SessionRecord;
  /** The conversation that a host process last held. */
  processes: { session: string };
  /** By session. */
  memories: SessionRecord;
  /** By `YYYY-MM`. */
  months: Tokens;
  /** There is one, called `open`. It is made anew in each store, and so is never copied. */
  indexes: OpenIndex;
  /** There is one, called `all`. It tells of processes that run now, and so is never copied. */
  agents: { agents: AgentRecord[] };
}

export interface StoredRecord {
  kind: keyof Records;
  /** Its key, encoded. */
  name: string;
  record: object;
}

export const RECORD_KINDS = ["sessions", "processes", "memories", "months"] as const satisfies (keyof Records)[];
export const RECORD_LIFETIME_DAYS = 90;

/** These change with most events, and need not survive a power cut. */
export function isVolatile(kind: keyof Records): boolean {
  return kind === "memories" || kind === "months" || kind === "agents";
}
