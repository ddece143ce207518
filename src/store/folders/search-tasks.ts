import {
  bestSnippet,
  holdsEveryTerm,
  indexTokens,
  type SearchDocument,
  type Term,
} from "../../archive/rules/search.js";
import type { ArchiveEntry, ArchiveMatch, ResultPage, SearchQuery } from "../contract/archive.js";

// Indexing a megabyte of notes takes twenty times as long as reading through it, and far more memory. So the notes of
// the rare task that has a great deal of them stay out of the index, and a search reads them instead.

const MAX_INDEXED_CHARACTERS = 256 * 1024;
/** It stands in the index for such notes. No text gives this token. */
const UNINDEXED: Term = { tokens: ["§unindexed"], prefix: false };
const EVERY = { offset: 0, limit: 100_000 };

/** Scoring is the cost of a search, so matches past this many of the newest follow in their own order. */
export const RANKED_MATCHES = 5000;

/** The tokens to index for a task. */
export function documentTokens(document: SearchDocument): [title: string[], todos: string[], notes: string[]] {
  const texts = Object.values(document.notes);
  const fits = texts.reduce((sum, text) => sum + text.length, 0) <= MAX_INDEXED_CHARACTERS;
  const notes = fits ? indexTokens(texts.join("\n")) : UNINDEXED.tokens;
  return [indexTokens(document.title), indexTokens(document.todos), notes];
}

export interface SearchIndex {
  /** Returns slugs, best first. */
  find(query: SearchQuery): Promise<ResultPage<string>>;
  read(slug: string): Promise<{ entry: ArchiveEntry; document: SearchDocument }>;
}

/** Tasks that match only in unindexed notes come last. One task is in memory at a time. */
export async function searchTasks(index: SearchIndex, query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
  const { terms, offset, limit } = query;
  const [found, unindexed] = await Promise.all([
    index.find(query),
    index.find({ ...query, ...EVERY, terms: [UNINDEXED] }),
  ]);
  const items: ArchiveMatch[] = [];
  for (const slug of found.items) {
    const { entry, document } = await index.read(slug);
    items.push({ ...entry, ...bestSnippet(document, terms) });
  }
  if (unindexed.total === 0) return { items, total: found.total };

  let { total } = found;
  const counted = (await index.find({ ...query, ...EVERY, terms: [...terms, UNINDEXED] })).items;
  for (const slug of unindexed.items.filter((each) => !counted.includes(each))) {
    const { entry, document } = await index.read(slug);
    if (!holdsEveryTerm([document.title, document.todos, ...Object.values(document.notes)], terms)) continue;
    if (total++ >= offset && items.length < limit) items.push({ ...entry, ...bestSnippet(document, terms) });
  }
  return { items, total };
}
