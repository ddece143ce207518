import { withCodeSeen, withFailure, withJudgement } from "../proof/rules/proof.js";
import { fateOfTests } from "../proof/test-changes.js";
import { saveProof } from "../task/lifecycle.js";
import type { CheckResult, StoredTodo } from "../task/rules/todo.js";
import { groupBy } from "../text/group-by.js";
import { lastLines } from "../text/lines.js";
import { enterCopy, type Job, knownResult, runCheckOn } from "./job.js";
import { missingFrom } from "./packages.js";
import { checkOf, isConsented, isSharedCheck } from "./rules/consent.js";
import { isRunner } from "./rules/runner-name.js";
import type { Run } from "./run.js";
import { loadTask } from "./stored-steps.js";

const SHOWN_OUTPUT = 2000;

/**
 * Runs the checks of the completed steps on the final code, since a later step may have broken an earlier one. It leaves
 * out what runs in other checkouts have done, whose code is not here. Returns the ids of the steps that it could not check.
 */
export async function recheck(job: Job): Promise<number[]> {
  const { run } = job;
  const { todos } = await run.loadTask();
  const done = todos.filter(
    ({ status, worker }) => status === "completed" && (!isRunner(worker) || worker?.startsWith(run.runners)),
  );
  const canProve = (todo: StoredTodo): boolean =>
    !!todo.check && isConsented(run.consent, todo) && !!checkOf(todo, run.consent);
  const provable = done.filter(canProve);
  const tree = provable.length > 0 ? await run.checkout?.snapshot() : undefined;

  let hasEntered = false;
  for (const [, own] of groupBy(provable, ({ check }) => check)) {
    const [step] = own;
    const check = step && checkOf(step, run.consent);
    if (!check || run.signal.aborted) continue;
    const steps = own.map(({ id }) => id);
    const isFresh = tree !== undefined && knownResult(run, check, tree)?.passed;
    if (!isFresh) {
      run.emit({ type: "recheck_started", check: check.check, steps });
      if (!hasEntered) await enterCopy(job);
      hasEntered = true;
    }
    const { passed, output } = isFresh ? { passed: true, output: "" } : await runCheckOn(job, check, tree);
    if (run.signal.aborted) continue;
    const canVerify = !isSharedCheck(run.consent, check.check) && (await isUnjudgedWork(run, step));
    await run.within(undefined, async (context) => {
      const task = await loadTask(context, run.task);
      const result = { passed, at: context.now, tree, folder: check.folder };
      const todos = task.todos.map((todo) => (steps.includes(todo.id) ? rechecked(todo, result, canVerify) : todo));
      const seen = tree ? withCodeSeen({ ...task, todos }, tree) : { ...task, todos };
      await saveProof(context, seen, [context.m.log.verified(check.check, passed)]);
    });
    const shown = passed ? "" : lastLines(output, SHOWN_OUTPUT);
    if (!isFresh) run.emit({ type: "recheck_ended", check: check.check, steps, passed, output: shown });
  }
  return done.flatMap((todo) => (provable.includes(todo) ? [] : todo.id));
}

/** A pass renews what was known of the step. With `canVerify`, it is all that the step lacks. */
function rechecked(todo: StoredTodo, result: CheckResult, canVerify: boolean): StoredTodo {
  if (!result.passed) return withFailure(todo, result);
  const outcome = todo.passing ? "passing" : "verified";
  const counts = todo.passing || todo.verified || canVerify;
  return counts ? withJudgement(todo, { outcome, editedTests: todo.edited_tests }, result) : todo;
}

/** Whether it was done outside a run, and neither changed nothing nor lost tests. */
async function isUnjudgedWork({ checkout }: Run, todo: StoredTodo): Promise<boolean> {
  const { worker, verified, start_tree, end_tree } = todo;
  if (verified || isRunner(worker) || (end_tree && start_tree === end_tree)) return false;
  return !checkout || (await fateOfTests(checkout.repository, start_tree, end_tree)) !== "lost";
}

/** The job whose copy has the most of what the steps have installed. One with no copy yet would get the checkout's. */
export async function bestEquipped(first: Job, others: readonly Job[]): Promise<Job> {
  const lacks = async ({ run, copy }: Job): Promise<number> =>
    (await missingFrom(copy ?? run.checkout, run.journal.installedPackages())).length;
  let best = first;
  for (const job of others) if ((await lacks(job)) < (await lacks(best))) best = job;
  return best;
}
