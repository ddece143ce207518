import { TaskkeelError } from "../../errors/errors.js";
import type { Folder } from "../../files/folder.js";
import { makeFolder } from "../../files/folder.js";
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
  /** What is locked, as letters, digits and hyphens. Locks with different keys do not wait for each other. */
  key: string;
  patienceMs: number;
}

/** Keeps out other processes, and other callers in this one. */
export class Lock {
  readonly #callers = new Queues();
  #mark: string | undefined;

  /** Takes the locks in the order of `keys`. */
  holdAll<T>(
    request: Omit<LockRequest, "key"> & { keys: readonly string[] },
    work: (confirm: () => void) => Promise<T>,
  ): Promise<T> {
    const [key, ...keys] = request.keys;
    if (key === undefined) return work(() => undefined);
    return this.hold({ ...request, key }, (outer) =>
      this.holdAll({ ...request, keys }, (inner) =>
        work(() => {
          outer();
          inner();
        }),
      ),
    );
  }

  /**
   * Throws `LockTimeoutError` if the lock is not free in time. `work` calls `confirm` just before it writes, which throws
   * if this process has stood still for so long that another took it for dead.
   */
  hold<T>({ folder, key, patienceMs }: LockRequest, work: (confirm: () => void) => Promise<T>): Promise<T> {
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
        if (rival === undefined) {
          const confirm = (): void => {
            if (!file.isHeld) throw new LockTimeoutError(file.path);
          };
          return work(confirm).finally(() => file.release());
        }
        if (Date.now() > deadline) throw new LockTimeoutError(rival);
        await new Promise((resolve) => setTimeout(resolve, 1 + Math.random() * 6));
      }
    };
    return this.#callers.runWithin(`${locks} ${key}`, patienceMs, locked, () => new LockTimeoutError(locks));
  }
}
