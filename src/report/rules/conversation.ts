import { asksToCarryOn } from "../../brief/rules/continuation.js";
import { givesReason } from "../../brief/rules/sentence-weight.js";
import { sentencesOf } from "../../brief/rules/sentences.js";
import type { EntryOf, TrailEntry } from "../../trail/rules/entry.js";
import { entriesOf, requestIn } from "../../trail/rules/entry.js";

// What a reviewer needs of a conversation.

const REQUESTS = 4;
const MIN_REQUEST = 40;
const REASONS = 6;

/** The request, and the first few later messages that ask for something. */
export function requestsIn(trail: readonly TrailEntry[]): string[] {
  const first = requestIn(trail);
  const later = entriesOf(trail, "message").filter(
    (each) =>
      first &&
      each.at > first.at &&
      each.text.length >= MIN_REQUEST &&
      !each.question &&
      each.refused === undefined &&
      !asksToCarryOn(each.text),
  );
  return [...new Set([first, ...later].flatMap((each) => each?.text ?? []))].slice(0, REQUESTS);
}

/** What the user chose when asked, or said when they refused a call. */
export function choicesIn(trail: readonly TrailEntry[]): EntryOf<"message">[] {
  return entriesOf(trail, "message").filter(
    ({ text, question, refused }) => text && (question ?? refused) && !asksToCarryOn(text),
  );
}

/** The agent's newest sentences that give a reason, in their order. */
export function reasonsIn(trail: readonly TrailEntry[]): string[] {
  const sentences = entriesOf(trail, "reply").flatMap(({ text }) => sentencesOf(text).filter(givesReason));
  return [...new Set(sentences.map(({ text }) => text.replace(/^(?:[-*•]|\d+\.) /, "")))].slice(-REASONS);
}
