import type { Folder } from "../../files/folder.js";
import { replaceFile } from "../../files/replace-file.js";
import { fromJsonLines, toJsonLines } from "../../schema/json.js";
import type { LogAppend, LogStore, Logs } from "../contract/logs.js";
import type { Draft } from "./draft.js";
import { logFile } from "./layout.js";
import { appendLines } from "./unflushed.js";

/** A full log is cut back this far, so that most appends need no rewrite. */
const KEPT_SHARE = 0.8;

/** Appends are only collected in `appends`, for the store to carry out once the transaction has succeeded. */
export function logStore(draft: Draft, appends: LogAppend[]): LogStore {
  return {
    readLog: async (log) => fromJsonLines(draft.bytes(logFile(log))) as Logs[typeof log][],
    replaceLog: async (log, entries) => draft.write(logFile(log), toJsonLines(entries)),
    appendLog: (log, entry, maxEntries) => void appends.push({ log, entry, maxEntries }),
  };
}

export function appendLog(folder: Folder, { log, entry, maxEntries }: LogAppend): void {
  const file = folder.resolve(logFile(log));
  const entries = [...fromJsonLines(folder.bytes(logFile(log))), entry];
  if (entries.length <= maxEntries) appendLines(file, toJsonLines([entry]));
  else replaceFile(file, toJsonLines(entries.slice(-Math.ceil(maxEntries * KEPT_SHARE))));
}
