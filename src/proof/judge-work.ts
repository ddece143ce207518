import { changedFiles } from "../git/snapshots/compare.js";
import { fromRaw, type SnapshotRepository } from "../git/snapshots/repository.js";
import { readTestOutput } from "../shell/test-output.js";
import type { Judgement } from "./rules/proof.js";
import { asksForRemoval, roleOf } from "./rules/test-files.js";
import { hasLostTests, onlyShrinks, withTestsFrom } from "./test-changes.js";

export interface CheckOutput {
  passed: boolean;
  output: string;
}

export interface Work {
  repository: SnapshotRepository;
  /** The trees at the step's start and end. */
  before: string;
  after: string;
  /** A check is a step's own if no other step has it. */
  isOwn: boolean;
  /** What the plan calls the step. */
  texts: readonly string[];
  /** The check's pass on `after`. */
  result: CheckOutput;
  /** Runs the check on a tree, in a copy, unless its result there is known. */
  runOn(tree: string): Promise<CheckOutput>;
}

/** What a check's pass says of a step. It costs at most two more runs, and usually one or none. */
export async function judgeWork(work: Work): Promise<Judgement> {
  const { repository, before, after, isOwn, result, runOn } = work;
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
  if (runsFewer(result, old) || (await hasLostTests(repository, before, after))) {
    if (!(await removesTestsAsAsked(work, oldTests)))
      return { outcome: "not_done", why: (m) => m.notProved.testsLost(files) };
    const removed = changes.filter(({ kind, path }) => kind !== "added" && roleOf(path) !== "code");
    return { outcome: "passing", editedTests: removed.map(({ path }) => fromRaw(path)) };
  }
  let editedTests: string[] | undefined;
  if (!old.passed) {
    const tests = files.filter((path) => roleOf(path) !== "settings");
    // To a check that runs no tests, a file such as package.json is the work itself.
    editedTests = tests.length > 0 ? tests : readTestOutput(old.output).failed ? files : undefined;
    // With no change to the code, only a person can tell a mended test from a weakened one.
    if (editedTests && oldTests === before) return { outcome: "passing", editedTests };
  }
  const named = editedTests && { editedTests };
  if (isOwn) return { outcome: "verified", ...named };

  // Would the step's tests have failed without its work?
  const oldCode = await withTestsFrom(repository, { code: before, tests: after, settings: false });
  const passesAnyway = oldCode === after || (await runOn(oldCode)).passed;
  return { outcome: passesAnyway ? "passing" : "verified", ...named };
}

/**
 * Tests may go if the step is there to remove something, its code shrinks or stays as it was, and no failure goes with
 * them. A step's own check may have failed only because the removal was still to do. `oldTests` has the step's code alone.
 */
async function removesTestsAsAsked(work: Work, oldTests: string): Promise<boolean> {
  const { repository, before, isOwn, texts, result, runOn } = work;
  if (!texts.some(asksForRemoval) || !(await onlyShrinks(repository, before, oldTests))) return false;
  const old = await runOn(before);
  return (old.passed || isOwn) && hidesNoFailure(result, old);
}

function hidesNoFailure(present: CheckOutput, old: CheckOutput): boolean {
  const [is, was] = [readTestOutput(present.output), readTestOutput(old.output)];
  return is.outcome !== "failure" && was.outcome !== "failure" && (is.skipped ?? 0) <= (was.skipped ?? Infinity);
}

/** With no snapshots, there are only the check's runs before and after the step. Its pass alone shows nothing. */
export function judgeInPlace(before: CheckOutput, after: CheckOutput, texts: readonly string[]): Judgement | undefined {
  if (readTestOutput(after.output).ranNothing) return { outcome: "not_done", why: (m) => m.notProved.ranNothing };
  const mayRunFewer = before.passed && texts.some(asksForRemoval) && hidesNoFailure(after, before);
  if (runsFewer(after, before) && !mayRunFewer) return { outcome: "not_done", why: (m) => m.notProved.testsLost([]) };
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
