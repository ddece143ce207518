import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";

export function defineTrailCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  const trail = program
    .command("trail")
    .description(help.trail)
    .helpCommand(false)
    .action(async () => (await import("./trail.js")).showTrail(invocation));
  trail
    .command("import")
    .description(help.trailImport)
    .argument("[transcripts...]")
    .option("--yes", help.yes)
    .action(async (files: string[], { yes }: { yes?: boolean }) =>
      (await import("./import.js")).importTrails(invocation, files, yes),
    );
  trail
    .command("clear")
    .description(help.trailClear)
    .option("--yes", help.yes)
    .action(async ({ yes }: { yes?: boolean }) => (await import("./trail.js")).clearTrail(invocation, yes));
}
