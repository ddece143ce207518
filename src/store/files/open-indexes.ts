import { ArchiveIndex, type OnProgress } from "./archive-index.js";
import { scopeFolder } from "./layout.js";
import { SessionIndex } from "./session-index.js";

/** A server with many scopes keeps only so many indexes up to date between queries. */
const OPEN_INDEXES = 16;

export interface Indexes {
  tasks: ArchiveIndex;
  sessions: SessionIndex;
}

/** The indexes of one root, by scope. */
export class OpenIndexes {
  readonly #root: string;
  readonly #onIndexProgress: OnProgress | undefined;
  readonly #indexes = new Map<string, Indexes>();

  constructor(root: string, onIndexProgress?: OnProgress) {
    this.#root = root;
    this.#onIndexProgress = onIndexProgress;
  }

  async close(): Promise<void> {
    const indexes = [...this.#indexes.values()];
    this.#indexes.clear();
    await Promise.all(indexes.flatMap(({ tasks, sessions }) => [tasks.close(), sessions.close()]));
  }

  of(scope: string): Indexes {
    const folder = scopeFolder(this.#root, scope);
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
