import type {
  ArchiveEntry,
  ArchiveMatch,
  ArchiveQuery,
  ArchiveStore,
  IndexedEntry,
  ResultPage,
  SearchQuery,
  SessionSearch,
} from "../contract/archive.js";
import { ArchiveIndex, type OnProgress } from "./archive-index.js";
import { scopeFolder } from "./layout.js";
import { SessionIndex } from "./session-index.js";

/** A server with many scopes keeps only so many indexes up to date between queries. */
const OPEN_INDEXES = 16;

interface Indexes {
  tasks: ArchiveIndex;
  sessions: SessionIndex;
}

/** The indexes of one root, by scope. */
export class FileArchive implements ArchiveStore {
  readonly location: string;
  readonly #onIndexProgress: OnProgress | undefined;
  readonly #indexes = new Map<string, Indexes>();

  constructor(root: string, onIndexProgress?: OnProgress) {
    this.location = root;
    this.#onIndexProgress = onIndexProgress;
  }

  listArchive(scope: string, query: ArchiveQuery): Promise<ResultPage<ArchiveEntry>> {
    return this.#index(scope).tasks.list(query);
  }

  searchArchive(scope: string, query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
    return this.#index(scope).tasks.search(query);
  }

  listTags(scope: string): Promise<{ tag: string; count: number }[]> {
    return this.#index(scope).tasks.tags();
  }

  searchSessions(scope: string, search: SessionSearch): Promise<ResultPage<IndexedEntry>[]> {
    return this.#index(scope).sessions.search(search);
  }

  async reindex(scope: string): Promise<number> {
    await this.#index(scope).sessions.delete();
    return this.#index(scope).tasks.rebuild();
  }

  async close(): Promise<void> {
    const indexes = [...this.#indexes.values()];
    this.#indexes.clear();
    await Promise.all(indexes.flatMap(({ tasks, sessions }) => [tasks.close(), sessions.close()]));
  }

  #index(scope: string): Indexes {
    const folder = scopeFolder(this.location, scope);
    const index = this.#indexes.get(scope) ?? {
      tasks: new ArchiveIndex(folder, this.#onIndexProgress),
      sessions: new SessionIndex(folder),
    };
    this.#indexes.delete(scope);
    this.#indexes.set(scope, index);
    for (const [oldScope, old] of [...this.#indexes].slice(0, -OPEN_INDEXES)) {
      this.#indexes.delete(oldScope);
      void old.tasks.close();
    }
    return index;
  }
}
