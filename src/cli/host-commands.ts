import { showStatus } from "../task/commands/status.js";
import { showStatusLine } from "../task/commands/status-line.js";
import { savedWorkspace } from "./install/saved-workspace.js";
import { invoke, report } from "./invocation.js";

// Hosts and people wait for these, so in their usual form they do without the flag parser.

export async function runMcpServer(): Promise<void> {
  const { workspace, caller } = await invoke({});
  (await import("../mcp/stdio.js")).serveMcpOverStdio(workspace, caller);
}

export async function runStatus(): Promise<void> {
  const invocation = await invoke({}, await savedWorkspace(process.cwd()));
  await showStatus(invocation).catch((error) => report(invocation, invocation.workspace.failure(error)));
}

export async function runStatusLine(host: string): Promise<void> {
  const invocation = await invoke({}, await savedWorkspace(process.cwd()));
  await showStatusLine(invocation, host);
}
