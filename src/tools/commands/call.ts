import { type Invocation, report } from "../../cli/invocation.js";
import { readStdin } from "../../cli/stdio.js";
import { isRecord } from "../../schema/fields.js";
import { parseLiteral } from "../../schema/lenient-json.js";
import { withTaskNamed } from "../rules/task-name.js";

export async function callTool(invocation: Invocation, tool: string, json?: string): Promise<void> {
  const { workspace, flags, caller } = invocation;
  const source = json !== undefined && json !== "-" ? json : process.stdin.isTTY && !json ? "" : await readStdin();
  const given = parseLiteral(source.trim() || "{}", "arguments");
  const args = isRecord(given) ? withTaskNamed(given, flags.task) : given;
  report(invocation, await workspace.call(tool, args, caller), String);
}
