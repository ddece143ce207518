import type { Outcome } from "../events/agent-event.js";

// What test runners and builders print about how a run ended.

export interface TestOutput {
  outcome: Outcome;
  /** The sums of the totals that were printed. Go prints none. */
  passed?: number;
  failed?: number;
  skipped?: number;
  /** The runner says that it ran no test, which is no pass. */
  ranNothing?: boolean;
}

interface OutputSource {
  /** The output was filtered or lacks its end, so only a final total shows a pass. */
  partial?: boolean;
  /** What has to have passed. A build's success says nothing of the tests, nor the reverse. Either will do by default. */
  kind?: "test" | "build";
}

interface Sign {
  line: RegExp;
  /** A `total` is read for its numbers. `pass` and `built` have none. `ran` shows only that some test ran. */
  says: "total" | "pass" | "built" | "failure" | "ran" | "nothing";
  /** It is printed for each package or stage, so another may fail after it. */
  interim?: boolean;
}

const FAILURES = [
  /^(?:--- )?FAIL(?:ED|URES!)?(?::|\s|$)|^not ok \d+(?!.*# TODO)|^✖ failing tests/,
  /^test \S+ \.\.\. FAILED|^\S+::\S+ FAILED|^\S+ Test run with .* failed/,
  /^(?:Test (?:Suites:|Files)|Errors) +[1-9]\d* (?:failed|error)|^ERRORS!$|^Errors while running CTest/,
  /^(?:\[\w+\] |\*\* )?(?:BUILD|Build|TEST) FAIL|^ninja: build stopped|^The following tests FAILED/,
  /^g?make(?:\[\d+\])?: \*\*\* (?!.*\(ignored\))|^(?:\[\S+\]|mise) ERROR .*task failed/,
  /^npm (?:ERR!|error) |^ELIFECYCLE|^error Command failed|^error: script ".*" exited/,
  /^error(?:\[E\d+\]:|: (?:could not compile|(?:doc)?test failed|\d+ targets? failed|[Rr]ecipe .* failed))/,
  /\berror (?:TS|CS|MSB)\d+:|^\S+:\d+(?::\d+)?: (?:fatal )?error:|^\S+\.go:\d+:\d+: /,
  /^Found [1-9]\d* errors?\b(?!.* 0 remaining)|^[1-9]\d* issues:|^✖ \d+ problems? \([1-9]/,
  /^(?:ERROR: Coverage|Jest: .*coverage threshold) |^panic: test timed out/,
  /^!+ (?:Keyboard)?Interrupt|^evaluation failed|: Some tests failed\.$/, // pytest, tox, Dart
  /^ERR_PNPM_RECURSIVE_\w*FAIL|^ERROR +run failed/, // pnpm, Turborepo
];

/** The first sign that matches a trimmed line counts. */
const SIGNS: Sign[] = [
  { says: "total", line: /^[#ℹ] (?:pass|fail|cancelled|skipped) \d+$/ }, // node:test
  { says: "total", line: /^Tests:? +\d+ (?:passed|failed|skipped|todo)/ }, // Jest, Vitest, Pest
  { says: "total", line: /^\d+ (?:passing \(.*\)|failing|pending|pass|fail|skip)$/ }, // Mocha, Bun
  { says: "total", line: /^(?:=+ )?\d+ (?:passed|failed|skipped|deselected|warnings?|errors?|x\w+)\b.* in [\d.]+s/ }, // pytest
  { says: "total", line: /^\d+ (?:passed \(.*\)|failed)$/ }, // Playwright
  { says: "total", line: /^OK(?: \(.*\))?$|^FAILED \((?:failures|errors)=.*\)$|^Ran \d+ tests? in / }, // unittest, PHPUnit
  { says: "total", line: /^Tests: \d+, Assertions: |^Test summary: total: / }, // PHPUnit, dotnet
  { says: "total", line: /^(?:\d+ doctests?, )?\d+ (?:examples?|tests?|runs), (?:\d+ assertions, )?\d+ failures?/ }, // RSpec, Minitest, ExUnit
  { says: "total", line: /^(?:ok|FAILED) \| \d+ passed/ }, // Deno
  { says: "total", line: /^Summary \[.*\] +\d+\S* tests? run:/ }, // nextest
  { says: "total", line: /^\d+% tests passed(?:, \d+ tests? failed)? out of \d+/ }, // CTest
  { says: "total", line: /^test result: /, interim: true }, // Cargo
  { says: "total", line: /^(?:\[\w+\] )?Tests run: \d+,.* Skipped: \d+$/, interim: true }, // Maven
  { says: "total", line: /^(?:Passed|Failed)! +- Failed:/, interim: true }, // dotnet
  { says: "total", line: /^Executed \d+ tests?, with /, interim: true }, // XCTest
  { says: "total", line: /^\d+ tests? completed, \d+ failed/ }, // Gradle

  { says: "ran", line: /^--- PASS: / }, // Go
  { says: "nothing", line: /^(?:ok|\?)\s+\S+\s.*\[no test(?:s to run| files)\]$/ }, // Go
  { says: "nothing", line: /^(?:=+ |\[\w+\] )?no tests? (?:ran|to run|executed|(?:files |were )?found|matches)\b/i },
  { says: "pass", line: /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))/, interim: true }, // Go
  { says: "pass", line: /^\*\* TEST (?:EXECUTE )?SUCCEEDED|^\S+ Test run with [1-9]\d* tests? .*passed/ }, // Xcode, Swift
  { says: "pass", line: /^[\d:]+ \+[1-9][\d ~]*: All tests passed!/ }, // Dart
  { says: "built", line: /^(?:\[INFO\] |\*\* )?BUILD SUCCE|^Build (?:succeeded|complete!)/ },
  { says: "built", line: /^(?:0 issues\.|All checks passed!|Success: no issues|Found 0 errors)/ },
  { says: "built", line: /^Finished .*target\(s\) in |^✓ built in |^\[100%\] Built target/, interim: true },
  ...FAILURES.map((line): Sign => ({ says: "failure", line })),
];

/** The words that totals use for each number. */
const COUNTED = {
  passed: /^(?:pass|succeeded)/,
  failed: /^(?:fail|error|cancelled|timed)/,
  skipped: /^(?:skip|ignored|pending|todo)/,
  all: /^(?:(?:doc)?tests?|examples?|runs?|ran|of|completed)$/,
};
type Counts = Partial<Record<keyof typeof COUNTED, number>>;

// biome-ignore lint/suspicious/noControlCharactersInRegex: Colours are escape sequences.
const COLOUR = /\x1b\[[\d;]*[a-zA-Z]/g;
const MAX_LINE = 300;

/** Any sign of a failure decides. What it cannot tell is `unknown`. */
export function readTestOutput(output: string, { partial = false, kind }: OutputSource = {}): TestOutput {
  const lines = output.replace(COLOUR, "").split(/[\r\n]+/);
  const found = lines.flatMap((whole) => {
    const text = whole.trim().slice(0, MAX_LINE);
    const sign = SIGNS.find(({ line }) => line.test(text));
    return sign ? { ...sign, text } : [];
  });
  const shows = (says: Sign["says"]): boolean => found.some((sign) => sign.says === says && !(partial && sign.interim));
  const totals = totalsIn(found.flatMap(({ says, text }) => (says === "total" ? text : [])));
  const sum = (name: keyof Counts): number => totals.reduce((count, total) => count + (total[name] ?? 0), 0);
  const [passed, failed, skipped] = [sum("passed"), sum("failed"), sum("skipped")];
  const counts = totals.length > 0 ? { passed, failed, skipped } : {};
  if (failed > 0 || shows("failure")) return { outcome: "failure", ...counts };

  const ranSome = passed > 0 || found.some(({ says }) => says === "pass" || says === "ran");
  if (kind !== "build" && !ranSome && !partial && (totals.length > 0 || shows("nothing")))
    return { outcome: "unknown", ...counts, ranNothing: true };
  // A filter can keep the line that counts the passes, and drop the next one, which counts the failures.
  const lacksFailures =
    partial && found.some(({ text }) => PASSES_ALONE.test(text)) && !found.some(({ text }) => NO_FAILURES.test(text));
  const testsPass = shows("pass") || (passed > 0 && !lacksFailures && shows("total"));
  // Maven and Gradle end a run of tests as they end a build.
  const built = found.some(({ says, text }) => says === "built" && kind === "test" && text.includes("BUILD SUCCESS"));
  const passes = (kind !== "build" && testsPass) || (kind !== "test" && shows("built")) || built;
  return { outcome: passes ? "success" : "unknown", ...counts };
}

const PASSES_ALONE = /^[#ℹ] pass|^\d+ (?:pass(?:ing)?\b|passed \()/;
const NO_FAILURES = /^(?:[#ℹ] fail 0|0 fail)$/;

function totalsIn(lines: readonly string[]): Counts[] {
  // XCTest repeats its total for each enclosing suite, and unittest gives its total on two lines.
  const last = lines.findLastIndex((line) => line.startsWith("Executed"));
  const joined = lines
    .filter((line, at) => at === last || !line.startsWith("Executed"))
    .join("\n")
    .replace(/^(Ran \d+).*\n(OK|FAILED)/gm, "$1 tests, $2");
  return joined
    .split("\n")
    .filter((line) => /\d/.test(line) && !/^Ran \d+ tests? in /.test(line))
    .map(countsIn);
}

/** Reads `3 passed` or, in a line that puts names first, `Passed: 3`. */
function countsIn(line: string): Counts {
  const text = line
    .toLowerCase()
    .replace(/expected fail\w*=\d+|\d+ expected fail|^\d+% tests passed|\(\d+ steps?\)/g, "")
    .replace(/(\d+) tests? (failed|skipped)/g, "$1 $2")
    .replace(/^tests: +(?=\d+ )/, "")
    .replace(/^(?:[#ℹ] )(\w+) (\d+)|out (of) (\d+)/g, "$2$4 $1$3")
    .replace(/(\w+)(?:: +|=)(\d+)(?=[,.)]|$)/g, "$2 $1");
  const counts: Counts = {};
  for (const [, number, word = ""] of text.matchAll(/(\d+) ([a-z]+)/g)) {
    const name = (Object.keys(COUNTED) as (keyof Counts)[]).find((each) => COUNTED[each].test(word));
    if (name) counts[name] = (counts[name] ?? 0) + Number(number);
  }
  const { all = 0, failed = 0, skipped = 0 } = counts;
  return { passed: Math.max(0, all - failed - skipped), ...counts };
}
