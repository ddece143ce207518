import { realpathSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { isSearchedNote } from "../../archive/rules/search.js";
import { bytesOf, type Folder } from "../../files/folder.js";
import { TASK_FILES } from "../../task/rules/task.js";
import { TRAIL_FILE } from "../../trail/rules/entry.js";
import type { ArchiveEntry, ArchiveMatch, ArchiveQuery, ResultPage, SearchQuery } from "../contract/archive.js";
import { type SearchIndex, searchTasks } from "../folders/search-tasks.js";
import { readArchived, type TaskFolders } from "../folders/task-folder.js";
import { archiveStamp, hasOnlyOwnChanges } from "./archive-stamps.js";
import { IndexDatabase, type IndexRow, indexRow } from "./index-database.js";
import { hasSettled, IndexFile } from "./index-file.js";
import { INDEX_FILE, STALE_FOLDER } from "./layout.js";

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
  readonly #file: IndexFile<IndexDatabase>;
  readonly #onProgress: OnProgress | undefined;
  #sweepTimer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(folder: Folder, onProgress?: OnProgress) {
    this.#folder = folder;
    this.#file = new IndexFile(folder, INDEX_FILE, (file) => new IndexDatabase(file));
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
    await this.#file.delete();
    return (await this.list({ offset: 0, limit: 0 })).total;
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#sweepTimer);
    await this.#file.idle();
  }

  async #query<T>(run: (database: IndexDatabase) => ResultPage<T> | Promise<ResultPage<T>>): Promise<ResultPage<T>> {
    if (!this.#folder.exists("archive")) return { items: [], total: 0 };
    const found = await this.#file.use(async (database) => {
      await this.#catchUp(database);
      return run(database);
    });
    if (!this.#sweepTimer) this.#sweepLater();
    return found;
  }

  /** Takes in folders that came or went, and those that a transaction marked as changed. */
  async #catchUp(database: IndexDatabase): Promise<void> {
    const { stamp, changedAt } = archiveStamp(this.#folder);
    const known = database.listingStamp;
    // An index in memory may have missed marks that another process has cleared.
    const isFollowed = !this.#file.isInMemory && (stamp === known || hasOnlyOwnChanges(this.#folder, known, stamp));
    const marked = this.#folder.list(STALE_FOLDER, "files");
    const changed = new Set(database.unstableSlugs());
    const stable = hasSettled(changedAt);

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
    if (!this.#file.isInMemory)
      for (const slug of marked) rmSync(this.#folder.resolve(`${STALE_FOLDER}/${slug}`), { force: true });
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
      await this.#file.use((database) => {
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
