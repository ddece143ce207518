import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import { showOrSwitchMode } from "./mode.js";

export function defineModeCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("mode")
    .description(help.mode)
    .argument("[plan|build]", help.modeName)
    .action((mode?: string) => showOrSwitchMode(invocation, mode));
}
