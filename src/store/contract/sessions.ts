import type { LogEntry } from "../../session/rules/log.js";
import { decodeKey, encodeKey } from "../encoding.js";
import { END_OF_TIME } from "./archive.js";

/**
 * A session is one record and one log. A change of its `binding` is durable, and so is a log that is replaced or deleted.
 * The rest changes with most events, and need not survive a power cut. Callers with no session share the log of `""`.
 */
export interface SessionStore {
  /** Newest first. */
  listSessions(query?: SessionQuery): Promise<StoredSession[]>;
  /** A record that cannot be read counts as missing. */
  readSession(id: string): Promise<SessionRecord | undefined>;
  /** `at` becomes the session's time. */
  writeSession(id: string, record: SessionRecord, at: string): Promise<void>;
  /** Oldest first. A line that cannot be parsed is skipped. */
  readSessionLog(id: string): Promise<LogEntry[]>;
  sessionLogBytes(id: string): Promise<number>;
  /** A transaction that does nothing but append waits for nobody, and does not fail if its entries cannot be written. */
  appendToSessionLog(id: string, entries: readonly LogEntry[], at: string): Promise<void>;
  /** The session keeps its time. */
  replaceSessionLog(id: string, entries: readonly LogEntry[]): Promise<void>;
  deleteSession(id: string): Promise<void>;
}

export interface SessionRecord {
  id: string;
  binding: Record<string, unknown>;
  memory: Record<string, unknown>;
}

export interface StoredSession extends SessionRecord {
  /** The time of its last event. */
  at: string;
}

export interface SessionQuery {
  since?: string;
  before?: string;
  limit?: number;
}

/** The name under which a session is stored. An id that is too long to be told from its name can be given by that name. */
export function sessionName(id: string): string {
  return /^[\w%\u4e00-\u9fff-]{30}~[\da-f]{64}$/.test(id) ? id : encodeKey(id) || "~";
}

/** For a session that has a log and no record. */
export function blankSession(name: string): SessionRecord {
  return { id: name === "~" ? "" : (decodeKey(name) ?? name), binding: {}, memory: {} };
}

export function selectSessions<T extends { at: string }>(all: readonly T[], query: SessionQuery = {}): T[] {
  const { since = "", before = END_OF_TIME, limit } = query;
  const wanted = all.filter(({ at }) => at >= since && at < before);
  return wanted.sort((a, b) => Number(a.at < b.at) - Number(a.at > b.at)).slice(0, limit);
}

export function changesBinding(before: SessionRecord | undefined, after: SessionRecord): boolean {
  return JSON.stringify(before?.binding ?? {}) !== JSON.stringify(after.binding);
}
