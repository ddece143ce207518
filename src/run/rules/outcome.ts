import { proofOf } from "../../proof/rules/proof.js";
import type { StoredTodo } from "../../task/rules/todo.js";
import { type Consent, isConsented } from "./consent.js";
import { isRunner } from "./runner-name.js";

/** What the steps are counted under at the end of a run, in the order in which they are shown. */
export const SUMMARY_OUTCOMES = [
  "verified",
  "passing",
  "claimed",
  "failing",
  "blocked",
  "needs_consent",
  "not_started",
] as const;
export type StepsByOutcome = Record<(typeof SUMMARY_OUTCOMES)[number], number[]>;

/** How a step ended, or why it has not. A `withdrawn` one was blocked, cancelled, reset or removed by a person. */
export type StepOutcome = keyof StepsByOutcome | "withdrawn" | "interrupted";

const DONE = ["verified", "passing", "claimed"] as const satisfies StepOutcome[];

/** The outcomes of work that reaches the user's files. */
export type Done = (typeof DONE)[number];

export function isDone(outcome: StepOutcome): outcome is Done {
  return DONE.some((each) => each === outcome);
}

export function isAllProved(steps: StepsByOutcome): boolean {
  return SUMMARY_OUTCOMES.every(
    (outcome) => outcome === "verified" || outcome === "passing" || steps[outcome].length === 0,
  );
}

/**
 * The ids of the steps at the end of a run, by outcome. It leaves out what was cancelled, and what was ticked before
 * the task began, unless its check says more.
 */
export function stepsByOutcome(todos: readonly StoredTodo[], consent: Consent): StepsByOutcome {
  const outcomeOf = (todo: StoredTodo): StepOutcome | undefined => {
    const proof = proofOf(todo);
    const wasTicked = proof === "claimed" && !todo.started_at && !todo.end_tree && !isRunner(todo.worker);
    if (todo.status === "cancelled" || wasTicked) return undefined;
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
