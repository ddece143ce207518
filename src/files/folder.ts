import { type Dirent, existsSync, lstatSync, mkdirSync, readdirSync, type Stats } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { TaskkeelError } from "../errors/errors.js";
import { LIMITS, tooLarge } from "../errors/limits.js";
import { decodeText, readBytes } from "./text-file.js";

/** Twice the largest note, so that one which an editor has grown still opens. */
const MAX_FILE_BYTES = 2 * LIMITS.noteBytes;

/** Reading, by paths with `/` that are relative to some folder. */
export interface Files {
  /** The full path, for messages. */
  describe(path: string): string;
  exists(path: string): boolean;
  bytes(path: string): Buffer | undefined;
  read(path: string): string | undefined;
  /** Sorted names, without hidden ones. */
  list(path: string, kind: "files" | "folders"): string[];
}

/** A full path that is known to stay inside its folder, and what is there. */
export interface Found {
  full: string;
  stats?: Stats;
}

/** A folder that no path can leave: below its root, `..` and symbolic links are refused. */
export class Folder implements Files {
  readonly root: string;
  readonly #prefix: string;
  /** The folders on the way to a path that were found to be no links. */
  #checked: Set<string> | undefined;

  /** `prefix` leads from `root` to this folder, and is held to the same rule. */
  constructor(root: string, prefix = "") {
    this.root = resolve(root);
    this.#prefix = prefix;
  }

  /** The same folder for one short piece of work, in which each folder on the way to a path is checked only once. */
  forOneUse(): Folder {
    const folder = new Folder(this.root, this.#prefix);
    folder.#checked = new Set();
    return folder;
  }

  describe(path: string): string {
    // Every read names its file, and `join` would take longer than the read.
    return [this.root, this.#prefix, path].filter(Boolean).join(sep).replaceAll("/", sep);
  }

  /** The full path, once it is known to stay inside. */
  resolve(path: string): string {
    return this.find(path).full;
  }

  stat(path: string): Stats | undefined {
    return this.find(path).stats;
  }

  exists(path: string): boolean {
    return this.stat(path) !== undefined;
  }

  read(path: string): string | undefined {
    const bytes = this.bytes(path);
    return bytes && decodeText(this.describe(path), bytes);
  }

  bytes(path: string): Buffer | undefined {
    return bytesOf(this.find(path));
  }

  list(path: string, kind: "files" | "folders"): string[] {
    return namesIn(this.find(path), kind);
  }

  find(path: string): Found {
    let full = this.root;
    let stats: Stats | undefined;
    let missing = false;
    const names = (this.#prefix ? `${this.#prefix}/${path}` : path).split("/");
    for (const [index, name] of names.entries()) {
      full += sep + name;
      if (name === ".." || name.includes(sep)) throw this.#escapes(full);
      if (missing || (index < names.length - 1 && this.#checked?.has(full))) continue;
      stats = stats?.isFile() ? undefined : lstatSync(full, { throwIfNoEntry: false });
      missing = !stats;
      if (stats?.isSymbolicLink()) throw this.#escapes(full);
      if (stats?.isDirectory()) this.#checked?.add(full);
    }
    return { full, stats };
  }

  #escapes(full: string): TaskkeelError {
    return new TaskkeelError("invalid_name", (m) => m.leavesFolder(full));
  }
}

export function namesIn({ full, stats }: Found, kind: "files" | "folders"): string[] {
  if (!stats?.isDirectory()) return [];
  const wanted = (entry: Dirent): boolean => (kind === "files" ? entry.isFile() : entry.isDirectory());
  return readdirSync(full, { withFileTypes: true })
    .filter((entry) => wanted(entry) && !entry.name.startsWith("."))
    .map((entry) => entry.name)
    .sort();
}

export function bytesOf({ full, stats }: Found): Buffer | undefined {
  if (!stats) return undefined;
  if (!stats.isFile()) throw new TaskkeelError("damaged_file", (m) => m.cannotRead(full, m.notAFile));
  if (stats.size > MAX_FILE_BYTES) throw tooLarge(full, MAX_FILE_BYTES);
  return readBytes(full);
}

/** Makes folders that only their owner can enter. A recursive `mkdir` would report a read-only disk as a missing file. */
export function makeFolder(path: string): void {
  if (existsSync(path) || dirname(path) === path) return;
  makeFolder(dirname(path));
  try {
    mkdirSync(path, 0o700);
  } catch (error) {
    if (!existsSync(path)) throw error;
  }
}
