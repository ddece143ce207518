import { RECORD_KINDS, type Records, type StoredRecord } from "../contract/records.js";
import { blankSession, type SessionStore, selectSessions, sessionName } from "../contract/sessions.js";
import { encodeKey } from "../encoding.js";
import { checkpointStore } from "../folders/checkpoints.js";
import { taskFileStore } from "../folders/task-files.js";
import { taskStore } from "../folders/tasks.js";
import type { Transaction } from "../store.js";
import { type Draft, EMPTY } from "./draft.js";

const encode = (entries: readonly object[]): string[] => entries.map((entry) => JSON.stringify(entry));
const decode = <Entry>(lines: readonly string[] = []): Entry[] => lines.map((line) => JSON.parse(line) as Entry);
const parse = <Value>(json?: string): Value | undefined => json && JSON.parse(json);

export function memoryTransaction(draft: Draft): Transaction {
  const putRecord = async (stored: StoredRecord): Promise<void> =>
    draft.set("records", `${stored.kind}/${stored.name}`, JSON.stringify(stored));
  return {
    isEmpty: async () => draft.data === EMPTY,
    holdsLock: true,
    ...taskStore(draft),
    ...taskFileStore(draft),
    ...checkpointStore(draft),
    ...sessionStore(draft),

    putRecord,
    writeRecord: (kind, key, record) => putRecord({ kind, name: encodeKey(key), record }),
    readRecord: async (kind, key) =>
      parse<{ record: Records[typeof kind] }>(draft.data.records.get(`${kind}/${encodeKey(key)}`))?.record,
    listRecords: async () =>
      decode<StoredRecord>([...draft.data.records.values()]).filter(({ kind }) =>
        RECORD_KINDS.some((each) => each === kind),
      ),

    readLog: async (log) => decode(draft.data.logs.get(log)),
    replaceLog: async (log, entries) => draft.set("logs", log, encode(entries)),
    appendLog(log, entry, maxEntries) {
      // Only a fault is worth making a scope for.
      if (draft.data === EMPTY && log !== "faults") return;
      draft.set("logs", log, [...(draft.data.logs.get(log) ?? []), JSON.stringify(entry)].slice(-maxEntries));
    },

    readMode: async () => draft.data.mode,
    async writeMode(mode) {
      draft.data = { ...draft.data, mode };
    },
  };
}

function sessionStore(draft: Draft): SessionStore {
  const stored = (id: string) => draft.data.sessions.get(sessionName(id)) ?? { at: new Date().toISOString(), log: [] };
  const change = async (id: string, fields: Partial<ReturnType<typeof stored>>): Promise<void> =>
    draft.set("sessions", sessionName(id), { ...stored(id), ...fields });
  return {
    async listSessions(query) {
      const all = [...draft.data.sessions].map(([name, session]) => ({ name, ...session }));
      return selectSessions(all, query).map(({ name, json, at }) => ({ ...blankSession(name), ...parse(json), at }));
    },
    readSession: async (id) => parse(stored(id).json),
    writeSession: (id, record, at) => change(id, { json: JSON.stringify(record), at }),
    readSessionLog: async (id) => decode(stored(id).log),
    sessionLogBytes: async (id) => stored(id).log.reduce((sum, line) => sum + line.length + 1, 0),
    appendToSessionLog: (id, entries, at) => change(id, { log: [...stored(id).log, ...encode(entries)], at }),
    replaceSessionLog: (id, entries) => change(id, { log: encode(entries) }),
    deleteSession: async (id) => draft.set("sessions", sessionName(id)),
  };
}
