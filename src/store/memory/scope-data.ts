import type { Mode } from "../../plan-mode/rules/mode.js";
import type { Records } from "../contract/records.js";

export interface TaskData {
  files: ReadonlyMap<string, Buffer>;
  changedAt: number;
}

export interface RecordData {
  kind: keyof Records;
  name: string;
  json: string;
  writtenAt: number;
}

export interface SessionData {
  at: string;
  json?: string;
  log: readonly string[];
}

/** All that one scope holds. It is never changed, only replaced, and entries are JSON so that no caller shares one. */
export interface ScopeData {
  mode: Mode;
  /** By location. */
  tasks: ReadonlyMap<string, TaskData>;
  /** By kind and name. */
  records: ReadonlyMap<string, RecordData>;
  logs: ReadonlyMap<string, readonly string[]>;
  /** By name. */
  sessions: ReadonlyMap<string, SessionData>;
}

export const EMPTY: ScopeData = {
  mode: "build",
  tasks: new Map(),
  records: new Map(),
  logs: new Map(),
  sessions: new Map(),
};

/** The scope as one transaction sees it. Storing the transaction is keeping its `data`. */
export interface Draft {
  data: ScopeData;
}

/** A copy of `map` in which `key` has `value`, or is missing if there is none. */
export function withEntry<Value>(map: ReadonlyMap<string, Value>, key: string, value?: Value): Map<string, Value> {
  const copy = new Map(map);
  if (value === undefined) copy.delete(key);
  else copy.set(key, value);
  return copy;
}
