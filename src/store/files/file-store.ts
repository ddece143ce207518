import { TaskkeelError } from "../../errors/errors.js";
import type { Folder } from "../../files/folder.js";
import type { ArchiveEntry, ArchiveMatch, ArchiveQuery, ResultPage, SearchQuery } from "../contract/archive.js";
import { decodeKey, encodeKey } from "../encoding.js";
import { Queue } from "../queue.js";
import type { Store, StoreProblem, Transaction, TransactOptions } from "../store.js";
import type { OnProgress } from "./archive-index.js";
import { archiveStamp, noteOwnChange } from "./archive-stamps.js";
import { diagnose } from "./diagnose.js";
import type { Draft, Move } from "./draft.js";
import type { FileArchive } from "./file-archive.js";
import { ConcurrentEditError, Journal } from "./journal.js";
import { INDEX_FILE, listScopes, NAME_FILE, prepareState, scopeFolder } from "./layout.js";
import { Lock, LockTimeoutError, PATIENCE_MS } from "./lock.js";
import { appendLog } from "./logs.js";
import { dropOldRecords } from "./records.js";
import { type FileTransaction, fileTransaction } from "./transaction.js";
import { FolderWatcher } from "./watch.js";

const READER_PATIENCE_MS = 200;

type Attempt<T> = { tx: FileTransaction; value: T } | { tx?: undefined; error: unknown };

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

  /**
   * `work` first runs without the lock. If no change came in between, what it saw was whole: then a read is done, and a
   * write needs the lock only to commit. Otherwise it runs again under the lock.
   */
  transact<T>(
    scope: string,
    work: (tx: Transaction) => Promise<T>,
    { patienceMs = PATIENCE_MS, exclusive, onWrite }: TransactOptions = {},
  ): Promise<T> {
    const folder = scopeFolder(this.location, scope).forOneUse();
    const journal = new Journal(folder, this.#deletions);
    const attempt = (undone?: Move[]): Promise<Attempt<T>> => {
      const tx = fileTransaction(folder, undone);
      return work(tx).then(
        (value) => {
          if (!tx.draft.isEmpty) recordName(tx.draft, scope);
          return { tx, value };
        },
        (error: unknown) => ({ error }),
      );
    };

    return this.#guarded(async () => {
      const revision = journal.revision();
      const first = revision === undefined || exclusive ? undefined : await attempt();
      const stillHolds = (): boolean => journal.revision() === revision;
      if (first && onlyReads(first) && stillHolds()) return finish(folder, first, onWrite);

      const underLock = (patience: number): Promise<T> =>
        this.#lock.hold({ folder, key: "scope", patienceMs: patience }, async (confirm) => {
          await journal.recover();
          let outcome = first && stillHolds() ? first : await attempt();
          while (outcome.tx) {
            confirm();
            if (await commit(folder, journal, outcome.tx)) break;
            outcome = await attempt();
          }
          return finish(folder, outcome, onWrite);
        });
      if (exclusive || (first && !onlyReads(first))) return underLock(patienceMs);

      // A writer is in the middle of a change. If it does not finish soon, the read goes round it.
      try {
        return await underLock(READER_PATIENCE_MS);
      } catch (error) {
        if (!(error instanceof LockTimeoutError)) throw error;
      }
      const { undone, progress } = journal.unfinished();
      const around = await attempt(undone);
      return onlyReads(around) && journal.unfinished().progress === progress
        ? finish(folder, around, onWrite)
        : underLock(patienceMs);
    });
  }

  listArchive(scope: string, query: ArchiveQuery): Promise<ResultPage<ArchiveEntry>> {
    return this.#withArchive(scope, (archive) => archive.listArchive(scope, query));
  }

  searchArchive(scope: string, query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
    return this.#withArchive(scope, (archive) => archive.searchArchive(scope, query));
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
      if (!(cause instanceof Error && "syscall" in cause)) throw cause;
      throw new TaskkeelError("storage_error", (m) => m.storageFailed(this.location, cause.message), { cause });
    }
  }
}

function onlyReads({ tx }: Attempt<unknown>): boolean {
  return tx?.draft.isEmpty ?? true;
}

/** Returns false if the work has to be done again, because a file was edited under it. */
async function commit(folder: Folder, journal: Journal, tx: FileTransaction): Promise<boolean> {
  if (tx.addsRecord()) dropOldRecords(folder);
  const before = tx.draft.changes("archive") && folder.exists(INDEX_FILE) && archiveStamp(folder).stamp;
  try {
    if (!tx.draft.isEmpty) await journal.commit(tx.draft);
    if (before) noteOwnChange(folder, before);
    return true;
  } catch (error) {
    if (error instanceof ConcurrentEditError) return false;
    throw error;
  }
}

function finish<T>(folder: Folder, outcome: Attempt<T>, onWrite?: () => void): T {
  if (!outcome.tx) throw outcome.error;
  for (const append of outcome.tx.logAppends) {
    try {
      if (append.log === "faults") prepareState(folder);
      appendLog(folder, append);
    } catch {
      // Logs are best effort, and only a fault is worth creating a root for.
    }
  }
  if (!onlyReads(outcome) || outcome.tx.logAppends.some(({ log }) => log === "faults")) onWrite?.();
  return outcome.value;
}

function recordName(draft: Draft, scope: string): void {
  if (decodeKey(encodeKey(scope)) === undefined && !draft.exists(NAME_FILE)) draft.write(NAME_FILE, scope);
}
