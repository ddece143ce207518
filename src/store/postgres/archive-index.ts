import type { Term } from "../../archive/rules/search.js";
import { normalised } from "../../text/lines.js";
import {
  type ArchiveEntry,
  type ArchiveMatch,
  type ArchiveQuery,
  END_OF_TIME,
  LISTED_TAGS,
  type ResultPage,
  type SearchQuery,
} from "../contract/archive.js";
import { documentTokens, RANKED_MATCHES, type SearchIndex, searchTasks } from "../folders/search-tasks.js";
import { readArchived } from "../folders/task-folder.js";
import { orRollBack } from "./connection.js";
import type { Scope } from "./scope.js";
import { TaskRows } from "./task-rows.js";

// PostgreSQL's own parser and phrase search would not find what the file store does: they know no Chinese, and give up
// on a long text. So a `tsvector` only says which of the core's tokens a task has, and `tokens` holds them in order.

/** A longer token is indexed by its start. */
const WORD_LENGTH = 16;
/** Well within the megabyte that a `tsvector` can hold. A task with more is a candidate for every search in its scope. */
const MAX_WORDS = 10_000;
const ANY_WORD = "*";

export async function updateIndex(scope: Scope, rows: TaskRows): Promise<void> {
  for (const [id, location] of rows.toIndex) {
    await scope.change("data", "DELETE FROM taskkeel.archive WHERE scope = $1 AND task = $2", [id]);
    if (!location.startsWith("archive/")) continue;

    const { entry, document } = await readArchived(rows, location.slice("archive/".length), Date.now());
    const parts = documentTokens(document);
    const { words, hasAll } = indexedWords(parts.flat());
    const texts = parts.map((tokens) => ` ${tokens.join(" ")} `);
    await scope.change(
      "data",
      "INSERT INTO taskkeel.archive VALUES ($2, $1, $3, $4, $5, $6, $7, $8, $9, array_to_tsvector($10::text[]), $11)",
      [
        ...[id, entry.slug, entry.completed_at, [...new Set(entry.tags.map(tagKey))], JSON.stringify(entry)],
        ...[texts[0], texts[1], texts.join("|"), words, hasAll],
      ],
    );
  }
}

export async function listArchive(
  scope: Scope,
  { tag, since = "", before = END_OF_TIME, offset, limit }: ArchiveQuery,
): Promise<ResultPage<ArchiveEntry>> {
  const tasks = "taskkeel.archive WHERE scope = $1 AND finished >= $2 AND finished < $6 AND tags @> $3";
  const [found] = await scope.query<ResultPage<ArchiveEntry>>(
    `SELECT (SELECT count(*)::int FROM ${tasks}) AS total,
       array(SELECT entry FROM ${tasks} ORDER BY finished DESC, slug DESC LIMIT $4 OFFSET $5) AS items`,
    [scope.id, since, tagFilter(tag), limit, offset, before],
  );
  return found ?? { items: [], total: 0 };
}

export async function searchArchive(scope: Scope, query: SearchQuery): Promise<ResultPage<ArchiveMatch>> {
  // For a common word the planner would read the whole table. It does not know that each row's words are stored out of
  // line, which makes that several times slower than the index.
  await scope.query("BEGIN READ ONLY; SET LOCAL enable_seqscan = off");
  const index: SearchIndex = {
    find: (each) => findSlugs(scope, each),
    read: (slug) => readArchived(new TaskRows(scope), slug),
  };
  const found = await orRollBack(scope.query, searchTasks(index, query));
  await scope.query("COMMIT");
  return found;
}

/** Words in the title count most, then those in the todos; after that, newest first. */
async function findSlugs(
  scope: Scope,
  { terms, tag, before = END_OF_TIME, offset, limit }: SearchQuery,
): Promise<ResultPage<string>> {
  if (terms.length === 0) return { items: [], total: 0 };
  const needsText = ({ tokens }: Term): boolean => tokens.length > 1 || tokens.join().length >= WORD_LENGTH;
  const score = terms.map(
    (_, n) => `8 * (title LIKE ($3::text[])[${n + 1}])::int + 3 * (todos LIKE ($3::text[])[${n + 1}])::int`,
  );

  const [found] = await scope.query<ResultPage<string>>(
    `WITH matches AS MATERIALIZED (
       SELECT coalesce(array_agg(task ORDER BY task DESC), '{}') AS ids FROM taskkeel.archive
       WHERE scope = $1 AND words @@ $2::tsquery AND tags @> $5 AND finished < $8
         AND tokens LIKE ALL (CASE WHEN has_all_words THEN $4::text[] ELSE $3::text[] END)
     ), page AS (
       SELECT task, place FROM matches, unnest(array(
         SELECT task FROM taskkeel.archive WHERE task = ANY (ids[:${RANKED_MATCHES}])
         ORDER BY ${score.join(" + ")} DESC, finished DESC, task DESC
       ) || ids[${RANKED_MATCHES + 1}:]) WITH ORDINALITY AS ordered (task, place)
       ORDER BY place LIMIT $6 OFFSET $7
     )
     SELECT (SELECT cardinality(ids) FROM matches) AS total,
       array(SELECT (SELECT slug FROM taskkeel.archive WHERE task = page.task) FROM page ORDER BY place) AS items`,
    [
      ...[scope.id, wordQuery(terms)],
      ...[terms.map(tokenPattern), terms.filter(needsText).map(tokenPattern), tagFilter(tag), limit, offset, before],
    ],
  );
  return found ?? { items: [], total: 0 };
}

export function listTags(scope: Scope): Promise<{ tag: string; count: number }[]> {
  return scope.query(
    `SELECT tag, count(*)::int FROM taskkeel.archive, unnest(tags) AS tag WHERE scope = $1
     GROUP BY tag ORDER BY count DESC, tag LIMIT ${LISTED_TAGS}`,
    [scope.id],
  );
}

export function indexedWords(tokens: readonly string[]): { words: string[]; hasAll: boolean } {
  const words = [...new Set(tokens.map(shortened))];
  return words.length <= MAX_WORDS ? { words, hasAll: true } : { words: [ANY_WORD], hasAll: false };
}

/** The `tsquery` for rows that may hold every term. A token never holds a quotation mark, a backslash or a wildcard. */
export function wordQuery(terms: readonly Term[]): string {
  const all = terms.flatMap(({ tokens, prefix }) =>
    tokens.map((token, index) => `'${shortened(token)}'${prefix && index === tokens.length - 1 ? ":*" : ""}`),
  );
  return `${all.join(" & ")} | '${ANY_WORD}'`;
}

/** The `LIKE` pattern for a term. */
export function tokenPattern({ tokens, prefix }: Term): string {
  return `% ${tokens.join(" ")}${prefix ? "" : " "}%`;
}

function shortened(token: string): string {
  return token.length > WORD_LENGTH ? [...token.slice(0, 2 * WORD_LENGTH)].slice(0, WORD_LENGTH).join("") : token;
}

/** PostgreSQL's text cannot hold a NUL. */
function tagKey(tag: string): string {
  return normalised(tag).replaceAll("\0", "\ufffd");
}

function tagFilter(tag: string | undefined): string[] {
  return tag === undefined ? [] : [tagKey(tag)];
}
