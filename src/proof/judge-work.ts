import { changedFiles } from "../git/snapshots/compare.js";
import { fromRaw, type SnapshotRepository } from "../git/snapshots/repository.js";
import { readTestOutput } from "../shell/test-output.js";
import type { Judgement } from "./rules/proof.js";
import { asksToRemove, roleOf } from "./rules/test-files.js";
import type { CheckOutput } from "./run-check.js";
import { fateOfTests, withTestsFrom } from "./test-changes.js";

interface Work {
  repository: SnapshotRepository;
  /** The trees at the step's start and end. */
  before: string;
  after: string;
  /** A check is a step's own if no other step has it. */
  isOwn: boolean;
  /** What the plan says of the step. */
  text: string;
  /** The check's pass on `after`. */
  result: CheckOutput;
  /** Runs the check on a tree, in a copy, unless its result there is known. */
  runOn(tree: string): Promise<CheckOutput>;
}

/** What a check's pass says of a step. It costs at most two more runs, and usually one or none. */
export async function judgeWork({ repository, before, after, isOwn, text, result, runOn }: Work): Promise<Judgement> {
  if (readTestOutput(result.output).ranNothing) return { outcome: "not_done", why: (m) => m.notProved.ranNothing };
  const changes = await changedFiles(repository, before, after);
  if (changes.length === 0) return { outcome: "not_done", why: (m) => m.notProved.nothingChanged };

  // Did the pass come from a change to the tests or the settings? Not if the old ones pass on the new code.
  const oldTests = await withTestsFrom(repository, { code: after, tests: before, settings: true });
  const touched = (await changedFiles(repository, oldTests, after)).filter(
    ({ kind, path }) => kind !== "added" || roleOf(path) === "settings",
  );
  const old = touched.length > 0 ? await runOn(oldTests) : result;
  const files = touched.map(({ path }) => fromRaw(path));
  const tests = files.filter((path) => roleOf(path) !== "settings");
  if (runsFewer(result, old) || (await fateOfTests(repository, before, after)) === "lost")
    return lostTests(files, tests.length > 0 && asksToRemove(text, tests));
  let editedTests: string[] | undefined;
  if (!old.passed) {
    // To a check that runs no tests, a file such as package.json is the work itself.
    editedTests = tests.length > 0 ? tests : readTestOutput(old.output).failed ? files : undefined;
    // With no change to the code, only a person can tell a mended test from a weakened one.
    if (editedTests && oldTests === before) return { outcome: "passing", editedTests };
  }
  if (isOwn) return { outcome: "verified", editedTests };

  // Would the step's tests have failed without its work?
  const oldCode = await withTestsFrom(repository, { code: before, tests: after, settings: false });
  const passesAnyway = oldCode === after || (await runOn(oldCode)).passed;
  return { outcome: passesAnyway ? "passing" : "verified", editedTests };
}

/** Only a person can tell whether the right tests went, so even a step that `isAsked` to remove them gets no pass. */
function lostTests(files: readonly string[], isAsked: boolean): Judgement {
  return {
    outcome: "not_done",
    isAsked,
    why: (m) => (isAsked ? m.notProved.testsRemoved : m.notProved.testsLost(files)),
  };
}

/** With no snapshots, there are only the check's runs before and after the step. Its pass alone shows nothing. */
export function judgeInPlace(before: CheckOutput, after: CheckOutput, text: string): Judgement | undefined {
  if (readTestOutput(after.output).ranNothing) return { outcome: "not_done", why: (m) => m.notProved.ranNothing };
  if (runsFewer(after, before)) return lostTests([], asksToRemove(text));
  return before.passed ? undefined : { outcome: "verified" };
}

/** Whether some test that the runner counted in the `old` run has not passed in the `present` one. */
function runsFewer(present: CheckOutput, old: CheckOutput): boolean {
  const { passed = 0, failed = 0, skipped = 0 } = readTestOutput(present.output);
  const was = readTestOutput(old.output);
  if (was.passed === undefined) return false;
  // Where the old tests all pass, one more that is skipped may be a new one, for another platform.
  if (old.passed) return passed < was.passed;
  return failed > 0 || skipped > (was.skipped ?? 0) || passed < was.passed + (was.failed ?? 0);
}
