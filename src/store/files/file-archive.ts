import type {
  ArchiveEntry,
  ArchiveMatch,
  ArchiveQuery,
  ArchiveStore,
  ResultPage,
  SearchQuery,
} from "../contract/archive.js";
import type { ArchiveScan } from "../folders/archive-scan.js";
import type { OnProgress } from "./archive-index.js";
import { ArchiveIndex } from "./archive-index.js";
import { scopeFolder } from "./layout.js";
import type { Sqlite } from "./sqlite.js";

/** A server with many scopes keeps only so many indexes open. */
const OPEN_INDEXES = 16;

/** The archives of one root, with an index for each scope. */
export class FileArchive implements ArchiveStore {
  readonly location: string;
  readonly #onIndexProgress: OnProgress | undefined;
  readonly #indexes = new Map<string, ArchiveIndex>();
  #indexSqlite: Promise<Sqlite | undefined> | undefined;

  constructor(root: string, onIndexProgress?: OnProgress) {
    this.location = root;
    this.#onIndexProgress = onIndexProgress;
  }

  listArchive(scope: string, query: ArchiveQuery): Promise<ResultPage<ArchiveEntry>> {
    return this.#withIndex(scope, (index) => index.list(query));
  }

  searchArchive(scope: string, query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
    return this.#withIndex(scope, (index) => index.search(query));
  }

  listTags(scope: string): Promise<{ tag: string; count: number }[]> {
    return this.#withIndex(scope, async (index) => (await index.tags()).items);
  }

  reindex(scope: string): Promise<number> {
    return this.#withIndex(scope, (index) => index.rebuild());
  }

  async close(): Promise<void> {
    const indexes = [...this.#indexes.values()];
    this.#indexes.clear();
    await Promise.all(indexes.map((index) => index.close()));
  }

  async #withIndex<T>(scope: string, use: (index: ArchiveIndex | ArchiveScan) => Promise<T>): Promise<T> {
    const folder = scopeFolder(this.location, scope);
    this.#indexSqlite ??= import("./index-database.js").then(({ loadIndexSqlite }) => loadIndexSqlite());
    const Driver = await this.#indexSqlite;
    if (!Driver) {
      const { FileScan } = await import("./file-scan.js");
      return use(new FileScan(folder));
    }

    const index = this.#indexes.get(scope) ?? new ArchiveIndex(folder, Driver, this.#onIndexProgress);
    this.#indexes.delete(scope);
    this.#indexes.set(scope, index);
    for (const [oldScope, old] of [...this.#indexes].slice(0, -OPEN_INDEXES)) {
      this.#indexes.delete(oldScope);
      void old.close();
    }
    return use(index);
  }
}
