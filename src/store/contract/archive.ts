import type { Term } from "../../archive/rules/search.js";
import type { ArchivedTask, SearchMatch } from "../../tools/rules/api.js";
import type { TrailEntry } from "../../trail/rules/entry.js";

/** Queries over one scope's finished tasks and trails. They run outside any transaction, on an index that can always be rebuilt. */
export interface ScopeIndex {
  /** Newest first. */
  list(query: ArchiveQuery): Promise<ResultPage<ArchiveEntry>>;
  /** Tasks that match every term, best first. */
  search(query: SearchQuery): Promise<ResultPage<ArchiveMatch>>;
  /** For each query, the newest entries of trails that match every term of it. */
  searchSessions(search: SessionSearch): Promise<ResultPage<IndexedEntry>[]>;
  /** The commonest tags in the archive, in the form in which they are matched. */
  tags(): Promise<{ tag: string; count: number }[]>;
  /** Rebuilds whatever the queries above rely on, keeping nothing of the old, and returns the number of archived tasks. */
  rebuild(): Promise<number>;
}

export const LISTED_TAGS = 200;

export interface Paging {
  offset: number;
  limit: number;
}

/** Times are compared as text, and this comes after all of them. */
export const END_OF_TIME = "9999-99";

export interface ArchiveQuery extends Paging {
  tag?: string;
  /** Only tasks that were archived at this time or later. */
  since?: string;
  /** Only tasks that were archived earlier than this. */
  before?: string;
}

export interface SearchQuery extends Omit<ArchiveQuery, "since"> {
  /** With none, nothing matches. */
  terms: readonly Term[];
}

export interface SessionSearch {
  /** Each has at least one term. */
  queries: readonly (readonly Term[])[];
  limit: number;
}

/** An entry of a trail, with the words by which it is found. */
export type IndexedEntry = Pick<TrailEntry, "session" | "at" | "kind"> & { text: string };

export interface ResultPage<T> {
  items: T[];
  total: number;
}

export type ArchiveEntry = Omit<ArchivedTask, "error"> & { damaged: boolean };

export type ArchiveMatch = ArchiveEntry & Pick<SearchMatch, "file" | "snippet">;
