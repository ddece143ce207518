import type { Watchdog } from "../process/watchdog.js";
import { PERSONS_SNAPSHOT_MS } from "../proof/reviewed-task.js";
import type { TaskRef } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import type { WorkspaceService } from "../workspace/service.js";
import type { Agent } from "./agent.js";
import type { Branch } from "./branch.js";
import type { Commits } from "./commits.js";
import type { RunEnded, RunEvent, StopReason } from "./events.js";
import type { RunFiles } from "./files.js";
import type { Journal } from "./journal.js";
import type { Lock } from "./lock.js";
import type { RunMessages } from "./messages/index.js";
import type { Consent } from "./rules/consent.js";
import type { CheckRun } from "./rules/verdict.js";
import type { WorkingCopy } from "./working-copy.js";

export interface RunOptions {
  agent: Agent;
  attempts: number;
  stepTimeoutMs: number;
  checkTimeoutMs: number;
  maxTimeMs: number;
  maxCostUsd: number;
  jobs: number;
  commit: boolean;
  /** A command that gets a new copy ready. */
  setup?: string;
}

interface RunParts {
  options: RunOptions;
  workspace: WorkspaceService;
  task: TaskRef;
  consent: Consent;
  /** The user's own folder. */
  home: string;
  /** Its checkout, where finished work ends up. There is none outside git. */
  checkout?: WorkingCopy;
  /** The variables that make the agent trust a copy as far as it trusts the checkout. */
  trust?: Record<string, string>;
  lock: Lock;
  journal: Journal;
  branch: Branch;
  commits?: Commits;
  files: RunFiles;
  watchdog: Watchdog;
  say: RunMessages;
  emit(event: RunEvent): void;
}

/** After these, an attempt that is under way may finish. */
const PATIENT: readonly StopReason[] = ["cost", "no_progress", "plan_mode", "permission"];

/** What the jobs of one run share. */
export interface Run extends RunParts {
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

export function newRun(parts: RunParts): Run {
  const controller = new AbortController();
  const run: Run = {
    ...parts,
    signal: controller.signal,
    idleSteps: 0,
    checkRuns: new Map(),
    abort: () => controller.abort(),
    stop(reason, detail) {
      if (!run.stopped || reason === "interrupted") run.stopped = { reason, detail };
      if (!PATIENT.includes(reason)) controller.abort();
    },
    within: (agent, work) =>
      parts.workspace.within({ agent }, (context) =>
        work({ ...context, snapshots: new Map(), snapshotMs: PERSONS_SNAPSHOT_MS }),
      ),
  };
  return run;
}
