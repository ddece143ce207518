import { gitEnvironment } from "../git/git.js";
import type { CommandOptions } from "../process/run-command.js";
import { RUN_VARIABLE } from "./rules/runner-name.js";
import type { Run } from "./run.js";
import type { StepCopy } from "./step-copy.js";

/** One of the workers of a run. It does one step at a time. */
export interface Job {
  run: Run;
  /** The name under which it claims steps. */
  worker: string;
  /** There is none outside git, where it works in the user's folder. */
  copy?: StepCopy;
}

/** Where and how a job runs a command. */
export function commandOptions({ run, copy }: Job): CommandOptions {
  const { signal, watchdog, options } = run;
  const cwd = copy?.home ?? run.home;
  return { cwd, env: gitEnvironment({ ...copy?.env, PWD: cwd }), timeoutMs: options.checkTimeoutMs, signal, watchdog };
}

/** The agent's own hooks and tools must reach the workspace that the run uses. */
export function agentEnvironment(job: Job): NodeJS.ProcessEnv {
  const { root, scope } = job.run.workspace;
  return {
    ...commandOptions(job).env,
    ...(job.copy && job.run.trust),
    [RUN_VARIABLE]: job.worker,
    ...((!root.project || job.copy) && { TASKKEEL_ROOT: root.path }),
    ...(scope && { TASKKEEL_SCOPE: scope }),
  };
}
