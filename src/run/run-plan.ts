import { join } from "node:path";
import { processMark } from "../process/process-mark.js";
import { startWatchdog } from "../process/watchdog.js";
import { PERSONS_SNAPSHOT_MS } from "../proof/reviewed-task.js";
import { reportOn } from "../report/report.js";
import { invalid } from "../schema/fields.js";
import { Queue } from "../store/queue.js";
import { isFinished } from "../task/rules/todo.js";
import type { WorkspaceService } from "../workspace/service.js";
import { Branch } from "./branch.js";
import type { RunEnded, RunEvent, StopReason } from "./events.js";
import { RunFiles } from "./files.js";
import type { Job } from "./job.js";
import { Journal } from "./journal.js";
import { Lock, otherRun } from "./lock.js";
import type { RunMessages } from "./messages/index.js";
import type { Proposal } from "./prepare.js";
import { bestEquipped, recheck } from "./recheck.js";
import { clearCopies, recoverKilledRuns } from "./recover.js";
import { isAllProved, stepsByOutcome } from "./rules/summary.js";
import { newRun, type Run, type RunOptions } from "./run.js";
import { workThroughSteps } from "./schedule.js";
import { loadTask } from "./stored-steps.js";
import { closeTask, prepareTask } from "./stored-task.js";

export const EXIT = { allVerified: 0, someLeft: 1, couldNotRun: 2, interrupted: 130 };
const CANNOT_RUN: readonly (StopReason | undefined)[] = ["login", "permission", "no_agent", "outage"];

export interface Surroundings {
  workspace: WorkspaceService;
  say: RunMessages;
  /** Starts a process that calls `runWatchdog` with its last argument. */
  watchdogCommand: readonly string[];
  interrupt: AbortSignal;
  emit(event: RunEvent): void;
}

/** Carries out a proposal that a person has agreed to. */
export async function runPlan(proposal: Proposal, options: RunOptions, surroundings: Surroundings): Promise<RunEnded> {
  const { home, checkout, commits, consent, folders, runners } = proposal;
  const { say, interrupt } = surroundings;
  // Its claims lapse when this process ends, however it ends.
  const workspace = surroundings.workspace.with({ endsWithItsAgents: true });
  const task = await workspace.within({}, (context) =>
    prepareTask({ ...context, snapshotMs: PERSONS_SNAPSHOT_MS }, proposal.choice),
  );
  const files = new RunFiles(join(folders.logs, task.slug));
  files.dropOldLogs();
  const [lock, journal] = [new Lock(folders.locks), new Journal(files.folder, task.id)];
  const emit = (event: RunEvent): void => {
    journal.add(event);
    surroundings.emit(event);
  };
  const watchdog = startWatchdog(surroundings.watchdogCommand);
  const branch = new Branch(checkout?.repository.checkout);
  const trust = await options.agent.headless?.trustOf?.(home);
  const run = newRun({
    options,
    workspace,
    task,
    consent,
    home,
    checkout,
    trust,
    branch,
    commits,
    files,
    lock,
    journal,
    watchdog,
    say,
    emit,
  });
  const [name, checkoutQueue] = [runners + Math.random().toString(36).slice(2, 5), new Queue()];
  const jobAt = (number: number): Job => ({ run, worker: `${name}.${number}`, checkoutQueue });
  const first = jobAt(1);

  lock.update({ watchdog: processMark(watchdog.pid), task: task.id });
  const deadline = setTimeout(() => run.stop("time"), options.maxTimeMs);
  if (interrupt.aborted) run.stop("interrupted");
  interrupt.addEventListener("abort", () => run.stop("interrupted"));
  let unchecked: number[] = [];
  try {
    const other = otherRun(folders.locks);
    if (other) throw invalid(() => say.refusal.otherRun(other));
    await recoverKilledRuns(run, folders.locks);
    emit({
      type: "run_started",
      task: task.slug,
      steps: task.todos.filter((todo) => !isFinished(todo)).length,
      logs: files.folder,
    });
    const others = Array.from({ length: options.jobs - 1 }, (_, index) => jobAt(index + 2));
    await workThroughSteps(run, [first, ...others]);
    unchecked = await recheck(await bestEquipped(first, others), runners);
  } finally {
    clearTimeout(deadline);
    // After an error such as a full disk, the lock may stay, so that the next run finishes the work as after a kill.
    if (!lock.leftovers.landing) {
      await clearCopies(run, lock.leftovers.copies);
      lock.release();
    }
  }
  const wereVerified = new Set(proposal.task.todos.flatMap(({ id, verified }) => (verified ? id : [])));
  const ended = await finish(
    run,
    unchecked.filter((id) => !wereVerified.has(id)),
  );
  journal.add(ended);
  return ended;
}

async function finish(run: Run, unproven: readonly number[]): Promise<RunEnded> {
  const { stopped, signal } = run;
  // A task whose checks have not been run again stays open, so that the next run does it.
  const task = await run.within(undefined, (context) =>
    signal.aborted ? loadTask(context, run.task) : closeTask(context, run.task, unproven, run.consent),
  );
  const steps = stepsByOutcome(task.todos, run.consent);
  const isAllVerified = !signal.aborted && isAllProved(steps);
  const report = await run.within(undefined, (context) => reportOn(context, task));
  const { slug, title } = task;
  return {
    type: "run_ended",
    task: slug,
    title,
    stopped: isAllVerified ? undefined : stopped,
    steps,
    cost_usd: run.costUsd,
    missing_packages: await run.journal.packagesMissingFrom(run.checkout),
    report,
    exit_code: exitCode(stopped?.reason, isAllVerified),
  };
}

function exitCode(reason: StopReason | undefined, isAllVerified: boolean): number {
  if (reason === "interrupted") return EXIT.interrupted;
  if (CANNOT_RUN.includes(reason)) return EXIT.couldNotRun;
  return isAllVerified ? EXIT.allVerified : EXIT.someLeft;
}
