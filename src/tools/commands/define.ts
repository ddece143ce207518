import type { Command } from "commander";
import type { Invocation } from "../../cli/invocation.js";
import { callTool } from "./call.js";

export function defineToolCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("call")
    .description(help.call)
    .argument("<tool>", "task_list, task_note, task_archive")
    .argument("[json]", help.arguments)
    .action((tool: string, json?: string) => callTool(invocation, tool, json));
}
