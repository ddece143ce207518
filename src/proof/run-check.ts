import { withoutColours } from "../process/program-output.js";
import { type CommandOptions, runCommand } from "../process/run-command.js";
import { shapeOf } from "../shell/check-shape.js";

// The one place where Taskkeel runs a check. Only a command that a person has confirmed leads here.

export interface CheckOutput {
  passed: boolean;
  output: string;
  timedOut?: boolean;
}

/** A check that hides its own failure can prove nothing, and is not run. */
export async function runCheck(command: string, options: CommandOptions): Promise<CheckOutput> {
  const { hidesFailure, needsPipefail } = shapeOf(command);
  if (hidesFailure) return { passed: false, output: "" };
  const bash = ["bash", ...(needsPipefail ? ["-o", "pipefail"] : []), "-c", "--", command];
  const { code, output, timedOut } = await runCommand(bash, options);
  return { passed: code === 0, output: withoutColours(output).trimEnd(), timedOut };
}
