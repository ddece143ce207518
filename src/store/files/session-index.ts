import type { Folder } from "../../files/folder.js";
import { fromJsonLines } from "../../schema/json.js";
import { byTime } from "../../session/rules/log.js";
import type { IndexedEntry, ResultPage, SessionSearch } from "../contract/archive.js";
import { hasSettled, IndexFile } from "./index-file.js";
import { SESSIONS_FOLDER, sessionIndexFile, sessionIndexFiles } from "./layout.js";
import { SessionDatabase } from "./session-database.js";

/** Keeps the indexes of one scope's sessions, one for each week, in step with their logs. */
export class SessionIndex {
  readonly #folder: Folder;
  readonly #files = new Map<string, IndexFile<SessionDatabase>>();

  constructor(folder: Folder) {
    this.#folder = folder;
  }

  async search(search: SessionSearch): Promise<ResultPage<IndexedEntry>[]> {
    const folder = this.#folder.forOneUse();
    const weeks = stampsByFile(folder);
    await this.delete((path) => !weeks.has(path));
    const readLog = (name: string): unknown[] => fromJsonLines(folder.bytes(`${SESSIONS_FOLDER}/${name}/log.jsonl`));
    const found: ResultPage<IndexedEntry>[][] = [];
    for (const [path, stamps] of weeks)
      found.push(
        await this.#file(path).use(async (database) => {
          await database.catchUp(stamps, readLog);
          return database.search(search);
        }),
      );
    return search.queries.map((_, n) => {
      const pages = found.flatMap((week) => week[n] ?? []);
      const items = pages.flatMap((page) => page.items).sort((a, b) => byTime(b, a));
      return { items: items.slice(0, search.limit), total: pages.reduce((sum, { total }) => sum + total, 0) };
    });
  }

  async delete(isUnwanted: (path: string) => boolean = () => true): Promise<void> {
    for (const path of new Set([...sessionIndexFiles(this.#folder), ...this.#files.keys()].filter(isUnwanted))) {
      await this.#file(path).delete();
      this.#files.delete(path);
    }
  }

  async close(): Promise<void> {
    for (const file of this.#files.values()) await file.idle();
  }

  #file(path: string): IndexFile<SessionDatabase> {
    const file = this.#files.get(path) ?? new IndexFile(this.#folder, path, (name) => new SessionDatabase(name));
    this.#files.set(path, file);
    return file;
  }
}

/** Each write to a session sets its folder's time. That time may be an old one, but setting it moves the `ctime` on. */
function stampsByFile(folder: Folder): Map<string, Map<string, string>> {
  const files = new Map<string, Map<string, string>>();
  for (const name of folder.list(SESSIONS_FOLDER, "folders")) {
    const stats = folder.stat(`${SESSIONS_FOLDER}/${name}`);
    if (!stats) continue;
    const path = sessionIndexFile(stats.mtimeMs);
    const stamp = hasSettled(stats.ctimeMs) ? `${stats.ino}@${stats.ctimeMs}` : "";
    files.set(path, (files.get(path) ?? new Map<string, string>()).set(name, stamp));
  }
  return files;
}
