import { startWatchdog, type Watchdog } from "../process/watchdog.js";
import { PERSONS_SNAPSHOT_MS } from "../proof/reviewed-task.js";
import { Queue } from "../store/queue.js";
import type { Context } from "../workspace/context.js";
import type { WorkspaceService } from "../workspace/service.js";
import { Branch } from "./branch.js";
import type { RunEnded, RunEvent, StopReason } from "./events.js";
import { RunFiles } from "./files.js";
import { Journal } from "./journal.js";
import { Lock } from "./lock.js";
import type { RunMessages } from "./messages/index.js";
import type { Proposal } from "./prepare.js";
import type { CheckRun } from "./rules/verdict.js";
import { prepareTask } from "./stored-task.js";

/** What the command gives a run. */
export interface Surroundings {
  workspace: WorkspaceService;
  say: RunMessages;
  /** Starts a process that calls `runWatchdog` with its last argument. */
  watchdogCommand: readonly string[];
  interrupt: AbortSignal;
  emit(event: RunEvent): void;
}

/** After these, an attempt that is under way may finish. */
const PATIENT: readonly StopReason[] = ["cost", "no_progress", "plan_mode", "permission"];

/** What the jobs of one run share. */
export interface Run extends Proposal, Surroundings {
  /** The variables that make the agent trust a copy as far as it trusts the checkout. */
  trust?: Record<string, string>;
  lock: Lock;
  journal: Journal;
  branch: Branch;
  files: RunFiles;
  watchdog: Watchdog;
  /** Whatever reads or changes the user's checkout waits its turn here. */
  checkoutQueue: Queue;
  /** Ends every agent and check. */
  signal: AbortSignal;
  stopped?: RunEnded["stopped"];
  stop(reason: StopReason, detail?: string): void;
  abort(): void;
  costUsd?: number;
  /** Steps in a row that were blocked without a change to any file. */
  idleSteps: number;
  /** What this run has seen of each check on each tree. */
  checkRuns: Map<string, CheckRun>;
  /** One transaction, on behalf of a job or else of the user. */
  within<T>(worker: string | undefined, work: (context: Context) => Promise<T>): Promise<T>;
}

/** Stores the proposal's task, if it is new. */
export async function newRun(proposal: Proposal, surroundings: Surroundings): Promise<Run> {
  const { options, home, checkout, runs, locks, choice } = proposal;
  // Its claims lapse when this process ends, however it ends.
  const workspace = surroundings.workspace.with({ endsWithItsAgents: true });
  const within: Run["within"] = (agent, work) =>
    workspace.within({ agent }, (context) =>
      work({ ...context, snapshots: new Map(), snapshotMs: PERSONS_SNAPSHOT_MS }),
    );
  const task = await within(undefined, (context) => prepareTask(context, choice));
  const files = new RunFiles(runs.describe(task.slug));
  files.dropOldLogs();
  const controller = new AbortController();
  const run: Run = {
    ...proposal,
    ...surroundings,
    task,
    files,
    trust: await options.agent.headless?.trustOf?.(home),
    lock: new Lock(locks),
    journal: new Journal(runs, task),
    branch: new Branch(checkout?.repository.checkout),
    watchdog: startWatchdog(surroundings.watchdogCommand),
    checkoutQueue: new Queue(),
    signal: controller.signal,
    idleSteps: 0,
    checkRuns: new Map(),
    within,
    emit(event) {
      run.journal.add(event);
      surroundings.emit(event);
    },
    abort: () => controller.abort(),
    stop(reason, detail) {
      if (!run.stopped || reason === "interrupted") run.stopped = { reason, detail };
      if (!PATIENT.includes(reason)) controller.abort();
    },
  };
  return run;
}
