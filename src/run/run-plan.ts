import { rmSync } from "node:fs";
import { join } from "node:path";
import { processMark } from "../process/process-mark.js";
import { startWatchdog } from "../process/watchdog.js";
import { PERSONS_SNAPSHOT_MS } from "../proof/reviewed-task.js";
import { reportOn } from "../report/report.js";
import { invalid } from "../schema/fields.js";
import { isFinished } from "../task/rules/todo.js";
import type { WorkspaceService } from "../workspace/service.js";
import { Branch } from "./branch.js";
import type { RunEnded, RunEvent, StopReason } from "./events.js";
import { RunFiles } from "./files.js";
import { killedRuns, otherRun, ownLock, writeLock } from "./lock.js";
import type { RunMessages } from "./messages/index.js";
import type { Proposal } from "./prepare.js";
import { recheck } from "./recheck.js";
import { stepsByOutcome } from "./rules/summary.js";
import { newRun, type Run, type RunOptions } from "./run.js";
import { workThroughSteps } from "./schedule.js";
import { loadTask } from "./stored-steps.js";
import { closeTask, prepareTask } from "./stored-task.js";
import { makeWorktreeFolder, removeWorktrees } from "./worktrees.js";

export const EXIT = { allVerified: 0, someLeft: 1, couldNotRun: 2, interrupted: 130 };
const CANNOT_RUN: readonly (StopReason | undefined)[] = ["login", "permission", "no_agent", "outage"];

export interface Surroundings {
  workspace: WorkspaceService;
  say: RunMessages;
  /** Starts a process that calls `watchOverRun` with its last two arguments. */
  watchdogCommand: readonly string[];
  interrupt: AbortSignal;
  emit(event: RunEvent): void;
}

/** Carries out a proposal that a person has agreed to. */
export async function runPlan(proposal: Proposal, options: RunOptions, surroundings: Surroundings): Promise<RunEnded> {
  const { checkout, commits, consent, folders, planFile, runners } = proposal;
  const { say, emit, interrupt } = surroundings;
  // Its claims lapse when this process ends, however it ends.
  const workspace = surroundings.workspace.with({ endsWithItsAgents: true });
  const task = await workspace.within({}, (context) =>
    prepareTask({ ...context, snapshotMs: PERSONS_SNAPSHOT_MS }, proposal.choice),
  );
  const files = new RunFiles(join(folders.logs, task.slug));
  const lock = ownLock(folders.locks);
  const watchdog = startWatchdog([...surroundings.watchdogCommand, lock]);
  const branch = new Branch(checkout.repository?.checkout);
  const run = newRun({
    options,
    workspace,
    task,
    consent,
    checkout,
    branch,
    planFile,
    commits,
    files,
    watchdog,
    say,
    emit,
  });

  const worktrees = options.jobs > 1 ? makeWorktreeFolder(checkout) : undefined;
  const clear = async (folder: string): Promise<void> => {
    for (const patch of await removeWorktrees(checkout, folder, files)) emit({ type: "changes_recovered", patch });
  };
  const top = worktrees ? undefined : checkout.repository?.checkout.top;
  writeLock(lock, {
    watchdog: processMark(watchdog.pid),
    worktrees,
    checkout: top ? { top, excluded: checkout.excluded } : undefined,
  });
  const deadline = setTimeout(() => run.stop("time"), options.maxTimeMs);
  if (interrupt.aborted) run.stop("interrupted");
  interrupt.addEventListener("abort", () => run.stop("interrupted"));
  let unchecked: number[] = [];
  let isMidStep = false;
  try {
    const other = otherRun(folders.locks);
    if (other) throw invalid(() => say.refusal.otherRun(other));
    for (const killed of await killedRuns(folders.locks)) {
      if (killed.worktrees) await clear(killed.worktrees);
      run.leftByKilledRun ??= killed.tree;
      rmSync(killed.lock);
    }
    files.dropOldLogs();
    emit({
      type: "run_started",
      task: task.slug,
      steps: task.todos.filter((todo) => !isFinished(todo)).length,
      logs: files.folder,
    });
    isMidStep = true;
    await workThroughSteps(run, runners + Math.random().toString(36).slice(2, 5), worktrees);
    isMidStep = false;
    unchecked = await recheck(run, runners);
  } finally {
    clearTimeout(deadline);
    if (worktrees) await clear(worktrees);
    // After an error such as a full disk, the lock stays, so that the next run takes up the step's work as after a kill.
    if (worktrees || !isMidStep) rmSync(lock, { force: true });
  }
  const wereVerified = new Set(proposal.task.todos.flatMap(({ id, verified }) => (verified ? id : [])));
  return finish(
    run,
    proposal,
    unchecked.filter((id) => !wereVerified.has(id)),
  );
}

async function finish(run: Run, { task: atStart }: Proposal, unproven: readonly number[]): Promise<RunEnded> {
  const { stopped, signal } = run;
  // A task whose checks have not been run again stays open, so that the next run does it.
  const task = await run.within(undefined, (context) =>
    signal.aborted ? loadTask(context, run.task) : closeTask(context, run.task, unproven),
  );
  const steps = stepsByOutcome(task.todos, atStart.todos, run.consent);
  const isAllVerified =
    !signal.aborted && Object.entries(steps).every(([name, ids]) => name === "verified" || ids.length === 0);
  const report = await run.within(undefined, (context) => reportOn(context, task));
  const { slug, title } = task;
  return {
    type: "run_ended",
    task: slug,
    title,
    stopped: isAllVerified ? undefined : stopped,
    steps,
    cost_usd: run.costUsd,
    report,
    exit_code: exitCode(stopped?.reason, isAllVerified),
  };
}

function exitCode(reason: StopReason | undefined, isAllVerified: boolean): number {
  if (reason === "interrupted") return EXIT.interrupted;
  if (CANNOT_RUN.includes(reason)) return EXIT.couldNotRun;
  return isAllVerified ? EXIT.allVerified : EXIT.someLeft;
}
