import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parsingFile } from "../../errors/errors.js";
import { rename, replaceFile } from "../../files/replace-file.js";

/** What `init` or `uninstall` would do to a file, or to a folder that is Taskkeel's own and is replaced whole. */
export interface Change {
  path: string;
  /** There is none if it is as it should be. */
  effect: "created" | "changed" | "deleted" | undefined;
  /** A file's text. No text means no file. */
  before?: string;
  after?: string;
  apply(): void;
}

export function fileChange(path: string, before: string | undefined, after: string | undefined): Change {
  const effect = before === undefined ? "created" : after === undefined ? "deleted" : "changed";
  return { path, effect: before === after ? undefined : effect, before, after, apply: () => saveText(path, after) };
}

/** For a file that is Taskkeel's own. With no text it is deleted. */
export function ownFile(path: string, after?: string): Change {
  return fileChange(path, textAsSaved(path), after);
}

/** The files go into `staged` first, so that a full disk does not cost the folder that works. */
export function writeFolder(path: string, files: () => Map<string, Buffer>, staged = `${path}.new`): Change {
  const apply = (): void => {
    rmSync(staged, { recursive: true, force: true });
    for (const [name, content] of files()) {
      mkdirSync(dirname(join(staged, name)), { recursive: true });
      writeFileSync(join(staged, name), content);
    }
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { recursive: true, force: true });
    rename(staged, path);
  };
  return { path, effect: existsSync(path) ? "changed" : "created", apply };
}

export function removeFolder(path: string): Change {
  return { path, effect: existsSync(path) ? "deleted" : undefined, apply: () => rmSync(path, { recursive: true }) };
}

/** With its byte order mark and line ends, so that a change can leave them as they are. */
export function textAsSaved(path: string): string | undefined {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  return existsSync(path) ? parsingFile(path, () => decoder.decode(readFileSync(path))) : undefined;
}

export function isBrokenLink(path: string): boolean {
  return !existsSync(path) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function saveText(path: string, after: string | undefined): void {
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
