import type { StepOutcome } from "../../proof/rules/proof.js";
import { proofOf } from "../../proof/rules/proof.js";
import { isFinished, type Todo } from "../../task/rules/todo.js";
import { type Consent, isConsented } from "./consent.js";
import { isRunner } from "./runner-name.js";

export const SUMMARY_OUTCOMES = [
  "verified",
  "claimed",
  "failing",
  "blocked",
  "needs_consent",
  "not_started",
] as const satisfies StepOutcome[];
export type StepsByOutcome = Record<(typeof SUMMARY_OUTCOMES)[number], number[]>;

/**
 * The ids of the steps at the end of a run, by outcome. It leaves out what was cancelled, and what a person had
 * finished before the run with nothing to check. `atStart` is the list as the run found it.
 */
export function stepsByOutcome(todos: readonly Todo[], atStart: readonly Todo[], consent: Consent): StepsByOutcome {
  const doneBefore = new Set(
    atStart.flatMap((todo) => (isFinished(todo) && !todo.check && !isRunner(todo.worker) ? todo.id : [])),
  );
  const outcomeOf = (todo: Todo): StepOutcome | undefined => {
    const proof = proofOf(todo);
    if (todo.status === "cancelled" || (proof && doneBefore.has(todo.id))) return undefined;
    if (proof) return proof === "changed" ? "verified" : proof;
    if (todo.status === "blocked") return "blocked";
    return isConsented(consent, todo) ? "not_started" : "needs_consent";
  };
  const entries = SUMMARY_OUTCOMES.map((outcome) => [
    outcome,
    todos.flatMap((todo) => (outcomeOf(todo) === outcome ? todo.id : [])),
  ]);
  return Object.fromEntries(entries);
}
