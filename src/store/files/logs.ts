import { appendFileSync, writeFileSync } from "node:fs";
import { type Folder, makeFolder } from "../../files/folder.js";
import { rename } from "../../files/rename.js";
import { fromJsonLines, toJsonLines } from "../../schema/json-lines.js";
import type { LogAppend, LogStore, Logs } from "../contract/logs.js";
import type { Draft } from "./draft.js";
import { logFile, permissionsFor, STAGE } from "./layout.js";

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
  const mode = permissionsFor(logFile(log));
  const lines = new TextDecoder().decode(folder.bytes(logFile(log))).split("\n");
  const line = `${JSON.stringify(entry)}\n`;
  if (lines.length <= maxEntries) {
    appendFileSync(file, lines.at(-1) === "" ? line : `\n${line}`, { mode });
    return;
  }
  const kept = [...lines.filter(Boolean).map((each) => `${each}\n`), line].slice(-Math.ceil(maxEntries * KEPT_SHARE));
  const trimmed = folder.resolve(`${STAGE}/${log}.${process.pid}`);
  makeFolder(folder.resolve(STAGE));
  writeFileSync(trimmed, kept.join(""), { mode });
  rename(trimmed, file);
}
