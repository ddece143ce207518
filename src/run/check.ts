import { resolve } from "node:path";
import { withoutColours } from "../process/program-output.js";
import { runCheck } from "../proof/verify.js";
import { maskSecrets } from "../secrets/mask.js";
import { commandOptions, type Job } from "./job.js";
import type { RunMessages } from "./messages/index.js";
import type { Check, CheckRun } from "./rules/verdict.js";
import type { Run } from "./run.js";

export interface Failure {
  /** It is worded later, since the dashboard may be in another language than the run. */
  reason(say: RunMessages): string;
  /** It is masked. */
  output: string;
  /** The agent has given up, and another attempt would not help. */
  isFinal?: boolean;
  /** The work passed, and no longer fits the code. That costs no attempt. */
  isConflict?: boolean;
}

/** Runs a check on `tree` in a copy, or outside git on the files as they are. What it writes is no part of a step. */
export async function runCheckOn(job: Job, check: Check, tree?: string): Promise<CheckRun> {
  const options = commandOptions(job);
  if (tree) await job.copy?.restore(tree);
  const command = job.copy?.relocate(check.check) ?? check.check;
  const result = await runCheck(command, { ...options, cwd: resolve(options.cwd, check.folder ?? ".") });
  const ran = {
    passed: result?.code === 0,
    output: await readable(result?.output ?? ""),
    timedOut: !!result?.timedOut,
  };
  if (tree) job.run.checkRuns.set(keyOf(check, tree), ran);
  return ran;
}

export function knownResult({ checkRuns }: Run, check: Check, tree: string): CheckRun | undefined {
  return checkRuns.get(keyOf(check, tree));
}

function keyOf({ check, folder = "." }: Check, tree: string): string {
  return [tree, folder, check].join("\0");
}

export function failureOf({ options }: Run, { output, timedOut }: CheckRun): Failure {
  const reason = (say: RunMessages): string =>
    timedOut ? say.failure.checkTimedOut(say.duration(options.checkTimeoutMs)) : say.failure.checkFailed;
  return { reason, output };
}

export function readable(output: string): Promise<string> {
  return maskSecrets(withoutColours(output).trimEnd());
}
