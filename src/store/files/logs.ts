import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { isRecord } from "../../core/arguments/fields.js";
import { type Files, type Folder, makeFolder } from "./folder.js";
import { STAGE } from "./layout.js";

export interface LogAppend {
  log: string;
  entry: object;
  maxEntries: number;
}

/** A full log is cut back this far, so that most appends need no rewrite. */
const KEPT_SHARE = 0.8;

function linesOf(files: Files, log: string): string[] {
  return new TextDecoder().decode(files.bytes(`state/${log}.jsonl`)).split("\n");
}

/** Logs are written without a flush, so a line may be torn. Such a line is skipped. */
export function readLog(files: Files, log: string): object[] {
  return linesOf(files, log).flatMap((line) => {
    try {
      const entry: unknown = line === "" ? undefined : JSON.parse(line);
      return isRecord(entry) ? [entry] : [];
    } catch {
      return [];
    }
  });
}

export function appendLog(folder: Folder, { log, entry, maxEntries }: LogAppend): void {
  const file = folder.resolve(`state/${log}.jsonl`);
  const lines = linesOf(folder, log);
  const line = `${JSON.stringify(entry)}\n`;
  if (lines.length <= maxEntries) {
    appendFileSync(file, lines.at(-1) === "" ? line : `\n${line}`);
    return;
  }
  const kept = [...lines.filter(Boolean).map((each) => `${each}\n`), line].slice(-Math.ceil(maxEntries * KEPT_SHARE));
  const trimmed = folder.resolve(`${STAGE}/${log}.${process.pid}`);
  makeFolder(folder.resolve(STAGE));
  writeFileSync(trimmed, kept.join(""));
  renameSync(trimmed, file);
}
