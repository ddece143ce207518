import { startWatchdog, type Watchdog } from "../process/watchdog.js";
import { PERSONS_SNAPSHOT_MS } from "../proof/reviewed-task.js";
import type { CheckOutput } from "../proof/run-check.js";
import { Queue } from "../store/queue.js";
import type { Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import type { WorkspaceService } from "../workspace/service.js";
import { watchBranch } from "./branch.js";
import { type RunEnded, type RunEvent, STOPS, type StopReason } from "./events.js";
import { Journal } from "./journal.js";
import { Lock } from "./lock.js";
import { dropOldLogs } from "./logs.js";
import type { RunMessages } from "./messages/index.js";
import type { Proposal } from "./prepare.js";
import { loadTask } from "./stored-steps.js";
import { prepareTask } from "./task-to-run.js";

/** What the command gives a run. */
export interface Surroundings {
  workspace: WorkspaceService;
  say: RunMessages;
  /** Starts a process that calls `runWatchdog` with its last argument. */
  watchdogCommand: readonly string[];
  interrupt: AbortSignal;
  emit(event: RunEvent): void;
}

/** What the jobs of one run share. */
export interface Run extends Proposal, Surroundings {
  /** The variables that make the agent trust a copy as far as it trusts the checkout. */
  trust?: Record<string, string>;
  lock: Lock;
  journal: Journal;
  hasLeftBranch(): boolean;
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
  checkRuns: Map<string, CheckOutput>;
  /** One transaction, on behalf of a job or else of the user. */
  within<T>(worker: string | undefined, work: (context: Context) => Promise<T>): Promise<T>;
  /** The task as it is now. That renews the claim of the `worker`. */
  loadTask(worker?: string): Promise<Task>;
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
  dropOldLogs(runs);
  const controller = new AbortController();
  const run: Run = {
    ...proposal,
    ...surroundings,
    task,
    trust: await options.agent.headless?.trustOf?.(home),
    lock: new Lock(locks),
    journal: new Journal(runs, task),
    hasLeftBranch: checkout ? watchBranch(checkout.repository.checkout) : () => false,
    watchdog: startWatchdog(surroundings.watchdogCommand),
    checkoutQueue: new Queue(),
    signal: controller.signal,
    idleSteps: 0,
    checkRuns: new Map(),
    within,
    loadTask: (worker) => within(worker, (context) => loadTask(context, task)),
    emit(event) {
      run.journal.add(event);
      surroundings.emit(event);
    },
    abort: () => controller.abort(),
    stop(reason, detail) {
      if (!run.stopped || reason === "interrupted") run.stopped = { reason, detail };
      if (!STOPS[reason].isPatient) controller.abort();
    },
  };
  return run;
}
