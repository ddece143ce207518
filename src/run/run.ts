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
import type { RunMessages } from "./messages/index.js";
import type { Consent } from "./rules/consent.js";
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
  /** A command that gets a new worktree ready. */
  setup?: string;
}

interface RunParts {
  options: RunOptions;
  workspace: WorkspaceService;
  task: TaskRef;
  consent: Consent;
  /** The user's own checkout, where verified work ends up. */
  checkout: WorkingCopy;
  branch: Branch;
  planFile?: string;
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
  /** The code that a killed run's agent left in the checkout. Only the first claim can go on with it. */
  leftByKilledRun?: string;
  /** Steps in a row that were blocked without a change to any file. */
  idleSteps: number;
  /** The code on which this run last saw each check pass. */
  passes: Map<string, string | undefined>;
  /** One transaction, on behalf of a job or else of the user. Those that are given the same `snapshots` take only one. */
  within<T>(
    worker: string | undefined,
    work: (context: Context) => Promise<T>,
    snapshots?: Context["snapshots"],
  ): Promise<T>;
}

export function newRun(parts: RunParts): Run {
  const controller = new AbortController();
  const run: Run = {
    ...parts,
    signal: controller.signal,
    idleSteps: 0,
    passes: new Map(),
    abort: () => controller.abort(),
    stop(reason, detail) {
      if (!run.stopped || reason === "interrupted") run.stopped = { reason, detail };
      if (!PATIENT.includes(reason)) controller.abort();
    },
    within: (agent, work, snapshots = new Map()) =>
      parts.workspace.within({ agent }, (context) => work({ ...context, snapshots, snapshotMs: PERSONS_SNAPSHOT_MS })),
  };
  return run;
}
