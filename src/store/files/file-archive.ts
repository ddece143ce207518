import type {
  ArchiveEntry,
  ArchiveMatch,
  ArchiveQuery,
  ArchiveStore,
  ResultPage,
  SearchQuery,
} from "../contract/archive.js";
import { ArchiveIndex, type OnProgress } from "./archive-index.js";
import { scopeFolder } from "./layout.js";

/** A server with many scopes keeps only so many indexes up to date between queries. */
const OPEN_INDEXES = 16;

/** The archives of one root, with an index for each scope. */
export class FileArchive implements ArchiveStore {
  readonly location: string;
  readonly #onIndexProgress: OnProgress | undefined;
  readonly #indexes = new Map<string, ArchiveIndex>();

  constructor(root: string, onIndexProgress?: OnProgress) {
    this.location = root;
    this.#onIndexProgress = onIndexProgress;
  }

  listArchive(scope: string, query: ArchiveQuery): Promise<ResultPage<ArchiveEntry>> {
    return this.#index(scope).list(query);
  }

  searchArchive(scope: string, query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
    return this.#index(scope).search(query);
  }

  listTags(scope: string): Promise<{ tag: string; count: number }[]> {
    return this.#index(scope).tags();
  }

  reindex(scope: string): Promise<number> {
    return this.#index(scope).rebuild();
  }

  async close(): Promise<void> {
    const indexes = [...this.#indexes.values()];
    this.#indexes.clear();
    await Promise.all(indexes.map((index) => index.close()));
  }

  #index(scope: string): ArchiveIndex {
    const index =
      this.#indexes.get(scope) ?? new ArchiveIndex(scopeFolder(this.location, scope), this.#onIndexProgress);
    this.#indexes.delete(scope);
    this.#indexes.set(scope, index);
    for (const [oldScope, old] of [...this.#indexes].slice(0, -OPEN_INDEXES)) {
      this.#indexes.delete(oldScope);
      void old.close();
    }
    return index;
  }
}
