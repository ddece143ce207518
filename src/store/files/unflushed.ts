import {
  appendFileSync,
  closeSync,
  constants,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  utimesSync,
} from "node:fs";
import { dirname } from "node:path";
import { type Folder, makeFolder } from "../../files/folder.js";
import type { Draft } from "./draft.js";
import { permissionsFor, SESSIONS_FOLDER } from "./layout.js";
import { writeWhole } from "./system-calls.js";

// Writes that nobody waits to see on the disk. Each is one system call, which a killed process cannot leave half done.

/** It stops at the first failure, or a session would remember as recorded what its log has not got. */
export function writeUnflushed(folder: Folder, { appends, inPlace, times }: Draft): void {
  const prepared = (path: string): string => {
    const file = folder.resolve(path);
    makeFolder(dirname(file));
    return file;
  };
  for (const [path, lines] of appends) appendLines(prepared(path), lines, permissionsFor(path));
  for (const [path, json] of inPlace) overwriteJson(prepared(path), json, permissionsFor(path));
  for (const [path, time] of times) utimesSync(folder.describe(path), new Date(time), new Date(time));
  // Watchers look at this one folder, however many sessions there are.
  if (times.size > 0) utimesSync(folder.describe(SESSIONS_FOLDER), new Date(), new Date());
}

/** If the disk has no room for the longer text, the file keeps its length. */
export function rewrite(path: string, content: Buffer): void {
  withFile(path, "r+", undefined, (file, size) => {
    try {
      writeWhole(file, content);
    } catch (error) {
      ftruncateSync(file, size);
      throw error;
    }
    if (content.length < size) ftruncateSync(file, content.length);
  });
}

/** Spaces cover any old tail. */
function overwriteJson(path: string, json: string, mode?: number): void {
  withFile(path, constants.O_WRONLY | constants.O_CREAT, mode, (file, size) =>
    writeWhole(file, json + " ".repeat(Math.max(0, size - Buffer.byteLength(json)))),
  );
}

/** Starts on a new line even if the file's last one was torn. */
export function appendLines(path: string, lines: string, mode?: number): void {
  withFile(path, "a+", mode, (file, size) => {
    const last = Buffer.from("\n");
    readSync(file, last, 0, 1, Math.max(0, size - 1));
    appendFileSync(file, last.toString() === "\n" ? lines : `\n${lines}`);
  });
}

function withFile(
  path: string,
  flags: string | number,
  mode: number | undefined,
  use: (file: number, size: number) => void,
): void {
  const file = openSync(path, flags, mode);
  try {
    use(file, fstatSync(file).size);
  } finally {
    closeSync(file);
  }
}
