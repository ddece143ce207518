import { lastLines, truncate } from "../../text/lines.js";

const PASSED = /^\s*(?:ok|\?|PASS|--- PASS:|=== RUN|[✓✔])\s/;

const FAILED =
  /\bFAIL|^CONFLICT |^\s*(?:not ok|[✗✖×]|E {2})|Error\b|\berror\b[:[ ]|panicked|\bassertion\b|^\s*(?:expected|actual|left|right):/;

const MAX_FAILURE_LINE = 160;

/** The rest is for the last lines, where runners print their totals. */
const FAILURES_SHARE = 0.7;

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
