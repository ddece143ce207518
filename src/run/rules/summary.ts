import { proofOf } from "../../proof/rules/proof.js";
import { isFinished, type Todo } from "../../task/rules/todo.js";
import { type Consent, isConsented } from "./consent.js";
import { isRunner } from "./runner-name.js";

export const STANDINGS = ["verified", "claimed", "failing", "blocked", "needs_consent", "not_started"] as const;
export type Standing = (typeof STANDINGS)[number];

/**
 * Where each step stands at the end of a run, by their ids. It leaves out what was cancelled, and what a person had
 * finished before the run with nothing to check. `atStart` is the list as the run found it.
 */
export function standings(
  todos: readonly Todo[],
  atStart: readonly Todo[],
  consent: Consent,
): Record<Standing, number[]> {
  const doneBefore = new Set(
    atStart.flatMap((todo) => (isFinished(todo) && !todo.check && !isRunner(todo.worker) ? todo.id : [])),
  );
  const standingOf = (todo: Todo): Standing | undefined => {
    const proof = proofOf(todo);
    if (todo.status === "cancelled" || (proof && doneBefore.has(todo.id))) return undefined;
    if (proof) return proof === "changed" ? "verified" : proof;
    if (todo.status === "blocked") return "blocked";
    return isConsented(consent, todo) ? "not_started" : "needs_consent";
  };
  const entries = STANDINGS.map((standing) => [
    standing,
    todos.flatMap((todo) => (standingOf(todo) === standing ? todo.id : [])),
  ]);
  return Object.fromEntries(entries);
}
