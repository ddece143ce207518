import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import { EXIT } from "../events.js";
import { RUN_HELP } from "./help.js";
import type { RunFlags } from "./options.js";

export function defineRunCommand(program: Command, invocation: Invocation, argv: readonly string[]): void {
  const help = RUN_HELP[invocation.language];
  const args = argv.includes("--") ? argv.slice(argv.indexOf("--") + 1) : [];
  program
    .command("run")
    .description(help.run)
    .usage("[options] [plan file] [-- agent arguments]")
    .argument("[plan file...]", help.plan)
    .option("--agent <name|command>", help.agent)
    .option("--check <command>", help.check)
    .option("--attempts <n>", help.attempts, "3")
    .option("--commit", help.commit)
    .option("--jobs <n>", help.jobs, "1")
    .option("--setup <command>", help.setup)
    .option("--step-timeout <time>", help.stepTimeout, "1h")
    .option("--check-timeout <time>", help.checkTimeout, "30m")
    .option("--max-time <time>", help.maxTime, "12h")
    .option("--max-cost <dollars>", help.maxCost, "100")
    .option("--dry-run", help.dryRun)
    .option("--yes", invocation.say.help.yes)
    // A flag that is mistyped must not look like a run that left steps over.
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT.couldNotRun))
    .action(async (words: string[], flags: RunFlags) =>
      (await import("./run.js")).run(invocation, words.slice(0, words.length - args.length), args, flags),
    );
}
