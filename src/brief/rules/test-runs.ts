import { covers, type Suite, suitesIn } from "../../shell/suites.js";
import { lastLines, truncate } from "../../text/truncate.js";
import type { EntryOf } from "../../trail/rules/entry.js";

// What is worth keeping of test and build runs.

type Run = EntryOf<"run">;

const MAX_FAILURES = 3;

const PASSED = /^\s*(?:ok|\?|PASS|--- PASS:|=== RUN|[✓✔])\s/;
const FAILED =
  /\bFAIL|^\s*(?:not ok|[✗✖×]|E {2})|Error\b|\berror\b[:[ ]|panicked|\bassertion\b|^\s*(?:expected|actual|left|right):/;
const MAX_FAILURE_LINE = 160;
/** The rest is for the last lines, where runners print their totals. */
const FAILURES_SHARE = 0.7;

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

/** The first line that says what failed, or else the last one. */
export function failureLine(output: string): string {
  const lines = output.split("\n");
  return lines.find((line) => FAILED.test(line) && !PASSED.test(line)) ?? lines.at(-1) ?? "";
}

/** At most `max` of a run's output: its end, after the lines from further up that say what failed. */
export function outputExcerpt(output: string, max: number): string {
  const all = output.split("\n");
  if (!all.some((line) => FAILED.test(line))) return lastLines(output, max);
  const shown = all.filter((line) => !PASSED.test(line));
  if (shown.join("\n").length <= max) return shown.join("\n");

  const tailStart =
    shown.length - lastLines(shown.join("\n"), Math.floor(max * (1 - FAILURES_SHARE))).split("\n").length;
  let failures = "";
  for (const line of shown.slice(0, tailStart).reverse()) {
    const longer = `${truncate(line.trim(), MAX_FAILURE_LINE)}\n${failures}`;
    if (FAILED.test(line) && longer.length <= max * FAILURES_SHARE) failures = longer;
  }
  const rest = failures ? shown.slice(tailStart) : shown;
  return failures + lastLines(rest.join("\n"), max - failures.length);
}
