import type { WritableFolders } from "../folders/task-folder.js";
import { namesIn, splitPath } from "../folders/task-paths.js";
import type { Scope } from "./scope.js";

/** A file up to this size is fetched with its task, and a larger one when it is asked for. */
const EAGER_BYTES = 64 * 1024;

interface LoadedTask {
  id: string;
  files: Map<string, Buffer | null>;
}

/** A scope's task folders as rows of `tasks` and `files`. It remembers what it has read, so it lasts one transaction. */
export class TaskRows implements WritableFolders {
  /** The locations of tasks that are in the archive and have changed, or have left it, by their row ids. */
  readonly toIndex = new Map<string, string>();
  readonly #scope: Scope;
  readonly #loaded = new Map<string, LoadedTask | undefined>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  describe(path: string): string {
    return path;
  }

  async exists(path: string): Promise<boolean> {
    const { location, name } = splitPath(path);
    const task = await this.#load(location);
    return task !== undefined && (name === "" || task.files.has(name));
  }

  async bytes(path: string): Promise<Buffer | undefined> {
    const { location, name } = splitPath(path);
    const task = await this.#load(location);
    if (task?.files.get(name) === null) {
      const sql = "SELECT content FROM taskkeel.files WHERE task = $1 AND name = $2";
      for (const { content } of await this.#scope.query<{ content: Buffer }>(sql, [task.id, name]))
        task.files.set(name, content);
    }
    return task?.files.get(name) ?? undefined;
  }

  async list(path: string, kind: "files" | "folders"): Promise<string[]> {
    if (path === "open" || path === "archive") return this.#slugsIn(path);
    const { location, name } = splitPath(path);
    return namesIn((await this.#load(location))?.files.keys() ?? [], name, kind);
  }

  async write(path: string, content: Buffer): Promise<void> {
    const { location, name } = splitPath(path);
    const task = (await this.#load(location)) ?? (await this.#create(location));
    await this.#scope.change(
      "data",
      `INSERT INTO taskkeel.files SELECT id, $3, $4 FROM taskkeel.tasks WHERE scope = $1 AND id = $2
       ON CONFLICT (task, name) DO UPDATE SET content = excluded.content`,
      [task.id, name, content],
    );
    task.files.set(name, content);
    if (location.startsWith("archive/")) this.toIndex.set(task.id, location);
  }

  async move(from: string, to: string): Promise<void> {
    const task = await this.#load(from);
    if (!task) return;
    const sql = "UPDATE taskkeel.tasks SET location = $3 WHERE scope = $1 AND id = $2";
    await this.#scope.change("data", sql, [task.id, to]);
    this.#loaded.set(from, undefined).set(to, task);
    this.toIndex.set(task.id, to);
  }

  /** Has a task indexed again, though it has not changed. */
  async markForIndex(location: string): Promise<void> {
    const task = await this.#load(location);
    if (task) this.toIndex.set(task.id, location);
  }

  async #slugsIn(place: string): Promise<string[]> {
    // "0" is the character after "/".
    const sql = "SELECT location FROM taskkeel.tasks WHERE scope = $1 AND location > $2 AND location < $3";
    const rows = await this.#scope.query<{ location: string }>(sql, [this.#scope.id, `${place}/`, `${place}0`]);
    return rows.map(({ location }) => location.slice(place.length + 1)).sort();
  }

  async #load(location: string): Promise<LoadedTask | undefined> {
    if (!this.#loaded.has(location)) {
      const rows = await this.#scope.query<{ id: string; name: string; content: Buffer | null }>(
        `SELECT id, name, CASE WHEN octet_length(content) <= ${EAGER_BYTES} AND name NOT LIKE '%/%' THEN content END AS content
         FROM taskkeel.tasks JOIN taskkeel.files ON task = id WHERE scope = $1 AND location = $2`,
        [this.#scope.id, location],
      );
      const files = new Map(rows.map(({ name, content }) => [name, content]));
      this.#loaded.set(location, rows[0] && { id: rows[0].id, files });
    }
    return this.#loaded.get(location);
  }

  async #create(location: string): Promise<LoadedTask> {
    const sql = "INSERT INTO taskkeel.tasks (scope, location) VALUES ($1, $2) RETURNING id";
    const [row] = await this.#scope.changeReturning<{ id: string }>("data", sql, [location]);
    const task = { id: row?.id ?? "", files: new Map() };
    this.#loaded.set(location, task);
    return task;
  }
}
