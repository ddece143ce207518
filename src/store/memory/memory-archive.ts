import type { ArchiveMatch, IndexedEntry, ResultPage, SearchQuery, SessionSearch } from "../contract/archive.js";
import { IndexDatabase, indexRow } from "../files/index-database.js";
import { SessionDatabase } from "../files/session-database.js";
import { IN_MEMORY } from "../files/sqlite.js";
import { searchTasks } from "../folders/search-tasks.js";
import { readArchived } from "../folders/task-folder.js";
import { Queue } from "../queue.js";
import { Draft, EMPTY, type ScopeData } from "./draft.js";

/** The index of one scope's archive and sessions, which each query brings up to the `data` that it is given. */
export class MemoryArchive {
  readonly #database = new IndexDatabase(IN_MEMORY);
  readonly #sessions = new SessionDatabase(IN_MEMORY);
  /** A log is never changed, only replaced, so each gets a stamp of its own. */
  readonly #stamps = new WeakMap<object, string>();
  #stamped = 0;
  readonly #queue = new Queue();
  #indexed = EMPTY;

  search(data: ScopeData, query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
    return this.query(data, () =>
      searchTasks({ find: async (each) => this.#database.search(each), read: (slug) => read(data, slug) }, query),
    );
  }

  searchSessions({ sessions }: ScopeData, search: SessionSearch): Promise<ResultPage<IndexedEntry>[]> {
    return this.#queue.run(async () => {
      for (const { log } of sessions.values())
        if (!this.#stamps.has(log)) this.#stamps.set(log, String(++this.#stamped));
      const stamps = new Map([...sessions].map(([name, { log }]) => [name, this.#stamps.get(log) ?? ""]));
      await this.#sessions.catchUp(stamps, (name) => sessions.get(name)?.log.map((line) => JSON.parse(line)) ?? []);
      return this.#sessions.search(search);
    });
  }

  query<T>(data: ScopeData, run: (database: IndexDatabase) => T | Promise<T>): Promise<T> {
    return this.#queue.run(async () => {
      const [before, now] = [this.#indexed.tasks, data.tasks];
      const changed = [...new Set([...before.keys(), ...now.keys()])]
        .filter((location) => location.startsWith("archive/") && before.get(location) !== now.get(location))
        .map((location) => location.slice("archive/".length));
      const rows = [];
      for (const slug of changed) if (now.has(`archive/${slug}`)) rows.push(indexRow(await read(data, slug), ""));
      this.#database.replace(changed, rows);
      this.#indexed = data;
      return run(this.#database);
    });
  }
}

function read(data: ScopeData, slug: string): ReturnType<typeof readArchived> {
  return readArchived(new Draft(data), slug, data.tasks.get(`archive/${slug}`)?.changedAt);
}
