import { byTime } from "../session/rules/log.js";
import type { IndexedEntry } from "../store/contract/archive.js";
import { localMinute } from "../text/time.js";
import type { PassageMatch } from "../tools/rules/api.js";
import { TRAIL_FILE, trailSlug } from "../trail/rules/entry.js";
import type { Runtime } from "../workspace/context.js";
import { bestPassage, type Wanted } from "./rules/passage.js";
import { readQuestion, timeNamedIn } from "./rules/question.js";
import { type Term, termPattern } from "./rules/search.js";

/** So many of the newest entries that match a query are ranked, which bounds the cost of a search. */
const RANKED_ENTRIES = 100;
const PASSAGES_A_SESSION = 3;
const ECHO_LENGTH = 120;
/** A partial search looks each term up by itself. */
export const MAX_PARTIAL_TERMS = 12;

export interface TrailSearch {
  keyword: string;
  /** Whether a passage may hold only some of the subject's terms. The rarer ones then count more. */
  partial?: boolean;
  /** The message that led to this search, which is no answer to it. */
  asked?: { session: string; at: string } | undefined;
}

/**
 * The passages of sessions that hold the keyword's subject. Those with more of its words come first, then those of the
 * time that it names, then the newest.
 */
export async function searchTrails(
  { store, scope, m, clock }: Pick<Runtime, "store" | "scope" | "m" | "clock">,
  { keyword, partial, asked }: TrailSearch,
): Promise<PassageMatch[]> {
  const { all, subject, signs } = readQuestion(keyword);
  if (all.length === 0) return [];
  const queries = partial
    ? subject.slice(0, MAX_PARTIAL_TERMS).map((term) => [term])
    : distinct([all, ...signs.map((sign) => [...subject, sign]), subject], JSON.stringify);
  const pages = await store.index(scope).searchSessions({ queries, limit: RANKED_ENTRIES });

  const everyOne = (terms: readonly Term[]): RegExp =>
    new RegExp(`^${terms.map((term) => `(?=[^]*?${termPattern(term).source})`).join("")}`, "u");
  const wanted: Wanted[] = [
    ...subject.map((term, n) => ({
      pattern: termPattern(term),
      weight: partial ? 100 / Math.log2(2 + (pages[n]?.total ?? 0)) : 10,
    })),
    { pattern: everyOne(all), weight: 2 },
    { pattern: new RegExp(signs.map((sign) => termPattern(sign).source).join("|") || "[]", "u"), weight: 1.5 },
  ];
  // People misremember dates, so the time counts for less than any word, and filters nothing.
  const span = timeNamedIn(keyword, clock());
  const timeScore = (at: string): number => (span && new Date(at) >= span[0] && new Date(at) < span[1] ? 0.5 : 0);
  const isAsked = ({ session, at, kind }: IndexedEntry): boolean =>
    kind === "message" && session === asked?.session && at === asked.at;
  const found = pages.flatMap(({ items }) => items).filter((entry) => !isAsked(entry));
  const ranked = distinct(found, ({ session, text }) => `${session} ${text}`)
    .map((entry) => {
      const { session, at } = entry;
      const { passage: snippet, score } = bestPassage(entry.text, wanted);
      const speaker = speakerOf(entry);
      const title = `${m.speakers[speaker]}, ${localMinute(at)}`;
      const match = { slug: trailSlug(session), title, file: TRAIL_FILE, snippet, session, at, speaker };
      return { match, score: isEcho(match, asked) ? -1 : score + timeScore(at) - (speaker === "tool" ? 1 : 0) };
    })
    .sort((a, b) => b.score - a.score || byTime(b.match, a.match));

  const given = new Map<string, number>();
  return ranked.flatMap(({ match }) => {
    const before = given.get(match.session) ?? 0;
    given.set(match.session, before + 1);
    return before < PASSAGES_A_SESSION ? match : [];
  });
}

/** It has the words of the question and no answer: the user asked the same before, or the agent says that it will look. */
export function isEcho({ speaker, snippet, session, at }: PassageMatch, asked: TrailSearch["asked"]): boolean {
  if (snippet.length > ECHO_LENGTH) return false;
  if (speaker === "user") return /^[^.。]*[?？]$/.test(snippet);
  return speaker === "agent" && session === asked?.session && at >= asked.at;
}

function speakerOf({ kind }: IndexedEntry): PassageMatch["speaker"] {
  if (kind === "message" || kind === "plan") return "user";
  return ["edit", "run", "commit", "action"].includes(kind) ? "tool" : "agent";
}

function distinct<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}
