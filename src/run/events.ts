import type { Language } from "../messages/language.js";
import type { StepOutcome, StepsByOutcome } from "./rules/outcome.js";

export const EXIT = { allVerified: 0, someLeft: 1, couldNotRun: 2, interrupted: 130 };

/** Why a run ends before it has tried every step. If a stop `isPatient`, an attempt that is under way may finish. */
export const STOPS = {
  interrupted: { isPatient: false, exit: EXIT.interrupted },
  time: { isPatient: false, exit: EXIT.someLeft },
  cost: { isPatient: true, exit: EXIT.someLeft },
  no_progress: { isPatient: true, exit: EXIT.someLeft },
  plan_mode: { isPatient: true, exit: EXIT.someLeft },
  branch: { isPatient: false, exit: EXIT.someLeft },
  login: { isPatient: false, exit: EXIT.couldNotRun },
  permission: { isPatient: true, exit: EXIT.couldNotRun },
  no_agent: { isPatient: false, exit: EXIT.couldNotRun },
  outage: { isPatient: false, exit: EXIT.couldNotRun },
};

export type StopReason = keyof typeof STOPS;

export interface StepName {
  id: number;
  key?: string;
  content: string;
}

/** What `taskkeel run --json` prints, one to a line. docs/run.md describes them. */
export type RunEvent =
  | { type: "run_started"; task: string; steps: number; logs: string }
  | { type: "attempt_started"; step: StepName; attempt: number }
  | { type: "agent_active"; step: StepName; text: string }
  | { type: "check_started"; step: StepName; check: string }
  /** `reasons` is the `reason` in each language. */
  | {
      type: "attempt_failed";
      step: StepName;
      attempt: number;
      reason: string;
      reasons: Record<Language, string>;
      output: string;
      log: string;
    }
  | { type: "rate_limited"; step: StepName; until: string; reason: string }
  | { type: "merge_conflicted"; step: StepName }
  /** `said` is the agent's last message. */
  | ({ type: "step_ended"; step: StepName; said?: string } & StepEnd)
  /** The next attempt at the step with `step_id` goes on with them. */
  | { type: "changes_recovered"; patch: string; step_id?: number }
  | { type: "waiting_for_others" }
  | { type: "recheck_started"; check: string; steps: number[] }
  | { type: "recheck_ended"; check: string; steps: number[]; passed: boolean; output: string }
  | RunEnded;

export interface StepEnd {
  outcome: StepOutcome;
  /** Why it is blocked. */
  reason?: string;
  /** The file that holds the changes which were set aside. */
  patch?: string;
  edited_tests?: string[];
  /** Why the step's changes are in the checkout, and in no commit. */
  uncommitted?: string;
  /** Packages that its copy has gained, and that the checkout lacks. */
  installed?: string[];
}

export interface RunEnded {
  type: "run_ended";
  task: string;
  title: string;
  stopped?: { reason: StopReason; detail?: string };
  steps: StepsByOutcome;
  cost_usd?: number;
  /** What the steps have installed, and the checkout still lacks. */
  missing_packages: string[];
  /** Markdown, as from `taskkeel report`. */
  report: string;
  exit_code: number;
}
