import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { parsingFile, TaskkeelError } from "../../errors/errors.js";
import { replaceFile } from "../../files/replace-file.js";

/** A file's text before and after. No text means no file. */
export interface FileChange {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

/** A folder that is Taskkeel's own, such as a plugin, and is written or deleted whole. */
export interface FolderChange {
  path: string;
  existsBefore: boolean;
  existsAfter: boolean;
  apply(): void;
}

export type InstallChange = FileChange | FolderChange;

export function isFileChange(change: InstallChange): change is FileChange {
  return !("apply" in change);
}

/** What a change does to its path, if anything. */
export function effectOf(change: InstallChange): "created" | "changed" | "deleted" | undefined {
  if (isFileChange(change) && change.before === change.after) return undefined;
  const [before, after] = isFileChange(change)
    ? [change.before !== undefined, change.after !== undefined]
    : [change.existsBefore, change.existsAfter];
  if (after) return before ? "changed" : "created";
  return before ? "deleted" : undefined;
}

/** With its byte order mark and line ends, so that a change can leave them as they are. */
export function textAsSaved(path: string): string | undefined {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  return existsSync(path) ? parsingFile(path, () => decoder.decode(readFileSync(path))) : undefined;
}

/** Gives nothing if the settings that `read` needs are damaged or cannot be opened. `doctor` reports those. */
export function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof TaskkeelError || (error instanceof Error && "syscall" in error)) return undefined;
    throw error;
  }
}

export function isBrokenLink(path: string): boolean {
  return !existsSync(path) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

export function applyChange(change: InstallChange): void {
  if (isFileChange(change)) applyFileChange(change);
  else change.apply();
}

function applyFileChange({ path, after }: FileChange): void {
  // Settings are often links into a dotfiles repository, and may be private.
  const linked = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  if (after === undefined && !linked) {
    rmSync(path);
    removeIfEmpty(dirname(path));
    return;
  }
  mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, after ?? (path.endsWith(".json") ? "{}\n" : ""), { flush: true });
}

/** A host's own folder, such as `.codex`, or the `plugins`, `extensions` or `hooks` in one. */
function removeIfEmpty(folder: string): void {
  if (!/^(\..*|plugins|extensions|hooks)$/.test(basename(folder)) || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  if (!basename(folder).startsWith(".")) removeIfEmpty(dirname(folder));
}
