import { covers, type Suite, suitesIn } from "../../shell/suites.js";
import type { EntryOf } from "../../trail/rules/entry.js";

type Run = EntryOf<"run">;

const MAX_FAILURES = 6;

/**
 * The results that no later run has replaced: the newest failures first, then the last run of each program, newest first.
 * `pytest tests/a.py` passing does not replace a failure of `pytest`, though the reverse does. A run whose
 * outcome is unknown replaces nothing.
 */
export function currentResults(runs: readonly Run[]): Run[] {
  const failures: Run[] = [];
  const passed: Suite[] = [];
  const failed: Suite[][] = [];
  for (const run of runs.toReversed()) {
    if (failures.length === MAX_FAILURES) break;
    const suites = suitesIn(run.command);
    if (run.outcome === "success") passed.push(...suites);
    if (run.outcome !== "failure") continue;
    const isRepeated = failed.some((later) => coversAll(later, suites) && coversAll(suites, later));
    if (isRepeated || coversAll(passed, suites)) continue;
    failures.push(run);
    failed.push(suites);
  }
  const lastOfProgram = new Map(runs.map((run) => [run.program, run]));
  const others = runs.filter((run) => run.outcome !== "failure" && lastOfProgram.get(run.program) === run);
  return [...failures, ...others.reverse()];
}

const coversAll = (wide: readonly Suite[], narrow: readonly Suite[]): boolean =>
  narrow.every((suite) => wide.some((each) => covers(each, suite)));
