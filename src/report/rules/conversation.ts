import { asksToCarryOn } from "../../brief/rules/continuation.js";
import { givesReason } from "../../brief/rules/sentence-weight.js";
import { sentencesOf } from "../../brief/rules/sentences.js";
import { groupBy } from "../../text/group-by.js";
import { type EntryOf, entriesOf, requestIn, type TrailEntry } from "../../trail/rules/entry.js";

// What a reviewer needs of a conversation.

const MORE_REQUESTS = 3;
const MIN_REQUEST = 40;
const REASONS = 6;

/** The request of each session, and the first few later messages that ask for something. */
export function requestsIn(trail: readonly TrailEntry[]): string[] {
  const messages = entriesOf(trail, "message");
  const first = requestIn(messages);
  if (!first) return [];
  const later = messages.filter(
    (each) => each.at > first.at && !each.question && each.refused === undefined && !asksToCarryOn(each.text),
  );
  const openings = new Set(groupBy(messages, ({ session }) => session).map(([, own]) => requestIn(own)));
  const more = later.filter((each) => !openings.has(each) && each.text.length >= MIN_REQUEST).slice(0, MORE_REQUESTS);
  const kept = later.filter((each) => openings.has(each) || more.includes(each));
  return [...new Set([first, ...kept].map(({ text }) => text))];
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
