import { savedWorkspace } from "./install/saved-workspace.js";
import { invoke } from "./invocation.js";

// Hosts start these two and wait for them, so in their usual form they do without the flag parser.

export async function runMcpServer(): Promise<void> {
  const { workspace, caller } = await invoke({});
  (await import("../mcp/stdio.js")).serveMcpOverStdio(workspace, caller);
}

export async function runStatusLine(host: string): Promise<void> {
  const invocation = await invoke({}, await savedWorkspace(process.cwd()));
  await (await import("../task/commands/status-line.js")).showStatusLine(invocation, host);
}
