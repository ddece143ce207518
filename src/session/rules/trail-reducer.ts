import { maskAnswer } from "../../secrets/by-context.js";
import { hashText } from "../../text/hash.js";
import { saysLittle, type TrailEntry } from "../../trail/rules/entry.js";
import { closingQuestion, questionAnswered } from "../../trail/rules/question.js";
import type { SessionEventOf, Transition } from "./events.js";
import type { SessionState, TrailState } from "./state.js";

// The part of `reduceSession` that decides what goes into the trail.

/** Of edits, and of replies. */
const REMEMBERED = 50;
/** Fewer files than this are a quick fix, which needs no task. */
const FILES_WORTH_A_TASK = 3;

export function factsSeen(state: SessionState, { facts, stamp, place = {} }: SessionEventOf<"facts_seen">): Transition {
  let { at = "", recent = [], replies = [], question, opening }: Partial<TrailState> = state.trail ?? {};
  const entries = facts.flatMap(({ at: time = stamp.at, ...fact }): TrailEntry[] => {
    // A hook and the transcript may word one error differently.
    const digest = hashText(fact.kind === "stopped" ? fact.kind : JSON.stringify(fact));
    const repeats = fact.kind === "reply" ? replies : fact.kind === "edit" ? recent : recent.slice(-1);
    if (repeats.includes(digest) || (fact.kind === "stopped" && at === "")) return [];
    recent = fact.kind === "edit" ? [...recent, digest].slice(-REMEMBERED) : [digest];
    if (time > at) at = time;
    const entry = { ...stamp, at: time, ...fact };
    if (entry.kind === "reply")
      [replies, question] = [[...replies, digest].slice(-REMEMBERED), closingQuestion(entry.text)];
    if (entry.kind !== "message" || entry.refused !== undefined) return [entry];

    const text = maskAnswer(entry.question ?? question?.text, entry.text);
    const answered = { ...entry, text, question: entry.question ?? questionAnswered(entry.text, question) };
    opening ??= openingDigest(entry.text);
    if (!entry.question) [replies, question] = [[], undefined];
    return [answered];
  });
  if (entries.length === 0) return { state };

  const known = Object.fromEntries(Object.entries(place).filter(([, value]) => value !== undefined));
  const isWork = (entry: TrailEntry): boolean =>
    entry.kind === "message" ? !saysLittle(entry.text) : !/^(reply|stopped)$/.test(entry.kind);
  const hasWork = state.trail?.hasWork || state.continues !== undefined || entries.some(isWork);
  const trail = { ...state.trail, ...known, hasWork, at, recent, replies, question, opening };
  return { state: { ...state, trail }, effects: [{ type: "append_to_trail", entries }] };
}

export function editedWithoutTask(state: SessionState, { paths }: SessionEventOf<"edited_without_task">): Transition {
  if (hasSuggestedTask(state)) return { state };
  const edited = new Set([...(state.editsWithoutTask ?? []), ...paths]);
  const next = { ...state, editsWithoutTask: [...edited].slice(0, FILES_WORTH_A_TASK) };
  return { state: next, effects: hasSuggestedTask(next) ? [{ type: "suggest_task" }] : [] };
}

export function hasSuggestedTask({ editsWithoutTask = [] }: SessionState): boolean {
  return editsWithoutTask.length >= FILES_WORTH_A_TASK;
}

/** Stands for a conversation's first message. */
export function openingDigest(message: string): number {
  return hashText(message.trim().slice(0, 200));
}

/** Whether a request lacks earlier turns of its session. `firstMessage` is the earliest that it holds. */
export function hasLostHistory({ compacted, trail }: SessionState, firstMessage: string | undefined): boolean {
  const opening = trail?.opening;
  return (
    Boolean(compacted) || (firstMessage !== undefined && trail !== undefined && openingDigest(firstMessage) !== opening)
  );
}
