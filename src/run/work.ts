import type { CheckOutput } from "../proof/run-check.js";
import type { StoredTodo } from "../task/rules/todo.js";
import type { StepName } from "./events.js";
import type { Job } from "./job.js";
import type { RunMessages } from "./messages/index.js";
import { type Check, checkOf } from "./rules/consent.js";
import type { Piece } from "./rules/pieces.js";
import type { Run } from "./run.js";

/** A job with the piece of work that it has claimed, which goes to one agent. */
export interface Work extends Job {
  piece: Piece<StoredTodo>;
  /** The step that is claimed, and stands for its whole piece. */
  step: StoredTodo;
  others: StoredTodo[];
  /** The last agent's last message, masked. */
  said?: string;
  /** The code that the last agent found, which may hold the work of an earlier one. */
  found?: string;
  /** Outside git, what each check gave before the work began. */
  runsBefore: Map<string, CheckOutput>;
}

/** Why an attempt has not done the work. */
export interface Failure {
  /** It is worded later, since the dashboard may be in another language than the run. */
  why(say: RunMessages): string;
  /** It is masked. */
  output?: string;
  /** The agent has given up, and another attempt would not help. */
  isFinal?: boolean;
  /** The work passed, and no longer fits the code. That costs no attempt. */
  isConflict?: boolean;
}

export function nameOf({ step: { id, key, content }, piece }: Work): StepName {
  return { id, key, content: piece.steps.length > 1 ? piece.title : content };
}

/** Each one once, and the claimed step's first. */
export function checksOf({ run, step, others }: Work): Check[] {
  const steps = [step, ...others.filter(({ check }) => check)];
  const checks = steps.flatMap((each) => checkOf(each, run.consent) ?? []);
  return checks.filter(({ check }, index) => checks.findIndex((each) => each.check === check) === index);
}

export function failureOf({ options }: Run, { output, timedOut }: CheckOutput): Failure {
  const why = (say: RunMessages): string =>
    timedOut ? say.failure.checkTimedOut(say.duration(options.checkTimeoutMs)) : say.failure.checkFailed;
  return { why, output };
}
