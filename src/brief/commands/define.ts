import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import { showBrief } from "./brief.js";

export function defineBriefCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("brief")
    .description(help.brief)
    .action(() => showBrief(invocation));
}
