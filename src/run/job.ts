import { gitEnvironment } from "../git/git.js";
import type { Queue } from "../store/queue.js";
import { RUN_VARIABLE } from "./rules/runner-name.js";
import type { Run } from "./run.js";
import type { StepCopy } from "./step-copy.js";
import type { Place } from "./working-copy.js";

/** One of the workers of a run. It does one step at a time. */
export interface Job {
  run: Run;
  /** The name under which it claims steps. */
  worker: string;
  /** There is none outside git, where it works in the user's folder. */
  copy?: StepCopy;
  /** Whatever reads or changes the user's checkout waits its turn here. */
  checkoutQueue: Queue;
}

export function placeOf({ run, copy }: Pick<Job, "run" | "copy">): Place {
  return copy ?? { home: run.home };
}

export function environmentAt({ home, env }: Place): NodeJS.ProcessEnv {
  return gitEnvironment({ ...env, PWD: home });
}

/** The agent's own hooks and tools must reach the workspace that the run uses. */
export function agentEnvironment(job: Job): NodeJS.ProcessEnv {
  const { root, scope } = job.run.workspace;
  return {
    ...environmentAt(placeOf(job)),
    ...(job.copy && job.run.trust),
    [RUN_VARIABLE]: job.worker,
    ...((!root.project || job.copy) && { TASKKEEL_ROOT: root.path }),
    ...(scope && { TASKKEEL_SCOPE: scope }),
  };
}
