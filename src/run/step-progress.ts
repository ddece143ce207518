import type { RunEvent } from "./events.js";
import type { Proof } from "./rules/verdict.js";

export type StepFailure = Extract<RunEvent, { type: "attempt_failed" }>;

/** Where runs have got with one step. */
export interface StepProgress {
  id: number;
  /** The last one, counted from 1 in each run. */
  attempt: number;
  /** It is `stopped` if its run was interrupted or killed. */
  state: "working" | "checking" | "waiting" | "ended" | "stopped";
  /** When the usage limit that it is `waiting` for ends. */
  until?: string;
  check?: string;
  /** The last attempt that failed, with what the check printed. */
  failure?: StepFailure;
  outcome?: Proof["outcome"];
}

/** `runs` are oldest first. The last one to try a step speaks for it. */
export function progressOfSteps(runs: readonly { events: readonly RunEvent[]; isOver: boolean }[]): StepProgress[] {
  const latest = new Map<number, StepProgress>();
  for (const { events, isOver } of runs) {
    const steps = new Map<number, StepProgress>();
    for (const event of events) {
      if (!("step" in event)) continue;
      const { id } = event.step;
      steps.set(id, { id, attempt: 1, state: "working", ...steps.get(id), ...changeBy(event) });
    }
    for (const step of steps.values())
      latest.set(step.id, isOver && step.state !== "ended" ? { ...step, state: "stopped" } : step);
  }
  return [...latest.values()];
}

function changeBy(event: RunEvent): Partial<StepProgress> {
  switch (event.type) {
    case "attempt_started":
      return { attempt: event.attempt, state: "working", outcome: undefined };
    case "check_started":
      return { state: "checking", check: event.check };
    case "rate_limited":
      return { state: "waiting", until: event.until };
    case "attempt_failed":
      return { failure: event };
    case "step_ended": {
      const { outcome } = event;
      if (outcome === "verified" || outcome === "passing" || outcome === "claimed") return { state: "ended", outcome };
      return { state: outcome === "interrupted" ? "stopped" : "ended" };
    }
    default:
      return {};
  }
}
