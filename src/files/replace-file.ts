import {
  chmodSync,
  constants,
  copyFileSync,
  linkSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { hasCode } from "../errors/expected.js";

const RENAME_ATTEMPTS = 20;
const REFUSED_FOR_NOW = ["EPERM", "EACCES", "EBUSY"];

interface Replacement {
  /** The permissions of a new file, before the umask. A file that exists keeps its own. */
  mode?: number;
  /** Whether the content is on disk before it takes the file's place. */
  flush?: boolean;
  /** Where the content waits. A caller that holds a lock may reuse one path, so that crashes leave no pile of files. */
  staged?: string;
  /** Asked at the last moment. */
  onlyIf?: () => boolean;
}

/**
 * Writes a file so that a reader sees the old content or the new, and never a part. A link stays, and its target is
 * replaced. The folder must exist. Returns false if `onlyIf` did.
 */
export function replaceFile(path: string, content: string | Uint8Array, options: Replacement = {}): boolean {
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = linkTarget(path);
  const {
    staged = join(dirname(target), `.${basename(target).slice(0, 50)}.${Math.random().toString(36).slice(2)}.tmp`),
  } = options;
  try {
    if (options.staged) rmSync(staged, { force: true });
    writeFileSync(staged, content, { flag: "wx", mode: existing?.mode ?? options.mode, flush: options.flush });
    // The umask may have taken permissions away.
    if (existing && statSync(staged).mode !== existing.mode) chmodSync(staged, existing.mode);
    if (options.onlyIf?.() === false) {
      rmSync(staged);
      return false;
    }
    rename(staged, target);
    return true;
  } catch (error) {
    rmSync(staged, { force: true });
    throw error;
  }
}

/** Unlike `realpath`, it also follows a link to a file that does not exist yet. */
function linkTarget(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return linkTarget(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/**
 * Windows refuses a rename while any program, a virus scanner or one of our own readers, has the file open. So there it
 * is tried again for about a second.
 */
export function rename(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const mayPass = process.platform === "win32" && hasCode(error, ...REFUSED_FOR_NOW);
      if (!mayPass || attempt === RENAME_ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt * 5);
    }
  }
}

/** Fails if `copy` exists. */
export function keepCopy(file: string, copy: string): void {
  try {
    linkSync(file, copy);
  } catch (error) {
    // FAT and some network file systems have no hard links, and each says so with another code.
    if (hasCode(error, "EEXIST", "ENOENT")) throw error;
    copyFileSync(file, copy, constants.COPYFILE_EXCL);
  }
}
