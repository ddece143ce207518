import { maskAnswer } from "../../secrets/by-context.js";
import { hashText } from "../../text/hash.js";
import type { TrailFact } from "../../trail/rules/entry.js";
import { questionAnswered } from "../../trail/rules/question.js";
import type { Effect, SessionEventOf, Transition } from "./events.js";
import type { SessionState, TrailState } from "./state.js";

// The part of `reduceSession` that decides what goes into the trail.

const REMEMBERED_EDITS = 50;
/** Fewer files than this are a quick fix, which needs no task. */
const FILES_WORTH_A_TASK = 3;

export function factsSeen(state: SessionState, { facts, stamp, opening }: SessionEventOf<"facts_seen">): Transition {
  const before: TrailState = state.trail ?? { at: "", recent: [] };
  let { recent, question } = before;

  const entries = facts.flatMap((fact) => {
    const digest = hashText(JSON.stringify(fact));
    if (fact.kind === "edit" ? recent.includes(digest) : recent.at(-1) === digest) return [];
    recent = fact.kind === "edit" ? [...recent, digest].slice(-REMEMBERED_EDITS) : [digest];
    if (fact.kind !== "message") return { ...stamp, ...fact };
    const text = maskAnswer(fact.question ?? question?.text, fact.text);
    const answered: TrailFact = { ...fact, text, question: fact.question ?? questionAnswered(fact.text, question) };
    question = undefined;
    return { ...stamp, ...answered };
  });
  if (entries.length === 0) return { state };

  const effects: Effect[] = [{ type: "append_to_trail", entries }];
  if (stamp.at.slice(0, 10) !== before.at.slice(0, 10)) effects.push({ type: "expire_sessions" });
  const trail = { at: stamp.at, recent, question, opening: before.opening ?? opening };
  return { state: { ...state, trail }, effects };
}

/** After a reply the same words are a new message, and no longer a request that was sent twice. */
export function replySeen(state: SessionState, { question }: SessionEventOf<"reply_seen">): Transition {
  return { state: state.trail ? { ...state, trail: { ...state.trail, question, recent: [] } } : state };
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
