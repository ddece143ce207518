import { closeSync, constants, existsSync, futimesSync, openSync, readdirSync, statSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessRefused } from "../../errors/expected.js";
import { processState } from "../../process/process-mark.js";

const RENEW_EVERY_MS = 1000;
const RETRY_MS = 100;
/** How long the lock of a process that cannot be seen from here outlasts its last renewal. */
const LEASE_MS = 10_000;
/** libuv's `UV_FS_O_EXLOCK`: on Windows, nobody else can open the file until it is closed or its process dies. */
const UNSHARED = process.platform === "win32" ? 0x1000_0000 : 0;

/**
 * A lock that needs nothing but a folder. A writer puts an empty file there, and goes ahead if it then finds no other
 * with the same key. Of two that come together at least one sees the other, and steps back. No name is ever used twice, so
 * clearing away a dead writer's file can never remove a living one's.
 */
export class LockFile {
  readonly path: string;
  readonly #key: string;
  readonly #mark: string;
  #held: { handle: number; renewal: NodeJS.Timeout } | undefined;

  /** `mark` names this process. */
  constructor(folder: string, key: string, mark: string) {
    this.#key = key;
    this.#mark = mark;
    this.path = join(folder, `${key}.${mark}.${Math.random().toString(36).slice(2)}`);
  }

  get isHeld(): boolean {
    return this.#held !== undefined && existsSync(this.path);
  }

  /** Returns the file of a writer that is in the way, or nothing if the lock is now held. */
  take(): string | undefined {
    const handle = openSync(this.path, constants.O_WRONLY | constants.O_CREAT | UNSHARED);
    // If the lock lapses, `isHeld` tells.
    const renew = (): void => unlessRefused(() => futimesSync(handle, new Date(), new Date()));
    this.#held = { handle, renewal: setInterval(renew, RENEW_EVERY_MS).unref() };
    let rival: string | undefined = this.path;
    try {
      rival = this.#rival();
      return rival;
    } finally {
      if (rival !== undefined) this.release();
    }
  }

  release(): void {
    if (!this.#held) return;
    const { handle, renewal } = this.#held;
    this.#held = undefined;
    clearInterval(renewal);
    closeSync(handle);
    discard(this.path);
  }

  #rival(): string | undefined {
    const folder = dirname(this.path);
    for (const name of readdirSync(folder)) {
      const [key, mark = ""] = name.split(".");
      const path = join(folder, name);
      if (path === this.path || (key !== this.#key && mark === this.#mark)) continue;
      if (!isInUse(path, mark)) discard(path);
      else if (key === this.#key) return path;
    }
    return undefined;
  }
}

/** A process that is known to exist keeps its lock for however long it is suspended. */
function isInUse(path: string, mark: string): boolean {
  const state = processState(mark);
  if (state === "unseen") {
    const renewed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return Math.abs(Date.now() - renewed) < LEASE_MS;
  }
  // Windows soon gives a dead process's number to another.
  return state === "running" && !(UNSHARED && canOpen(path));
}

function canOpen(path: string): boolean {
  const handle = unlessRefused(() => openSync(path, "r"));
  if (handle !== undefined) closeSync(handle);
  return handle !== undefined;
}

/** A file that cannot be deleted yet would keep everyone out for as long as this process lives, so that is tried again. */
function discard(path: string): void {
  try {
    unlinkSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") setTimeout(() => discard(path), RETRY_MS).unref();
  }
}
