import { TaskkeelError } from "../../errors/errors.js";
import { type Folder, makeFolder } from "../../files/folder.js";
import { processMark } from "../../process/process-mark.js";
import { Queues } from "../queue.js";
import { LOCKS_FOLDER, prepareState } from "./layout.js";
import { LockFile } from "./lock-file.js";

export const PATIENCE_MS = 60_000;

export class LockTimeoutError extends TaskkeelError {
  constructor(file: string) {
    super("storage_error", (m) => m.cannotLock(file, m.lockIsHeld));
  }
}

export interface LockRequest {
  /** The scope's folder. */
  folder: Folder;
  /** What is locked, as letters, digits and hyphens, in the order of taking. Different keys do not wait for each other. */
  keys: readonly string[];
  patienceMs: number;
}

/** Keeps out other processes, and other callers in this one. */
export class Lock {
  readonly #callers = new Queues();
  #mark: string | undefined;

  /**
   * Throws `LockTimeoutError` if the lock is not free in time. `work` calls `confirm` just before it writes, which throws
   * if this process has stood still for so long that another took it for dead.
   */
  hold<T>(request: LockRequest, work: (confirm: () => void) => Promise<T>, held: readonly LockFile[] = []): Promise<T> {
    const { folder, keys, patienceMs } = request;
    const key = keys[held.length];
    const confirm = (): void => {
      for (const file of held) if (!file.isHeld) throw new LockTimeoutError(file.path);
    };
    if (key === undefined) return work(confirm);

    const deadline = Date.now() + patienceMs;
    const locks = folder.describe(LOCKS_FOLDER);
    const locked = async (): Promise<T> => {
      if (!folder.exists(LOCKS_FOLDER)) {
        prepareState(folder);
        makeFolder(locks);
      }
      for (;;) {
        this.#mark ??= processMark();
        const file = new LockFile(locks, key, this.#mark);
        const rival = file.take();
        if (rival === undefined) return this.hold(request, work, [...held, file]).finally(() => file.release());
        if (Date.now() > deadline) throw new LockTimeoutError(rival);
        await new Promise((resolve) => setTimeout(resolve, 1 + Math.random() * 6));
      }
    };
    return this.#callers.runWithin(`${locks} ${key}`, patienceMs, locked, () => new LockTimeoutError(locks));
  }
}
