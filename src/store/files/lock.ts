import { dirname } from "node:path";
import { TaskkeelError } from "../../errors/errors.js";
import { Queue } from "../queue.js";
import { bar, isSeenInUse, LockFile, unbar } from "./lock-file.js";
import { loadSqlite, type Sqlite } from "./sqlite.js";
import { Ticket } from "./ticket.js";

export const PATIENCE_MS = 60_000;
/** A workspace that is opened for one request, and never closed, must leave no file open. */
const USES_BEFORE_KEEPING = 20;

export class LockTimeoutError extends TaskkeelError {
  constructor(file: string) {
    super("storage_error", (m) => m.cannotLock(file, m.lockIsHeld));
  }
}

export interface LockRequest {
  file: string;
  patienceMs: number;
  /** Whether the files show a writer at work, which may be all that can be seen of one that takes no ticket. */
  looksBusy(): boolean;
}

/**
 * Keeps out other processes and other callers. Every writer takes a ticket, which needs no SQLite. It also shuts the lock
 * file, for versions that know nothing of tickets: with a transaction if it has SQLite, and with a bar if it has none.
 */
export class Lock {
  readonly #callers = new Queue();
  /** Opening costs more than the rest of a small change, so a busy store keeps the last file open. */
  readonly #file = new LockFile();
  #ownTicket: Ticket | undefined;
  #sqlite: Promise<Sqlite | undefined> | undefined;
  #uses = 0;

  /** Throws `LockTimeoutError` if the lock is not free in time. */
  hold<T>(request: LockRequest, work: () => Promise<T>): Promise<T> {
    const deadline = Date.now() + request.patienceMs;
    const locked = async (): Promise<T> => {
      this.#sqlite ??= loadSqlite();
      const Driver = await this.#sqlite;
      return Driver ? this.#withSqlite(Driver, request, deadline, work) : this.#withoutSqlite(request, deadline, work);
    };
    return this.#callers.runWithin(request.patienceMs, locked, () => new LockTimeoutError(request.file));
  }

  /**
   * Runs `work` if a ticket can be had at once, and returns its answer. It does not shut the lock file, which would cost a
   * new process more than all the rest of a hook, so `work` must be safe beside a writer that takes no ticket.
   */
  withTicketAlone(file: string, patienceMs: number, work: () => boolean): Promise<boolean> {
    const attempt = async (): Promise<boolean> => {
      if (this.#ticket.take(dirname(file), "plain")) return false;
      try {
        return work();
      } finally {
        this.#ticket.release();
      }
    };
    return this.#callers.runWithin(patienceMs, attempt, () => new LockTimeoutError(file));
  }

  /** For a holder that is about to write. Throws if it has stood still for so long that another took the lock. */
  confirm(file: string): void {
    if (!this.#ticket.isHeld) throw new LockTimeoutError(file);
  }

  close(): Promise<void> {
    return this.#callers.run(async () => this.#file.close());
  }

  /** It is made on first use, since a process that only reads needs none. */
  get #ticket(): Ticket {
    this.#ownTicket ??= new Ticket();
    return this.#ownTicket;
  }

  async #withSqlite<T>(Driver: Sqlite, { file }: LockRequest, deadline: number, work: () => Promise<T>): Promise<T> {
    try {
      await waitFor(() => this.#takeBoth(Driver, file), deadline);
      return await work();
    } finally {
      this.#ticket.release();
      this.#file.release();
      if (++this.#uses < USES_BEFORE_KEEPING) this.#file.close();
    }
  }

  /** Takes both or neither, and returns the file that is in the way. */
  #takeBoth(Driver: Sqlite, file: string): string | undefined {
    const outcome = this.#file.take(Driver, file);
    if (outcome === "busy") return file;
    const rival = this.#ticket.take(dirname(file), outcome === "taken" ? "sqlite" : "plain");
    if (rival) {
      this.#file.release();
      return rival;
    }
    if (outcome === "taken") return undefined;

    // Nobody has a ticket, so whoever barred the file is dead.
    this.#file.close();
    unbar(file);
    this.#ticket.release();
    return file;
  }

  async #withoutSqlite<T>({ file, looksBusy }: LockRequest, deadline: number, work: () => Promise<T>): Promise<T> {
    await waitFor(() => this.#ticket.take(dirname(file), "plain"), deadline);
    try {
      bar(file);
      await waitFor(() => (isSeenInUse(file) || looksBusy() ? file : undefined), deadline);
      return await work();
    } finally {
      try {
        if (this.#ticket.isHeld) unbar(file);
      } catch {
        // The change stands, and the next writer lifts the bar.
      }
      this.#ticket.release();
    }
  }
}

/** `attempt` returns the file that is in its way, or nothing once it has succeeded. */
async function waitFor(attempt: () => string | undefined, deadline: number): Promise<void> {
  for (let obstacle = attempt(); obstacle; obstacle = attempt()) {
    if (Date.now() > deadline) throw new LockTimeoutError(obstacle);
    await new Promise((resolve) => setTimeout(resolve, 1 + Math.random() * 6));
  }
}
