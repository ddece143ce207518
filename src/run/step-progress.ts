import type { RunEvent } from "./events.js";
import { type Done, isDone } from "./rules/outcome.js";

/** Where runs have got with one step. */
export interface StepProgress {
  id: number;
  /** The last one, counted from 1 in each run. */
  attempt: number;
  /** It is `stopped` if its run was interrupted or killed. */
  state: "working" | "checking" | "waiting" | "ended" | "stopped";
  /** When the usage limit that it is `waiting` for ends. */
  until?: string;
  /** The last words of the agent that it is `waiting` for. */
  error?: string;
  check?: string;
  /** The last attempt that failed, with what the check printed. */
  failure?: Extract<RunEvent, { type: "attempt_failed" }>;
  outcome?: Done;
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
      return { attempt: event.attempt, state: "working", outcome: undefined, error: undefined };
    case "check_started":
      return { state: "checking", check: event.check };
    case "rate_limited":
      return { state: "waiting", until: event.until, error: event.reason };
    case "attempt_failed":
      return { failure: event };
    case "step_ended":
      if (isDone(event.outcome)) return { state: "ended", outcome: event.outcome };
      return { state: event.outcome === "interrupted" ? "stopped" : "ended" };
    default:
      return {};
  }
}
