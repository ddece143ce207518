import { resolve } from "node:path";
import { addWorktree } from "../git/copy.js";
import { gitEnvironment } from "../git/git.js";
import { withoutColours } from "../process/program-output.js";
import { type CommandOptions, runCommand } from "../process/run-command.js";
import { type CheckOutput, runCheck } from "../proof/run-check.js";
import { maskSecrets } from "../secrets/mask.js";
import type { Check } from "./rules/consent.js";
import type { Run } from "./run.js";
import { StepCopy } from "./step-copy.js";

/** One of the workers of a run. It does one step at a time. */
export interface Job {
  run: Run;
  /** The name under which it claims steps. */
  worker: string;
  /** There is none outside git, where it works in the user's folder. */
  copy?: StepCopy;
}

/** Gives the job a copy of what the user's checkout has now. */
export async function enterCopy(job: Job): Promise<void> {
  const { checkout, checkoutQueue, home, options, signal, say, lock } = job.run;
  if (!checkout) return;
  const isNew = !job.copy;
  await checkoutQueue.run(async () => {
    const tree = await checkout.snapshot();
    job.copy ??= new StepCopy(checkout, await addWorktree(checkout.repository, "run"), home);
    lock.noteCopy(job.copy.top, null);
    await job.copy.moveTo(tree);
  });
  if (!isNew || !options.setup) return;
  const { code, output } = await runCommand(["bash", "-c", "--", options.setup], commandOptions(job));
  if (code !== 0 && !signal.aborted) throw new Error(say.refusal.setupFailed(await readable(output.slice(-2000))));
}

/** Where and how a job runs a command. */
export function commandOptions({ run, copy }: Job): CommandOptions {
  const { signal, watchdog, options } = run;
  const cwd = copy?.home ?? run.home;
  const env = gitEnvironment({ ...copy?.environment.env, PWD: cwd });
  return { cwd, env, timeoutMs: options.checkTimeoutMs, signal, watchdog };
}

/** Runs a check on `tree` in a copy, or outside git on the files as they are. What it writes is no part of a step. */
export async function runCheckOn(job: Job, check: Check, tree?: string): Promise<CheckOutput> {
  if (tree) await job.copy?.restore(tree);
  const options = commandOptions(job);
  const command = job.copy?.environment.relocate(check.check) ?? check.check;
  const result = await runCheck(command, { ...options, cwd: resolve(options.cwd, check.folder ?? ".") });
  const masked = { ...result, output: await maskSecrets(result.output) };
  if (tree) job.run.checkRuns.set(keyOf(check, tree), masked);
  return masked;
}

export function knownResult({ checkRuns }: Run, check: Check, tree: string): CheckOutput | undefined {
  return checkRuns.get(keyOf(check, tree));
}

function keyOf({ check, folder = "." }: Check, tree: string): string {
  return [tree, folder, check].join("\0");
}

export function readable(output: string): Promise<string> {
  return maskSecrets(withoutColours(output).trimEnd());
}
