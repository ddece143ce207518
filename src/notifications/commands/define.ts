import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";

export function defineNotificationCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("notify")
    .description(help.notify)
    .action(async () => (await import("./notify.js")).notify(invocation));
}
