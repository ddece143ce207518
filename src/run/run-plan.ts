import { processMark } from "../process/process-mark.js";
import { reportOn } from "../report/report.js";
import { archiveTask, saveProof } from "../task/lifecycle.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { isFinished } from "../task/rules/todo.js";
import { allFinished } from "../task/rules/todo-list.js";
import { EXIT, type RunEnded, STOPS } from "./events.js";
import type { Job } from "./job.js";
import { refuseSecondRun } from "./lock.js";
import { missingFrom } from "./packages.js";
import type { Proposal } from "./prepare.js";
import { bestEquipped, recheck } from "./recheck.js";
import { clearCopies, recoverKilledRuns } from "./recover.js";
import { isAllProved, stepsByOutcome } from "./rules/outcome.js";
import { newRun, type Run, type Surroundings } from "./run.js";
import { workThroughSteps } from "./schedule.js";
import { loadTask } from "./stored-steps.js";

/** Carries out a proposal that a person has agreed to. */
export async function runPlan(proposal: Proposal, surroundings: Surroundings): Promise<RunEnded> {
  const run = await newRun(proposal, surroundings);
  const { task, options, lock, interrupt } = run;
  const name = run.runners + Math.random().toString(36).slice(2, 5);
  const jobAt = (number: number): Job => ({ run, worker: `${name}.${number}` });
  const [first, others] = [jobAt(1), Array.from({ length: options.jobs - 1 }, (_, index) => jobAt(index + 2))];

  lock.update({ watchdog: processMark(run.watchdog.pid), task: task.id });
  const deadline = setTimeout(() => run.stop("time"), options.maxTimeMs);
  if (interrupt.aborted) run.stop("interrupted");
  interrupt.addEventListener("abort", () => run.stop("interrupted"));
  let unchecked: number[];
  try {
    refuseSecondRun(run.locks, run.say);
    await recoverKilledRuns(run);
    const steps = task.todos.filter((todo) => !isFinished(todo)).length;
    run.emit({ type: "run_started", task: task.slug, steps, logs: run.journal.folder });
    await workThroughSteps(run, [first, ...others]);
    unchecked = await recheck(await bestEquipped(first, others));
  } finally {
    clearTimeout(deadline);
    // After an error such as a full disk, the lock may stay, so that the next run finishes the work as after a kill.
    if (!lock.leftovers.landing) {
      await clearCopies(run, lock.leftovers.copies);
      lock.release();
    }
  }
  const unproven = unchecked.filter((id) => !proposal.task.todos.some((todo) => todo.id === id && todo.verified));
  const ended = await finish(run, unproven);
  run.journal.add(ended);
  return ended;
}

async function finish(run: Run, unproven: readonly number[]): Promise<RunEnded> {
  const { stopped, signal } = run;
  // A task whose checks have not been run again stays open, so that the next run does it.
  const task = await (signal.aborted ? run.loadTask() : closeTask(run, unproven));
  const steps = stepsByOutcome(task.todos, run.consent);
  const isAllVerified = !signal.aborted && isAllProved(steps);
  const exit = stopped ? STOPS[stopped.reason].exit : EXIT.someLeft;
  return {
    type: "run_ended",
    task: task.slug,
    title: task.title,
    stopped: isAllVerified ? undefined : stopped,
    steps,
    cost_usd: run.costUsd,
    missing_packages: await missingFrom(run.checkout, run.journal.installedPackages()),
    report: await run.within(undefined, (context) => reportOn(context, task)),
    exit_code: isAllVerified && exit === EXIT.someLeft ? EXIT.allVerified : exit,
  };
}

/**
 * Archives a task whose steps are all proved. Any other stays open, or the next run would take the plan's ticks for a
 * person's. `unproven` are steps that someone else has marked as verified.
 */
function closeTask(run: Run, unproven: readonly number[]): Promise<Task> {
  return run.within(undefined, async (context) => {
    const stored = await loadTask(context, run.task);
    const todos = stored.todos.map((todo) =>
      todo.verified && unproven.includes(todo.id) ? { ...todo, verified: false, last_run: undefined } : todo,
    );
    const task = { ...stored, todos };
    if (todos.some((todo, index) => todo !== stored.todos[index])) await saveProof(context, task);
    const isDone = isOpen(task) && allFinished(todos) && isAllProved(stepsByOutcome(todos, run.consent));
    return isDone ? archiveTask(context, task) : task;
  });
}
