import { oneLine, safeCut, truncate } from "../../text/lines.js";
import { fold } from "./search.js";

const PASSAGE_LENGTH = 500;
/** The room for what leads up to the best sentence. What follows it, such as the reason, gets the rest. */
const LEAD_LENGTH = 150;
const SENTENCE_END = /(?<=[.!?]\s|[。！？\n])/;

/** Something to look for in folded text, and what finding it counts for. */
export interface Wanted {
  pattern: RegExp;
  weight: number;
}

/** A few whole sentences around the one that counts most. Only a sentence that is too long by itself is cut. */
export function bestPassage(text: string, wanted: readonly Wanted[]): { passage: string; score: number } {
  const scoreOf = (part: string): number => {
    const folded = fold(part);
    return wanted.reduce((sum, { pattern, weight }) => sum + (pattern.test(folded) ? weight : 0), 0);
  };
  const sentences = text.length > PASSAGE_LENGTH ? text.split(SENTENCE_END) : [text];
  const scores = sentences.map(scoreOf);
  // Of equal sentences, the one whose neighbours add most.
  const near = scores.map((score, n) => score + ((scores[n - 1] ?? 0) + (scores[n + 1] ?? 0)) / 1000);
  const best = near.indexOf(Math.max(...near));
  let passage = sentences[best] ?? "";
  if (passage.length > PASSAGE_LENGTH) {
    const folded = fold(passage);
    const found = wanted.map(({ pattern }) => folded.search(pattern)).find((index) => index >= 0) ?? 0;
    const start = safeCut(passage, Math.max(0, found - LEAD_LENGTH));
    passage = truncate(`${start > 0 ? "…" : ""}${passage.slice(start)}`, PASSAGE_LENGTH);
  } else {
    const [before, after] = [sentences.slice(0, best), sentences.slice(best + 1)];
    const fits = (next: string | undefined, room: number): boolean => !!next && passage.length + next.length <= room;
    const withLead = Math.min(PASSAGE_LENGTH, passage.length + LEAD_LENGTH);
    while (fits(before.at(-1), withLead)) passage = before.pop() + passage;
    while (fits(after[0], PASSAGE_LENGTH)) passage += after.shift();
    while (fits(before.at(-1), PASSAGE_LENGTH)) passage = before.pop() + passage;
  }
  return { passage: oneLine(passage), score: scoreOf(passage) };
}
