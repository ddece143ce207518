import { TaskkeelError } from "../../errors/errors.js";
import { ignoring, isSystemError } from "../../errors/expected.js";
import type { ScopeIndex } from "../contract/archive.js";
import { hasOldSessions } from "../migrate/old-paths.js";
import { Queue } from "../queue.js";
import type { Store, StoreProblem, Transaction, TransactOptions } from "../store.js";
import type { OnProgress } from "./archive-index.js";
import { diagnose } from "./diagnose.js";
import { Journal } from "./journal.js";
import { listScopes, scopeFolder } from "./layout.js";
import { Lock } from "./lock.js";
import type { Indexes, OpenIndexes } from "./open-indexes.js";
import { transact } from "./transact.js";
import { FolderWatcher } from "./watch.js";

/** Keeps tasks as plain files under one root. */
export class FileStore implements Store {
  readonly location: string;
  readonly #onIndexProgress: OnProgress | undefined;
  readonly #lock = new Lock();
  readonly #deletions = new Queue();
  readonly #watchers = new Map<string, FolderWatcher>();
  #indexes: Promise<OpenIndexes> | undefined;

  constructor(root: string, onIndexProgress?: OnProgress) {
    this.location = root;
    this.#onIndexProgress = onIndexProgress;
  }

  transact<T>(name: string, work: (tx: Transaction) => Promise<T>, options: TransactOptions = {}): Promise<T> {
    const folder = scopeFolder(this.location, name).forOneUse();
    const journal = new Journal(folder, this.#deletions);
    return this.#guarded(() => transact({ name, folder, journal, lock: this.#lock }, work, options));
  }

  index(scope: string): ScopeIndex {
    const using = async <T>(use: (indexes: Indexes) => Promise<T>): Promise<T> => {
      this.#indexes ??= import("./open-indexes.js").then(
        ({ OpenIndexes }) => new OpenIndexes(this.location, this.#onIndexProgress),
      );
      const indexes = await this.#indexes;
      // An interrupted change may have left a task in the archive that does not belong there.
      await this.transact(scope, async () => undefined);
      return this.#guarded(() => use(indexes.of(scope)));
    };
    return {
      list: (query) => using(({ tasks }) => tasks.list(query)),
      search: (query) => using(({ tasks }) => tasks.search(query)),
      tags: () => using(({ tasks }) => tasks.tags()),
      rebuild: () => using(({ tasks, sessions }) => sessions.delete().then(() => tasks.rebuild())),
      searchSessions: async (search) => {
        // The index reads the disk, so an older layout is stored anew first. A root that cannot be written is searched as it is.
        if (hasOldSessions(scopeFolder(this.location, scope)))
          await this.transact(scope, async () => undefined, { exclusive: true }).catch(ignoring(TaskkeelError));
        return using(({ sessions }) => sessions.search(search));
      },
    };
  }

  async listScopes(): Promise<string[]> {
    return listScopes(this.location);
  }

  watch(scope: string, onChange: () => void): () => void {
    const watcher = this.#watchers.get(scope) ?? new FolderWatcher(scopeFolder(this.location, scope));
    this.#watchers.set(scope, watcher);
    const stop = watcher.subscribe(onChange);
    return () => {
      stop();
      if (watcher.isIdle && this.#watchers.get(scope) === watcher) this.#watchers.delete(scope);
    };
  }

  localFolder(scope: string): string {
    return scopeFolder(this.location, scope).describe("");
  }

  diagnose(scope: string): Promise<StoreProblem[]> {
    return diagnose(this.location, scope);
  }

  async close(): Promise<void> {
    await (await this.#indexes)?.close();
    await this.#deletions.run(async () => undefined);
  }

  /** Turns a refusal by the system, such as a full disk, into an error for the caller. */
  async #guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (cause) {
      if (!isSystemError(cause)) throw cause;
      throw new TaskkeelError("storage_error", (m) => m.storageFailed(this.location, cause.message), { cause });
    }
  }
}
