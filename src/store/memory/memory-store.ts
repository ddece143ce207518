import type { ScopeIndex } from "../contract/archive.js";
import { Queues } from "../queue.js";
import type { Store, StoreProblem, Transaction } from "../store.js";
import { Draft, EMPTY, type ScopeData } from "./draft.js";
import type { MemoryArchive } from "./memory-archive.js";
import { memoryTransaction } from "./transaction.js";

/** Keeps tasks in this process, and nowhere else. A scope's transactions take turns. */
export class MemoryStore implements Store {
  readonly location = "memory";
  readonly isTransient = true;
  readonly #scopes = new Map<string, ScopeData>();
  readonly #queues = new Queues();
  readonly #archives = new Map<string, MemoryArchive>();
  readonly #watchers = new Set<{ scope: string; onChange: () => void }>();

  transact<T>(scope: string, work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.#queues.run(scope, async () => {
      const before = this.#scopes.get(scope) ?? EMPTY;
      const draft = new Draft(before);
      const result = await work(memoryTransaction(draft));
      if (draft.data === before) return result;
      this.#scopes.set(scope, draft.data);
      for (const watcher of this.#watchers) if (watcher.scope === scope) queueMicrotask(watcher.onChange);
      return result;
    });
  }

  index(scope: string): ScopeIndex {
    const using = async <T>(use: (archive: MemoryArchive, data: ScopeData) => Promise<T>): Promise<T> => {
      const { MemoryArchive } = await import("./memory-archive.js"); // This brings in SQLite.
      const archive = this.#archives.get(scope) ?? new MemoryArchive();
      if (this.#scopes.has(scope)) this.#archives.set(scope, archive);
      return use(archive, this.#scopes.get(scope) ?? EMPTY);
    };
    return {
      list: (query) => using((archive, data) => archive.query(data, (index) => index.list(query))),
      search: (query) => using((archive, data) => archive.search(data, query)),
      searchSessions: (search) => using((archive, data) => archive.searchSessions(data, search)),
      tags: () => using((archive, data) => archive.query(data, (index) => index.tags())),
      rebuild: async () => {
        this.#archives.delete(scope);
        return (await this.index(scope).list({ offset: 0, limit: 0 })).total;
      },
    };
  }

  async listScopes(): Promise<string[]> {
    return [...this.#scopes.keys()].filter((scope) => scope !== "").sort();
  }

  watch(scope: string, onChange: () => void): () => void {
    const watcher = { scope, onChange };
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  localFolder(): undefined {
    return undefined;
  }

  async diagnose(): Promise<StoreProblem[]> {
    return [];
  }

  /** Other workspaces may share it, so the tasks stay for as long as anything refers to it. */
  async close(): Promise<void> {
    this.#watchers.clear();
  }
}
