import { lastLines, truncate } from "../../text/truncate.js";
import type { EntryOf } from "../../trail/rules/entry.js";

// What is worth keeping of test and build runs.

type Run = EntryOf<"run">;

/** An older failure than this has most likely been dealt with in some other way. */
const RECENT_RUNS = 10;

const PASSED = /^\s*(?:ok|\?|PASS|--- PASS:|=== RUN|[✓✔])\s/;
const FAILED =
  /\bFAIL|^\s*(?:not ok|[✗✖×]|E {2})|Error\b|\berror\b[:[ ]|panicked|\bassertion\b|^\s*(?:expected|actual|left|right):/;
const MAX_FAILURE_LINE = 160;
/** The rest is for the last lines, where runners print their totals. */
const FAILURES_SHARE = 0.7;

/**
 * The results that no later run has replaced: failures first, then the last run of each program, newest first.
 * `pytest tests/a.py` passing does not replace a failure of `pytest`, though the reverse does.
 */
export function currentResults(runs: readonly Run[]): Run[] {
  const failures = runs
    .slice(-RECENT_RUNS)
    .filter(
      (run, index, recent) =>
        run.outcome === "failure" && !recent.slice(index + 1).some((later) => replaces(later, run)),
    );
  const lastOfProgram = new Map(runs.map((run) => [run.program, run]));
  return [
    ...new Set([...failures.reverse(), ...runs.filter((run) => lastOfProgram.get(run.program) === run).reverse()]),
  ];
}

function replaces(later: Run, earlier: Run): boolean {
  const [now, before] = [commandsOf(later), commandsOf(earlier)];
  const words = before.join(" ").split(" ");
  const isNoNarrower = now
    .join(" ")
    .split(" ")
    .every((word) => words.includes(word));
  const movesElsewhere = now.some((command) => command.startsWith("cd ") && !before.includes(command));
  return isNoNarrower || (!movesElsewhere && before.every((command) => now.includes(command)));
}

/** Each command of a line, without the words that narrow nothing: flags, redirections and "everything". */
function commandsOf({ command }: Run): string[] {
  const [beforePipe = ""] = command.split(" | ");
  return beforePipe.split(/ && |; /).map((each) =>
    each
      .split(" ")
      .filter((word) => !/^-|^\d?>|^[./]+$/.test(word))
      .join(" "),
  );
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
