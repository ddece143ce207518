import { CLI, connect, execute, taskkeel, time } from "./measure.js";
import { callRow, processRow } from "./table.js";

const PASTE = "2026-03-14 12:00:00 worker 7 retried job 4f2a after a timeout\n".repeat(84_000);

/** Claude Code's hooks for a session with no task, where every event adds to the trail. */
export async function trail(root: string): Promise<void> {
  const server = await connect(taskkeel(root, "mcp"));
  let calls = 0;
  const hook = (session_id: string, hook_event_name: string, details: object): Promise<string> =>
    server.call("hook", { host: "claude", session_id, hook_event_name, ...details });
  const edit = (session: string): Promise<string> =>
    hook(session, "PostToolUse", { tool_name: "Edit", tool_input: { file_path: `src/file-${calls++}.ts` } });

  await time(5000, () => edit("long"));
  await time(50, () => edit("short"));
  await callRow("Recording an edit after 50 others, over MCP", () => edit("short"));
  await callRow("The same after 5,000", () => edit("long"));
  const paste = (): Promise<string> => hook("paste", "UserPromptSubmit", { prompt: calls++ + PASTE });
  await callRow("Recording a pasted 5 MB log", paste);
  await server.client.close();

  const launch = { command: process.execPath, args: [CLI, "hook", "claude"], env: { TASKKEEL_ROOT: root } };
  const payload = JSON.stringify({ session_id: "long", hook_event_name: "SessionStart", source: "compact" });
  await processRow("`hook` as a process: the brief from 5,000 entries", () => execute(launch, payload));
}
