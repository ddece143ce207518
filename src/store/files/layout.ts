import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Files, Folder, makeFolder } from "../../files/folder.js";
import { rename } from "../../files/replace-file.js";
import { ROOT_NAME } from "../../text/names.js";
import { decodeKey, encodeKey } from "../encoding.js";
import { ROOT_GITIGNORE, TYPED_WORDS } from "../root-layout.js";

export const LOCKS_FOLDER = "state/locks";
export const INDEX_FILE = "state/index.sqlite";
/** Holds an empty file for each archived task that has changed since it was indexed. */
export const STALE_FOLDER = "state/stale";
/** Holds files on their way in or out. Each change to a task empties it. */
export const STAGE = "state/staged";

/** Holds the scope's name, where that is too long to be told from its folder's. */
export const NAME_FILE = "state/scope.txt";

/** Holds a folder for each session. */
export const SESSIONS_FOLDER = "state/session";

const SESSION_INDEXES = "state/search";
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/**
 * The index of the sessions that were last active in the week of `time`. A session that expires takes its index along,
 * and the other weeks' stay as they are. The names sort by time.
 */
export function sessionIndexFile(time: number): string {
  return `${SESSION_INDEXES}/${String(Math.floor(Math.round(time) / WEEK_MS)).padStart(6, "0")}.sqlite`;
}

export function sessionIndexFiles(files: Files): string[] {
  return files
    .list(SESSION_INDEXES, "files")
    .filter((name) => name.endsWith(".sqlite"))
    .map((name) => `${SESSION_INDEXES}/${name}`);
}

export const OWNER_ONLY = 0o600;

export function logFile(log: string): string {
  return `state/${log}.jsonl`;
}

/** A file that may hold what a person typed is for its owner only. Any other gets the system's default. */
export function permissionsFor(path: string): number | undefined {
  return TYPED_WORDS.test(path) ? OWNER_ONLY : undefined;
}

export function scopeFolder(root: string, scope: string): Folder {
  return new Folder(root, scope === "" ? "" : `scopes/${encodeKey(scope)}`);
}

export function listScopes(root: string): string[] {
  const top = new Folder(root);
  return top
    .list("scopes", "folders")
    .flatMap((name) => decodeKey(name) ?? top.bytes(`scopes/${name}/${NAME_FILE}`)?.toString() ?? []);
}

/** Makes the scope's `state` folder, and the root with its `.gitignore` if that is new. */
export function prepareState(folder: Folder): void {
  if (folder.exists("state")) return;
  makeFolder(folder.root);
  const names = readdirSync(folder.root);
  const isNew = !names.some((name) => [".gitignore", "state", "scopes"].includes(name));
  // A folder with another name and other files may be somebody's project, where this file would hide their work.
  const isOurs =
    basename(folder.root) === ROOT_NAME ||
    names.every((name) => /^(config\.\w+|templates|\.DS_Store|\.gitignore\.\d+)$/.test(name));
  if (isNew && isOurs) {
    const staged = join(folder.root, `.gitignore.${process.pid}`);
    writeFileSync(staged, ROOT_GITIGNORE);
    rename(staged, join(folder.root, ".gitignore"));
  }
  makeFolder(folder.resolve("state"));
}
