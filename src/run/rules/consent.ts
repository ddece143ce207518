import { isSameCheck } from "../../proof/rules/proof.js";
import { shapeOf } from "../../shell/check-shape.js";
import type { StoredTodo, Todo } from "../../task/rules/todo.js";

export interface Check {
  check: string;
  /** Below the place where checks start, if an agent once ran it there. */
  folder?: string;
}

/** The steps and checks that a person has seen and agreed to. */
export interface Consent {
  steps: ReadonlySet<number>;
  /** Each step's check, by its id. */
  checks: ReadonlyMap<number, string>;
  /** For the steps that have none. */
  fallback?: string;
}

export function consentTo(todos: readonly Todo[], fallback?: string): Consent {
  const checks = todos.flatMap(({ id, check, status }) =>
    check && status !== "cancelled" ? [[id, check] as const] : [],
  );
  return { steps: new Set(todos.map(({ id }) => id)), checks: new Map(checks), fallback };
}

/**
 * A step may not change or lose the check that it had. One that had none may take any that was agreed to. A step that
 * is new in the plan file waits for the next run, or an agent could give itself work without end.
 */
export function isConsented({ steps, checks, fallback }: Consent, { id, check, plan_step }: StoredTodo): boolean {
  if (plan_step && !steps.has(id)) return false;
  if (checks.has(id)) return check === checks.get(id);
  return check === undefined || check === fallback || [...checks.values()].includes(check);
}

/** Such a check, as `npm test` often is, may pass before a step has been touched. */
export function isSharedCheck({ checks, fallback }: Consent, check: string): boolean {
  return isSameCheck(check, fallback) || [...checks.values()].filter((each) => isSameCheck(check, each)).length > 1;
}

/** What proves a step, which has to be one whose check was agreed to. A check that hides its own failure proves nothing. */
export function checkOf(step: StoredTodo, { fallback }: Consent): Check | undefined {
  const check = step.check ?? fallback;
  return check && !shapeOf(check).hidesFailure
    ? { check, folder: step.evidence?.folder ?? step.last_run?.folder }
    : undefined;
}
