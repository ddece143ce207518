import type { Command } from "commander";
import { type Invocation, report } from "../../cli/invocation.js";
import { readStdin } from "../../cli/stdio.js";
import { isRecord } from "../../schema/fields.js";
import { parseLiteral } from "../../schema/lenient-json.js";
import { withTaskNamed } from "../rules/task-name.js";

export function defineToolCommands(program: Command, invocation: Invocation): void {
  const { help } = invocation.say;
  program
    .command("call")
    .description(help.call)
    .argument("<tool>", "task_list, task_note, task_archive")
    .argument("[json]", help.arguments)
    .action((tool: string, json?: string) => callTool(invocation, tool, json));
}

async function callTool(invocation: Invocation, tool: string, json?: string): Promise<void> {
  const { workspace, flags, caller } = invocation;
  const source = json !== undefined && json !== "-" ? json : process.stdin.isTTY && !json ? "" : await readStdin();
  const given = parseLiteral(source.trim() || "{}", "arguments");
  const args = isRecord(given) ? withTaskNamed(given, flags.task) : given;
  report(invocation, await workspace.call(tool, args, caller), String);
}
