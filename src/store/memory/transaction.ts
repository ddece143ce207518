import type { LogAppend, LogStore } from "../contract/logs.js";
import { RECORD_KINDS, RECORD_LIFETIME_DAYS, type RecordStore, type StoredRecord } from "../contract/records.js";
import type { SessionRecord, SessionStore } from "../contract/sessions.js";
import { blankSession, selectSessions, sessionName } from "../contract/sessions.js";
import { encodeKey } from "../encoding.js";
import { checkpointStore } from "../folders/checkpoints.js";
import { taskFileStore } from "../folders/task-files.js";
import { taskStore } from "../folders/tasks.js";
import type { Transaction } from "../store.js";
import type { SessionData } from "./scope-data.js";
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
    holdsLock: true,
    ...sessionStore(draft),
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

function sessionStore(draft: Draft): SessionStore {
  const stored = (id: string): SessionData =>
    draft.data.sessions.get(sessionName(id)) ?? { at: new Date().toISOString(), log: [] };
  const put = async (id: string, session?: SessionData): Promise<void> => {
    draft.data = { ...draft.data, sessions: withEntry(draft.data.sessions, sessionName(id), session) };
  };
  const parse = (json?: string): SessionRecord | undefined => json && JSON.parse(json);
  return {
    async listSessions(query) {
      const all = [...draft.data.sessions].map(([name, session]) => ({ name, ...session }));
      return selectSessions(all, query).map(({ name, json, at }) => ({ ...(parse(json) ?? blankSession(name)), at }));
    },
    readSession: async (id) => parse(stored(id).json),
    writeSession: (id, record, at) => put(id, { ...stored(id), json: JSON.stringify(record), at }),
    readSessionLog: async (id) => decode(stored(id).log),
    sessionLogBytes: async (id) => stored(id).log.reduce((sum, line) => sum + line.length + 1, 0),
    appendToSessionLog: (id, entries, at) =>
      put(id, { ...stored(id), log: [...stored(id).log, ...encode(entries)], at }),
    replaceSessionLog: (id, entries) => put(id, { ...stored(id), log: encode(entries) }),
    deleteSession: (id) => put(id),
  };
}

function recordStore(draft: Draft): RecordStore {
  async function putRecord({ kind, name, record }: StoredRecord): Promise<void> {
    const writtenAt = Date.now();
    const json = JSON.stringify(record);
    const records = withEntry(draft.data.records, `${kind}/${name}`, { kind, name, json, writtenAt });
    if (records.size > draft.data.records.size && kind === "callers") {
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
