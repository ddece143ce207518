import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { TaskkeelError } from "../../errors/errors.js";
import { type Folder, makeFolder } from "../../files/folder.js";
import { Queue } from "../queue.js";
import { Lock, PATIENCE_MS } from "./lock.js";
import { IN_MEMORY, isSqliteError, type Sqlite } from "./sqlite.js";

/** Whether a later change is sure to get another time. A file system's clock ticks coarsely. */
export function hasSettled(changedAt: number): boolean {
  return Date.now() - changedAt > (changedAt % 1000 === 0 ? 2000 : 20);
}

/** A SQLite file that is only a cache. It is open only under the scope's `index` lock, and is made anew when in doubt. */
export class IndexFile<Database extends Sqlite> {
  readonly #folder: Folder;
  readonly #path: string;
  readonly #open: (file: string) => Database;
  readonly #lock = new Lock();
  readonly #queue = new Queue();
  /** Takes the place of a file that cannot be written. */
  #inMemory: Database | undefined;

  constructor(folder: Folder, path: string, open: (file: string) => Database) {
    this.#folder = folder;
    this.#path = path;
    this.#open = open;
  }

  get isInMemory(): boolean {
    return this.#inMemory !== undefined;
  }

  use<T>(use: (database: Database) => Promise<T>): Promise<T> {
    return this.#queue.run(async () => {
      if (this.#inMemory) return use(this.#inMemory);
      try {
        return await this.#locked(() =>
          this.#withFile(use).catch((error: unknown) => {
            if (!isSqliteError(error)) throw error;
            this.#remove("");
            return this.#withFile(use);
          }),
        );
      } catch (error) {
        if (error instanceof TaskkeelError) throw error;
        this.#inMemory = this.#open(IN_MEMORY);
        return use(this.#inMemory);
      }
    });
  }

  /** SQLite keeps deleted words in its pages, so only a new file is rid of them. */
  delete(): Promise<void> {
    return this.#queue.run(async () => {
      this.#inMemory = undefined;
      if (this.#folder.exists(this.#path)) await this.#locked(async () => this.#remove("", "-journal"));
    });
  }

  idle(): Promise<void> {
    return this.#queue.run(async () => undefined);
  }

  #locked<T>(work: () => Promise<T>): Promise<T> {
    return this.#lock.hold({ folder: this.#folder, keys: ["index"], patienceMs: PATIENCE_MS }, work);
  }

  /**
   * Whatever the driver has left beside the file belongs to no living connection. A journal that is not empty means
   * that a write was cut short, which the driver never rolls back.
   */
  async #withFile<T>(use: (database: Database) => Promise<T>): Promise<T> {
    if (this.#folder.stat(`${this.#path}-journal`)?.size) this.#remove("");
    this.#remove("-journal", ".lock");
    const file = this.#folder.resolve(this.#path);
    makeFolder(dirname(file));
    const database = this.#open(file);
    return use(database).finally(() => database.close());
  }

  #remove(...endings: string[]): void {
    for (const ending of endings) rmSync(this.#folder.resolve(this.#path + ending), { force: true, recursive: true });
  }
}
