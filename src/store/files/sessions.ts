import { unlessUnusable } from "../../errors/unusable.js";
import { MESSAGES } from "../../messages/index.js";
import { requireRecord } from "../../schema/fields.js";
import { fromJsonLines, toJsonLines } from "../../schema/json.js";
import type { LogEntry } from "../../session/rules/log.js";
import type { LogStore } from "../contract/logs.js";
import {
  blankSession,
  changesBinding,
  type SessionRecord,
  type SessionStore,
  selectSessions,
  sessionName,
} from "../contract/sessions.js";
import type { Draft } from "./draft.js";
import { SESSIONS_FOLDER, sessionIndexFile, sessionIndexFiles } from "./layout.js";

// A session is a folder with `state.json` and `log.jsonl`. The folder's time is the session's, so sorting reads no file.

const folderOf = (id: string): string => `${SESSIONS_FOLDER}/${sessionName(id)}`;
const stateFile = (id: string): string => `${folderOf(id)}/state.json`;
const logFileOf = (id: string): string => `${folderOf(id)}/log.jsonl`;

export function sessionStore(draft: Draft, logs: LogStore): SessionStore {
  function timeOf(folder: string): string | undefined {
    // A file system's time may lie just below the one that was set.
    const stored = (): number | undefined => draft.statOnDisk(folder)?.mtimeMs;
    const time = draft.times.get(folder) ?? stored();
    return time === undefined ? undefined : new Date(Math.round(time)).toISOString();
  }

  function touch(id: string, at: string | undefined): void {
    // A root that someone named may lie in a repository, and have no ignore file of its own.
    if (!draft.exists(SESSIONS_FOLDER)) draft.inPlace.set(`${SESSIONS_FOLDER}/.gitignore`, "*\n");
    draft.times.set(folderOf(id), at === undefined ? Date.now() : Date.parse(at));
  }

  function read(path: string, onDamage?: () => void): SessionRecord | undefined {
    const source = unlessUnusable(() => draft.read(path) ?? "");
    const record = source ? parseSession(source) : undefined;
    if (!record && source !== "") onDamage?.();
    return record;
  }

  return {
    async listSessions(query) {
      const stored = draft.list(SESSIONS_FOLDER, "folders").map((name) => `${SESSIONS_FOLDER}/${name}`);
      const all = [...new Set([...stored, ...draft.times.keys()])].map((folder) => ({
        folder,
        at: timeOf(folder) ?? "",
      }));
      return selectSessions(all, query).map(({ folder, at }) => ({
        ...(read(`${folder}/state.json`) ?? blankSession(folder.slice(SESSIONS_FOLDER.length + 1))),
        at,
      }));
    },
    readSession: async (id) =>
      read(stateFile(id), () => {
        const message = MESSAGES.en.bindingLost(draft.describe(stateFile(id)));
        logs.appendLog("faults", { ts: new Date().toISOString(), message }, 20);
      }),
    async writeSession(id, record, at) {
      const path = stateFile(id);
      touch(id, at);
      if (changesBinding(read(path), record) || draft.changes(path)) draft.write(path, formatSession(record));
      else draft.inPlace.set(path, formatSession(record));
    },
    readSessionLog: async (id) =>
      [draft.bytes(logFileOf(id)), Buffer.from(draft.appends.get(logFileOf(id)) ?? "")].flatMap(
        (bytes) => fromJsonLines(bytes) as LogEntry[],
      ),
    sessionLogBytes: async (id) => draft.size(logFileOf(id)),
    async appendToSessionLog(id, entries, at) {
      touch(id, at);
      draft.appends.set(logFileOf(id), (draft.appends.get(logFileOf(id)) ?? "") + toJsonLines(entries));
    },
    async replaceSessionLog(id, entries) {
      touch(id, timeOf(folderOf(id)));
      draft.appends.delete(logFileOf(id));
      draft.write(logFileOf(id), toJsonLines(entries));
    },
    async deleteSession(id) {
      // Its words may lie in the index of any week in which it was active.
      const last = sessionIndexFile(draft.statOnDisk(folderOf(id))?.mtimeMs ?? 0);
      for (const index of sessionIndexFiles(draft)) if (index <= last) draft.remove(index);
      draft.remove(folderOf(id));
    },
  };
}

/** The binding has the first line to itself. A write in place leaves those bytes as they are, so it cannot tear them. */
function formatSession({ id, binding, memory }: SessionRecord): string {
  return `${JSON.stringify({ id, binding }).slice(0, -1)},\n"memory":${JSON.stringify(memory)}}\n`;
}

function parseSession(source: string): SessionRecord | undefined {
  const parse = (json: string): SessionRecord | undefined =>
    unlessUnusable(() => {
      const { id, binding, memory } = requireRecord(JSON.parse(json));
      return { id: String(id), binding: requireRecord(binding), memory: requireRecord(memory) };
    });
  return parse(source) ?? parse(`${source.slice(0, source.indexOf("\n"))}"memory":{}}`);
}
