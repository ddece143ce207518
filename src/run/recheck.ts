import { fateOfTests } from "../proof/test-changes.js";
import type { StoredTodo } from "../task/rules/todo.js";
import { groupBy } from "../text/group-by.js";
import { lastLines } from "../text/truncate.js";
import { knownResult, runCheckOn } from "./check.js";
import type { Job } from "./job.js";
import { checkOf, isConsented, isSharedCheck } from "./rules/consent.js";
import { isRunner } from "./rules/runner-name.js";
import type { Run } from "./run.js";
import { enterCopy } from "./schedule.js";
import { loadTask } from "./stored-steps.js";
import { recordRecheck } from "./stored-task.js";

const SHOWN_OUTPUT = 2000;

/**
 * Runs the checks of the completed steps on the final code, since a later step may have broken an earlier one. It leaves
 * out what runs in other checkouts have done, whose code is not here. Returns the ids of the steps that it could not check.
 */
export async function recheck(job: Job): Promise<number[]> {
  const { run } = job;
  const { todos } = await run.within(undefined, (context) => loadTask(context, run.task));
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
    await run.within(undefined, (context) =>
      recordRecheck(context, run.task, { ...check, ids: steps, passed, tree, canVerify }),
    );
    const shown = passed ? "" : lastLines(output, SHOWN_OUTPUT);
    if (!isFresh) run.emit({ type: "recheck_ended", check: check.check, steps, passed, output: shown });
  }
  return done.flatMap((todo) => (provable.includes(todo) ? [] : todo.id));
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
    (await run.journal.packagesMissingFrom(copy ?? run.checkout)).length;
  let best = first;
  for (const job of others) if ((await lacks(job)) < (await lacks(best))) best = job;
  return best;
}
