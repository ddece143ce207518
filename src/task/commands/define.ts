import { Argument, type Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import { HOSTS, namesOf } from "../../hosts/registry.js";
import type { CloseFlags } from "./close.js";
import { showStatus } from "./status.js";

export function defineTaskCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("status")
    .description(help.status)
    .option("--all", help.statusAll)
    .action(async ({ all }: { all?: boolean }) =>
      all
        ? (await import("../../projects/commands/status-all.js")).showAllProjects(invocation)
        : showStatus(invocation),
    );
  program
    .command("statusline")
    .description(help.statusLine)
    .addArgument(
      new Argument("[host]", help.statusLineHost).choices(
        namesOf(HOSTS.filter(({ capabilities }) => capabilities.statusLine)),
      ),
    )
    .action(async (host?: string) => (await import("./status-line.js")).showStatusLine(invocation, host));
  program
    .command("close")
    .description(help.close)
    .argument("[slugs...]", help.closeSlugs)
    .option("--idle <days>", help.closeIdle)
    .option("--all", help.closeAll)
    .option("--dry-run", help.dryRun)
    .option("--yes", help.yes)
    .action(async (slugs: string[], flags: CloseFlags) =>
      (await import("./close.js")).closeTasks(invocation, slugs, flags),
    );
}
