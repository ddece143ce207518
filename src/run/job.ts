import type { Queue } from "../store/queue.js";
import type { Context } from "../workspace/context.js";
import { RUN_VARIABLE } from "./rules/runner-name.js";
import type { Run } from "./run.js";
import type { WorkingCopy } from "./working-copy.js";

/** One of the workers of a run. It does one step at a time. */
export interface Job {
  run: Run;
  /** The name under which it claims steps. */
  worker: string;
  /** The user's checkout if it is the only job, and otherwise its worktree. */
  copy: WorkingCopy;
  /** Whatever reads or changes the user's checkout waits its turn here. */
  checkoutQueue: Queue;
  /** The code that its last step has just left in the user's checkout, on which its next one begins. */
  leftBehind?: Context["snapshots"];
}

export function hasWorktree({ run, copy }: Job): boolean {
  return copy !== run.checkout;
}

/** The agent's own hooks and tools must reach the workspace that the run uses. */
export function agentEnvironment(job: Job): NodeJS.ProcessEnv {
  const { root, scope } = job.run.workspace;
  return {
    ...process.env,
    PWD: job.copy.home,
    [RUN_VARIABLE]: job.worker,
    ...((!root.project || hasWorktree(job)) && { TASKKEEL_ROOT: root.path }),
    ...(scope && { TASKKEEL_SCOPE: scope }),
  };
}
