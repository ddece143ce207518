import type { Term } from "../../archive/rules/search.js";
import { normalised } from "../../text/normalise.js";
import {
  type ArchiveEntry,
  type ArchiveMatch,
  type ArchiveQuery,
  END_OF_TIME,
  LISTED_TAGS,
  type Paging,
  type ResultPage,
  type SearchQuery,
} from "../contract/archive.js";
import { documentTokens, PART_WEIGHTS, type SearchIndex, searchTasks } from "./search-tasks.js";
import { readArchived, type TaskFolders } from "./task-folder.js";

const TASKS_BETWEEN_PAUSES = 100;

type Archived = Awaited<ReturnType<SearchIndex["read"]>>;

/** Answers for one scope's archive by reading all of it, where there is no index. It finds what an index finds. */
export class ArchiveScan {
  readonly #folders: TaskFolders;
  readonly #changedAt: (path: string) => number | undefined;

  constructor(folders: TaskFolders, changedAt: (path: string) => number | undefined) {
    this.#folders = folders;
    this.#changedAt = changedAt;
  }

  async list({ tag, since = "", before = END_OF_TIME, ...paging }: ArchiveQuery): Promise<ResultPage<ArchiveEntry>> {
    const entries: ArchiveEntry[] = [];
    for await (const { entry } of this.#tasks(tag))
      if (entry.completed_at >= since && entry.completed_at < before) entries.push(entry);
    return page(entries.sort(newestFirst), paging);
  }

  search(query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
    return searchTasks({ find: (each) => this.#find(each), read: (slug) => this.#read(slug) }, query);
  }

  async tags(): Promise<ResultPage<{ tag: string; count: number }>> {
    const counts = new Map<string, number>();
    for await (const { entry } of this.#tasks())
      for (const tag of new Set(entry.tags.map(normalised))) counts.set(tag, (counts.get(tag) ?? 0) + 1);
    const tags = [...counts].map(([tag, count]) => ({ tag, count }));
    tags.sort((a, b) => b.count - a.count || compare(a.tag, b.tag));
    return page(tags, { offset: 0, limit: LISTED_TAGS });
  }

  /** There is nothing to rebuild, so it only counts. */
  async rebuild(): Promise<number> {
    return (await this.#folders.list("archive", "folders")).length;
  }

  async #find({ terms, tag, before = END_OF_TIME, ...paging }: SearchQuery): Promise<ResultPage<string>> {
    if (terms.length === 0) return { items: [], total: 0 };
    const matches: { entry: ArchiveEntry; score: number }[] = [];
    for await (const { entry, document } of this.#tasks(tag)) {
      if (entry.completed_at >= before) continue;
      const parts = documentTokens(document).map((tokens) => ` ${tokens.join(" ")} `);
      const scores = terms.map((term) => scoreOf(term, parts));
      if (!scores.includes(0)) matches.push({ entry, score: scores.reduce((sum, each) => sum + each) });
    }
    matches.sort((a, b) => b.score - a.score || newestFirst(a.entry, b.entry));
    const slugs = matches.map(({ entry }) => entry.slug);
    return page(slugs, paging);
  }

  /** One task is in memory at a time. */
  async *#tasks(tag?: string): AsyncGenerator<Archived> {
    for (const [n, slug] of (await this.#folders.list("archive", "folders")).entries()) {
      if ((n + 1) % TASKS_BETWEEN_PAUSES === 0) await new Promise(setImmediate);
      if (!(await this.#folders.exists(`archive/${slug}`))) continue;
      const task = await this.#read(slug);
      if (tag === undefined || task.entry.tags.map(normalised).includes(normalised(tag))) yield task;
    }
  }

  #read(slug: string): Promise<Archived> {
    return readArchived(this.#folders, slug, this.#changedAt(`archive/${slug}`));
  }
}

/** Each of `parts` is tokens with a space on either side. */
function scoreOf({ tokens, prefix }: Term, parts: readonly string[]): number {
  const phrase = ` ${tokens.join(" ")}${prefix ? "" : " "}`;
  return PART_WEIGHTS.reduce((sum, weight, n) => sum + (parts[n]?.includes(phrase) ? weight : 0), 0);
}

function newestFirst(a: ArchiveEntry, b: ArchiveEntry): number {
  return compare(b.completed_at, a.completed_at) || compare(b.slug, a.slug);
}

/** By bytes, as SQLite sorts. */
function compare(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

function page<T>(all: readonly T[], { offset, limit }: Paging): ResultPage<T> {
  return { items: all.slice(offset, offset + limit), total: all.length };
}
