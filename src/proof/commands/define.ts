import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import type { RewindFlags } from "./rewind.js";
import type { VerifyFlags } from "./verify.js";

export function defineProofCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("verify")
    .description(help.verify)
    .argument("[step]", help.oneStep)
    .option("--timeout <seconds>", help.checkTimeout, "1800")
    .option("--dry-run", help.verifyDryRun)
    .option("--yes", help.yes)
    .action(async (step: string | undefined, flags: VerifyFlags) =>
      (await import("./verify.js")).verify(invocation, step, flags),
    );
  program
    .command("diff")
    .description(help.diff)
    .argument("[step]", help.oneStep)
    .option("--stat", help.stat)
    .action(async (step: string | undefined, flags: { stat?: boolean }) =>
      (await import("./diff.js")).showDiff(invocation, step, flags),
    );
  program
    .command("rewind")
    .description(help.rewind)
    .argument("<step|checkpoint>", help.rewindTarget)
    .option("--dry-run", help.dryRun)
    .option("--yes", help.yes)
    .option("--force", help.rewindForce)
    .action(async (name: string, flags: RewindFlags) => (await import("./rewind.js")).rewind(invocation, name, flags));
}
