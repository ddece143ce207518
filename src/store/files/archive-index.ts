import { realpathSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { isSearchedNote } from "../../archive/rules/search.js";
import { TaskkeelError } from "../../errors/errors.js";
import { bytesOf, type Folder } from "../../files/folder.js";
import { TASK_FILES } from "../../task/rules/task.js";
import { TRAIL_FILE } from "../../trail/rules/entry.js";
import type { ArchiveEntry, ArchiveMatch, ArchiveQuery, ResultPage, SearchQuery } from "../contract/archive.js";
import { type SearchIndex, searchTasks } from "../folders/search-tasks.js";
import { readArchived, type TaskFolders } from "../folders/task-folder.js";
import { Queue } from "../queue.js";
import { archiveStamp, hasOnlyOwnChanges } from "./archive-stamps.js";
import { IndexDatabase, type IndexRow, indexRow, isSqliteError } from "./index-database.js";
import { INDEX_FILE, STALE_FOLDER } from "./layout.js";
import { Lock, PATIENCE_MS } from "./lock.js";

/** The driver's own lock. A killed process leaves it behind. */
const DRIVER_LOCK = `${INDEX_FILE}.lock`;
/** If it is not empty, a write was cut short, which the driver never rolls back. */
const DRIVER_JOURNAL = `${INDEX_FILE}-journal`;

const BATCH = 100;
/** Each write makes a segment that SQLite has to merge with others, so a first index is built in few. */
const CHARACTERS_A_WRITE = 2_000_000;
/** A folder that changed more lately than this may be in the middle of a copy or a checkout. */
const STABLE_AFTER_MS = 1000;
const SWEEP_EVERY_MS = 60_000;
const SWEEP_PAUSE_MS = 50;

export type OnProgress = (done: number, total: number) => void;

/** Keeps a SQLite index in step with one scope's archive folder. It is only a cache, and is rebuilt when in doubt. */
export class ArchiveIndex {
  readonly #folder: Folder;
  readonly #lock = new Lock();
  readonly #onProgress: OnProgress | undefined;
  readonly #queue = new Queue();
  /** Takes the place of a file that cannot be written. */
  #inMemory: IndexDatabase | undefined;
  #sweepTimer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(folder: Folder, onProgress?: OnProgress) {
    this.#folder = folder;
    this.#onProgress = onProgress;
  }

  list(query: ArchiveQuery): Promise<ResultPage<ArchiveEntry>> {
    return this.#query((database) => database.list(query));
  }

  async search(query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
    const read: SearchIndex["read"] = (slug) =>
      readArchived(this.#folder, slug, this.#folder.stat(`archive/${slug}`)?.mtimeMs);
    return this.#query((database) => searchTasks({ find: async (each) => database.search(each), read }, query));
  }

  async tags(): Promise<{ tag: string; count: number }[]> {
    return (await this.#query((database) => ({ items: database.tags(), total: 0 }))).items;
  }

  async rebuild(): Promise<number> {
    // SQLite keeps deleted words in its pages, so only a new file is rid of them.
    await this.#queue.run(async () => {
      this.#inMemory = undefined;
      if (this.#folder.exists(INDEX_FILE)) await this.#locked(async () => this.#remove(INDEX_FILE, DRIVER_JOURNAL));
    });
    return (await this.list({ offset: 0, limit: 0 })).total;
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#sweepTimer);
    await this.#queue.run(async () => undefined);
  }

  async #query<T>(run: (database: IndexDatabase) => ResultPage<T> | Promise<ResultPage<T>>): Promise<ResultPage<T>> {
    if (!this.#folder.exists("archive")) return { items: [], total: 0 };
    const found = await this.#using(async (database) => {
      await this.#catchUp(database);
      return run(database);
    });
    if (!this.#sweepTimer) this.#sweepLater();
    return found;
  }

  /** A damaged index is made anew. Where none can be written, one in memory takes its place. */
  #using<T>(use: (database: IndexDatabase) => Promise<T>): Promise<T> {
    return this.#queue.run(async () => {
      if (this.#inMemory) return use(this.#inMemory);
      try {
        return await this.#locked(() =>
          this.#withFile(use).catch((error: unknown) => {
            if (!isSqliteError(error)) throw error;
            this.#remove(INDEX_FILE);
            return this.#withFile(use);
          }),
        );
      } catch (error) {
        if (error instanceof TaskkeelError) throw error;
        this.#inMemory = IndexDatabase.inMemory();
        return use(this.#inMemory);
      }
    });
  }

  #locked<T>(work: () => Promise<T>): Promise<T> {
    return this.#lock.hold({ folder: this.#folder, key: "index", patienceMs: PATIENCE_MS }, work);
  }

  /** The file is open only under the lock, so whatever the driver has left beside it belongs to no living connection. */
  async #withFile<T>(use: (database: IndexDatabase) => Promise<T>): Promise<T> {
    if (this.#folder.stat(DRIVER_JOURNAL)?.size) this.#remove(INDEX_FILE);
    this.#remove(DRIVER_JOURNAL, DRIVER_LOCK);
    const database = new IndexDatabase(this.#folder.resolve(INDEX_FILE));
    return use(database).finally(() => database.close());
  }

  #remove(...paths: string[]): void {
    for (const path of paths) rmSync(this.#folder.resolve(path), { force: true, recursive: true });
  }

  /** Takes in folders that came or went, and those that a transaction marked as changed. */
  async #catchUp(database: IndexDatabase): Promise<void> {
    const { stamp, changedAt } = archiveStamp(this.#folder);
    const known = database.listingStamp;
    // An index in memory may have missed marks that another process has cleared.
    const isFollowed = !this.#inMemory && (stamp === known || hasOnlyOwnChanges(this.#folder, known, stamp));
    const marked = this.#folder.list(STALE_FOLDER, "files");
    const changed = new Set(database.unstableSlugs());
    // A file system's clock ticks coarsely, so a folder that has only just changed may change again under one time.
    const stable = Date.now() - changedAt > (changedAt % 1000 === 0 ? 2000 : 20);

    if (isFollowed && marked.every((slug) => !this.#mayBeSpeltOtherwise(slug)))
      for (const slug of marked) changed.add(slug);
    else if (stamp !== known || marked.length > 0) {
      const vanished = new Set(database.slugs());
      // Where the file system ignores case, a mark may be spelt as the caller spelt the slug.
      const stale = new Set(marked.map((slug) => slug.toLowerCase()));
      for (const slug of this.#folder.list("archive", "folders")) {
        if (!vanished.delete(slug) || stale.has(slug.toLowerCase())) changed.add(slug);
      }
      for (const slug of vanished) changed.add(slug);
    }
    await this.#index(database, [...changed]);
    if (!this.#inMemory) for (const slug of marked) this.#remove(`${STALE_FOLDER}/${slug}`);
    if (stamp !== known && stable) database.listingStamp = stamp;
  }

  #mayBeSpeltOtherwise(slug: string): boolean {
    const path = `archive/${slug}`;
    return this.#folder.exists(path) && basename(realpathSync.native(this.#folder.describe(path))) !== slug;
  }

  async #index(database: IndexDatabase, slugs: readonly string[]): Promise<void> {
    let rows: IndexRow[] = [];
    let [stored, characters] = [0, 0];
    for (let done = 0; done < slugs.length; ) {
      const folder = this.#folder.forOneUse();
      for (const slug of slugs.slice(done, done + BATCH)) {
        const row = await readRow(folder, slug);
        if (row) rows.push(row);
        for (const text of row?.texts ?? []) characters += text.length;
      }
      done = Math.min(done + BATCH, slugs.length);
      if (done === slugs.length || characters >= CHARACTERS_A_WRITE) {
        database.replace(slugs.slice(stored, done), rows);
        [rows, stored, characters] = [[], done, 0];
      }
      this.#onProgress?.(done, slugs.length);
      await new Promise(setImmediate); // A server answers its hooks meanwhile.
    }
  }

  /** Looks for edits inside archive folders, a few at a time. Its timers keep no process alive. */
  #sweepLater(rest?: string[]): void {
    if (this.#closed) return;
    const step = async (): Promise<string[] | undefined> => {
      const slugs = rest ?? this.#folder.list("archive", "folders");
      const batch = slugs.splice(-BATCH);
      if (batch.length === 0) return undefined;
      await this.#using((database) => {
        const edited = batch.filter((slug) => filesOf(this.#folder, slug).fingerprint !== database.fingerprint(slug));
        return this.#index(database, edited);
      });
      return slugs;
    };
    const next = (slugs?: string[]): void => this.#sweepLater(slugs);
    this.#sweepTimer = setTimeout(
      () => step().then(next, () => next()),
      rest ? SWEEP_PAUSE_MS : SWEEP_EVERY_MS,
    ).unref();
  }
}

async function readRow(folder: Folder, slug: string): Promise<IndexRow | undefined> {
  const stats = folder.stat(`archive/${slug}`);
  if (!stats?.isDirectory()) return undefined;
  const files = filesOf(folder, slug);
  const task = await readArchived(files, slug, stats.mtimeMs);
  const stable = !task.entry.damaged && Date.now() - stats.ctimeMs > STABLE_AFTER_MS;
  return indexRow(task, stable ? files.fingerprint : null);
}

/** An archived task's folder, looked at once. Its `fingerprint` changes whenever a file that is indexed does. */
function filesOf(folder: Folder, slug: string): TaskFolders & { fingerprint: string } {
  const names = folder.list(`archive/${slug}`, "files");
  const indexed = names.filter((file) => file === TASK_FILES.state || file === TRAIL_FILE || isSearchedNote(file));
  const found = new Map(indexed.map((file) => [`archive/${slug}/${file}`, folder.find(`archive/${slug}/${file}`)]));
  return {
    fingerprint: [...found.values()].map(({ stats }) => `${stats?.size}@${stats?.ctimeMs}`).join(),
    describe: (path) => found.get(path)?.full ?? folder.describe(path),
    exists: (path) => folder.exists(path),
    bytes: (path) => (names.includes(basename(path)) ? bytesOf(found.get(path) ?? folder.find(path)) : undefined),
    list: () => names,
  };
}
