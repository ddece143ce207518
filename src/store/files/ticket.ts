import { closeSync, constants, existsSync, futimesSync, openSync, readdirSync, statSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { processMark, processState } from "../../process/process-mark.js";

const NAME = /^\.writer\.(sqlite|plain)\.([\w-]+)\.\w+\.\d+$/;
const RENEW_EVERY_MS = 1000;
/** How long the ticket of a process that cannot be seen from here outlasts its last renewal. */
const LEASE_MS = 10_000;
/** libuv's `UV_FS_O_EXLOCK`: on Windows, nobody else can open the file until it is closed or its process dies. */
const UNSHARED = process.platform === "win32" ? 0x1000_0000 : 0;

/** `sqlite` says that the writer holds the lock file's transaction for as long as it has the ticket. */
export type TicketKind = "sqlite" | "plain";

/**
 * A lock that needs nothing but a folder. A writer puts an empty file there, and goes ahead if it then finds no other
 * writer's. Of two that come together at least one sees the other, and steps back. No name is ever used twice, so
 * clearing away a dead one's ticket can never remove a living one's.
 */
export class Ticket {
  readonly #owner = `${processMark()}.${Math.random().toString(36).slice(2)}`;
  #issued = 0;
  #held: { path: string; handle: number; renewal: NodeJS.Timeout } | undefined;

  /** It is false if this process has stood still for so long that another took it for dead. */
  get isHeld(): boolean {
    return this.#held !== undefined && existsSync(this.#held.path);
  }

  /** Returns the path of a ticket that is in the way, or nothing if this one is now held. */
  take(folder: string, kind: TicketKind): string | undefined {
    const path = join(folder, `.writer.${kind}.${this.#owner}.${++this.#issued}`);
    const handle = openSync(path, constants.O_WRONLY | constants.O_CREAT | UNSHARED);
    this.#held = { path, handle, renewal: setInterval(() => renew(handle), RENEW_EVERY_MS).unref() };
    try {
      const rival = this.#rival(folder, kind, path);
      if (rival) this.release();
      return rival;
    } catch (error) {
      this.release();
      throw error;
    }
  }

  release(): void {
    if (!this.#held) return;
    const { path, handle, renewal } = this.#held;
    this.#held = undefined;
    clearInterval(renewal);
    closeSync(handle);
    discard(path);
  }

  #rival(folder: string, kind: TicketKind, own: string): string | undefined {
    for (const name of readdirSync(folder)) {
      const [, itsKind, mark] = NAME.exec(name) ?? [];
      const path = join(folder, name);
      if (!mark || path === own) continue;
      // Only one process can hold the transaction, so the system has seen the other one die.
      const isLeftOver = (kind === "sqlite" && itsKind === "sqlite") || name.includes(this.#owner);
      if (!isLeftOver && isInUse(path, mark)) return path;
      discard(path);
    }
    return undefined;
  }
}

/** A process that is known to exist keeps its ticket for however long it is suspended. */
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
  try {
    closeSync(openSync(path, "r"));
    return true;
  } catch {
    return false;
  }
}

function renew(handle: number): void {
  try {
    futimesSync(handle, new Date(), new Date());
  } catch {
    // If the ticket lapses, `isHeld` tells.
  }
}

function discard(path: string): void {
  try {
    unlinkSync(path);
  } catch {
    // Another writer was first, or the next one will try again.
  }
}
