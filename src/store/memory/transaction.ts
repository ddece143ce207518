import { newestFirst, type TrailEntry } from "../../trail/rules/entry.js";
import type { LogAppend, LogStore } from "../contract/logs.js";
import { RECORD_KINDS, RECORD_LIFETIME_DAYS, type RecordStore, type StoredRecord } from "../contract/records.js";
import type { TrailStore } from "../contract/trails.js";
import { encodeKey } from "../encoding.js";
import { checkpointStore } from "../folders/checkpoints.js";
import { taskFileStore } from "../folders/task-files.js";
import { taskStore } from "../folders/tasks.js";
import type { Transaction } from "../store.js";
import { type Draft, EMPTY, type ScopeData, withEntry } from "./scope-data.js";
import { taskFolders } from "./task-folders.js";

const RECORD_LIFETIME_MS = RECORD_LIFETIME_DAYS * 24 * 60 * 60 * 1000;

const encode = (entries: readonly object[]): string[] => entries.map((entry) => JSON.stringify(entry));
const decode = <Entry>(lines: readonly string[] = []): Entry[] => lines.map((line) => JSON.parse(line) as Entry);

/** Appends to logs are only collected in `appends`, for `withAppends` to carry out once the work has succeeded. */
export function memoryTransaction(draft: Draft, appends: LogAppend[]): Transaction {
  const folders = taskFolders(draft);
  return {
    isEmpty: async () => draft.data === EMPTY,
    ...taskStore(folders),
    ...taskFileStore(folders),
    ...checkpointStore(folders),
    ...trailStore(draft),
    ...recordStore(draft),
    ...logStore(draft, appends),
    readMode: async () => draft.data.mode,
    async writeMode(mode) {
      draft.data = { ...draft.data, mode };
    },
  };
}

/** Only a fault is worth making a scope for. */
export function withAppends(before: ScopeData, appends: readonly LogAppend[]): ScopeData {
  let data = before;
  for (const { log, entry, maxEntries } of appends) {
    if (data === EMPTY && log !== "faults") continue;
    const lines = [...(data.logs.get(log) ?? []), JSON.stringify(entry)].slice(-maxEntries);
    data = { ...data, logs: withEntry(data.logs, log, lines) };
  }
  return data;
}

function logStore(draft: Draft, appends: LogAppend[]): LogStore {
  return {
    readLog: async (log) => decode(draft.data.logs.get(log)),
    appendLog: (log, entry, maxEntries) => void appends.push({ log, entry, maxEntries }),
    async replaceLog(log, entries) {
      draft.data = { ...draft.data, logs: withEntry(draft.data.logs, log, encode(entries)) };
    },
  };
}

function trailStore(draft: Draft): TrailStore {
  const write = (slug: string, lines: string[]): void => {
    draft.data = { ...draft.data, trails: withEntry(draft.data.trails, slug, lines.length > 0 ? lines : undefined) };
  };
  return {
    listTrails: async () =>
      newestFirst(
        [...draft.data.trails].flatMap(([slug, lines]) =>
          decode<TrailEntry>(lines.slice(-1)).map(({ at }) => ({ slug, updated_at: at })),
        ),
      ),
    readTrail: async (slug) => decode(draft.data.trails.get(slug)),
    appendToTrail: async (slug, entries) => write(slug, [...(draft.data.trails.get(slug) ?? []), ...encode(entries)]),
    replaceTrail: async (slug, entries) => write(slug, encode(entries)),
  };
}

function recordStore(draft: Draft): RecordStore {
  async function putRecord({ kind, name, record }: StoredRecord): Promise<void> {
    const writtenAt = Date.now();
    const json = JSON.stringify(record);
    const records = withEntry(draft.data.records, `${kind}/${name}`, { kind, name, json, writtenAt });
    if (records.size > draft.data.records.size && kind !== "months") {
      for (const [key, old] of records)
        if (old.kind === kind && writtenAt - old.writtenAt > RECORD_LIFETIME_MS) records.delete(key);
    }
    draft.data = { ...draft.data, records };
  }

  return {
    putRecord,
    writeRecord: (kind, key, record) => putRecord({ kind, name: encodeKey(key), record }),
    async readRecord(kind, key) {
      const stored = draft.data.records.get(`${kind}/${encodeKey(key)}`);
      return stored && JSON.parse(stored.json);
    },
    listRecords: async () =>
      [...draft.data.records.values()]
        .filter(({ kind }) => RECORD_KINDS.some((each) => each === kind))
        .map(({ kind, name, json }) => ({ kind, name, record: JSON.parse(json) as object })),
  };
}
