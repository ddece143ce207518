import { TaskkeelError } from "../../errors/errors.js";
import { ignoring } from "../../errors/expected.js";
import { isSystemError } from "../../errors/is-system-error.js";
import type {
  ArchiveEntry,
  ArchiveMatch,
  ArchiveQuery,
  IndexedEntry,
  ResultPage,
  SearchQuery,
  SessionSearch,
} from "../contract/archive.js";
import { hasOldSessions } from "../migrate/old-paths.js";
import { Queue } from "../queue.js";
import type { Store, StoreProblem, Transaction, TransactOptions } from "../store.js";
import type { OnProgress } from "./archive-index.js";
import { diagnose } from "./diagnose.js";
import type { FileArchive } from "./file-archive.js";
import { Journal } from "./journal.js";
import { listScopes, scopeFolder } from "./layout.js";
import { Lock } from "./lock.js";
import { transact } from "./transact.js";
import { FolderWatcher } from "./watch.js";

/** Keeps tasks as plain files under one root. */
export class FileStore implements Store {
  readonly location: string;
  readonly #onIndexProgress: OnProgress | undefined;
  readonly #lock = new Lock();
  readonly #deletions = new Queue();
  readonly #watchers = new Map<string, FolderWatcher>();
  #archive: Promise<FileArchive> | undefined;

  constructor(root: string, onIndexProgress?: OnProgress) {
    this.location = root;
    this.#onIndexProgress = onIndexProgress;
  }

  transact<T>(name: string, work: (tx: Transaction) => Promise<T>, options: TransactOptions = {}): Promise<T> {
    const folder = scopeFolder(this.location, name).forOneUse();
    const journal = new Journal(folder, this.#deletions);
    return this.#guarded(() => transact({ name, folder, journal, lock: this.#lock }, work, options));
  }

  listArchive(scope: string, query: ArchiveQuery): Promise<ResultPage<ArchiveEntry>> {
    return this.#withArchive(scope, (archive) => archive.listArchive(scope, query));
  }

  searchArchive(scope: string, query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
    return this.#withArchive(scope, (archive) => archive.searchArchive(scope, query));
  }

  async searchSessions(scope: string, search: SessionSearch): Promise<ResultPage<IndexedEntry>[]> {
    // The index reads the disk, so an older layout is stored anew first. A root that cannot be written is searched as it is.
    if (hasOldSessions(scopeFolder(this.location, scope)))
      await this.transact(scope, async () => undefined, { exclusive: true }).catch(ignoring(TaskkeelError));
    return this.#withArchive(scope, (archive) => archive.searchSessions(scope, search));
  }

  listTags(scope: string): Promise<{ tag: string; count: number }[]> {
    return this.#withArchive(scope, (archive) => archive.listTags(scope));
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

  reindex(scope: string): Promise<number> {
    return this.#withArchive(scope, (archive) => archive.reindex(scope));
  }

  async close(): Promise<void> {
    await (await this.#archive)?.close();
    await this.#deletions.run(async () => undefined);
  }

  async #withArchive<T>(scope: string, use: (archive: FileArchive) => Promise<T>): Promise<T> {
    this.#archive ??= import("./file-archive.js").then(
      ({ FileArchive }) => new FileArchive(this.location, this.#onIndexProgress),
    );
    const archive = await this.#archive;
    // An interrupted change may have left a task in the archive that does not belong there.
    await this.transact(scope, async () => undefined);
    return this.#guarded(() => use(archive));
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
