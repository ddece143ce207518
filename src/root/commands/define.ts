import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";

export function defineRootCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("migrate")
    .description(help.migrate)
    .action(async () => (await import("./migrate.js")).migrate(invocation));
}
