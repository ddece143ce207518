import { chmodSync, lstatSync, readlinkSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { rename } from "./rename.js";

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
