import type { ArchiveEntry, ArchiveMatch, ArchiveQuery, ResultPage, SearchQuery } from "../contract/archive.js";
import { IndexDatabase, indexRow } from "../files/index-database.js";
import { searchTasks } from "../folders/search-tasks.js";
import { readArchived } from "../folders/task-folder.js";
import { Queue } from "../queue.js";
import { EMPTY, type ScopeData } from "./scope-data.js";
import { taskFolders } from "./task-folders.js";

/** The index of one scope's archive, which each query brings up to the `data` that it is given. */
export class MemoryArchive {
  readonly #database = IndexDatabase.inMemory();
  readonly #queue = new Queue();
  #indexed = EMPTY;

  list(data: ScopeData, query: ArchiveQuery): Promise<ResultPage<ArchiveEntry>> {
    return this.#query(data, () => this.#database.list(query));
  }

  search(data: ScopeData, query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
    return this.#query(data, () =>
      searchTasks({ find: async (each) => this.#database.search(each), read: (slug) => read(data, slug) }, query),
    );
  }

  tags(data: ScopeData): Promise<{ tag: string; count: number }[]> {
    return this.#query(data, () => this.#database.tags());
  }

  #query<T>(data: ScopeData, run: () => T | Promise<T>): Promise<T> {
    return this.#queue.run(async () => {
      const [before, now] = [this.#indexed.tasks, data.tasks];
      const changed = [...new Set([...before.keys(), ...now.keys()])]
        .filter((location) => location.startsWith("archive/") && before.get(location) !== now.get(location))
        .map((location) => location.slice("archive/".length));
      const rows = [];
      for (const slug of changed) if (now.has(`archive/${slug}`)) rows.push(indexRow(await read(data, slug), ""));
      this.#database.replace(changed, rows);
      this.#indexed = data;
      return run();
    });
  }
}

function read(data: ScopeData, slug: string): ReturnType<typeof readArchived> {
  return readArchived(taskFolders({ data }), slug, data.tasks.get(`archive/${slug}`)?.changedAt);
}
