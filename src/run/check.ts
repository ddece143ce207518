import { resolve } from "node:path";
import { withoutColours } from "../process/program-output.js";
import { runCheck } from "../proof/verify.js";
import { maskSecrets } from "../secrets/mask.js";
import { shapeOf } from "../shell/check-shape.js";
import type { StoredTodo } from "../task/rules/todo.js";
import type { Consent } from "./rules/consent.js";
import type { Run } from "./run.js";
import type { WorkingCopy } from "./working-copy.js";

export interface Check {
  check: string;
  /** Below the place where checks start, if an agent once ran it there. */
  folder?: string;
}

export interface Failure {
  reason: string;
  /** It is masked. */
  output: string;
}

/** What proves a step, which has to be one whose check was agreed to. A check that hides its own failure proves nothing. */
export function checkOf(step: StoredTodo, { fallback }: Consent): Check | undefined {
  const check = step.check ?? fallback;
  return check && !shapeOf(check).hidesFailure
    ? { check, folder: step.evidence?.folder ?? step.last_run?.folder }
    : undefined;
}

/** There is no failure if it passes. */
export async function failureOf(
  run: Run,
  { check, folder = "." }: Check,
  { home }: WorkingCopy,
): Promise<Failure | undefined> {
  const { signal, watchdog, say, options } = run;
  const result = await runCheck(
    { command: check, cwd: resolve(home, folder), steps: [] },
    { timeoutMs: options.checkTimeoutMs, signal, watchdog },
  );
  if (result?.code === 0) return undefined;
  return {
    reason: result?.timedOut
      ? say.failure.checkTimedOut(say.duration(options.checkTimeoutMs))
      : say.failure.checkFailed,
    output: await readable(result?.output ?? ""),
  };
}

export function readable(output: string): Promise<string> {
  return maskSecrets(withoutColours(output).trimEnd());
}
