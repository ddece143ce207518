import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { START, STEPS } from "./corpus.js";
import { CLI, connect, execute, taskkeel, time } from "./measure.js";
import { processRow, timeRow, tokenRow } from "./table.js";

const CALLS = {
  read: { tool_name: "Read", tool_input: { file_path: "src/worker.ts" } },
  shell: { tool_name: "Bash", tool_input: { command: "git diff --stat | tail -n 5" } },
};
const FILLER = `${JSON.stringify({ type: "user", text: "A tool's result. ".repeat(120) })}\n`;

/** Claude Code's hooks for a session with a task, where every call follows a new response whose tokens are counted. */
export async function hooks(root: string): Promise<void> {
  const server = await connect(taskkeel(root, "mcp", "--session", "s"));
  await server.call("task_list", {
    ...START,
    todos: STEPS.map((content, n) => ({ content, check: "npm test", status: n ? "pending" : "in_progress" })),
  });
  await server.call("task_note", { file: "research", text: "A finding. ".repeat(200) });

  const transcript = join(root, "transcript.jsonl");
  let calls = 0;
  const payload = (hook_event_name: string, details: object): Record<string, unknown> => {
    if (hook_event_name === "PostToolUse") {
      const message = {
        id: `msg_${++calls}`,
        usage: { input_tokens: 100, cache_read_input_tokens: 9000, output_tokens: 50 },
      };
      appendFileSync(transcript, `${FILLER}${JSON.stringify({ type: "assistant", message })}\n`);
    }
    return { hook_event_name, session_id: "s", transcript_path: transcript, tool_use_id: `call_${calls}`, ...details };
  };
  const around = async (call: object): Promise<string> =>
    (await server.call("hook", { host: "claude", ...payload("PreToolUse", call) })) +
    (await server.call("hook", { host: "claude", ...payload("PostToolUse", call) }));

  tokenRow("Added to an uneventful tool call", (await around(CALLS.read)) + (await around(CALLS.shell)), 0);
  await time(1000, () => around(CALLS.shell)); // A server runs all day, and V8 takes a while to optimise it.
  timeRow("Hooks before and after a read, over MCP", await time(300, () => around(CALLS.read)), 0.15);
  timeRow("The same for a shell command", await time(300, () => around(CALLS.shell)), 0.15);
  for (const megabytes of [5, 50]) {
    writeFileSync(transcript, FILLER.repeat(Math.ceil((megabytes * 1e6) / FILLER.length)));
    timeRow(`The same with a ${megabytes} MB transcript`, await time(300, () => around(CALLS.shell)), 0.15);
  }
  await server.client.close();

  const spawned = (event: string, details: object) => (): string =>
    execute(
      { command: process.execPath, args: [CLI, "hook", "claude"], env: { TASKKEEL_ROOT: root } },
      JSON.stringify(payload(event, details)),
    );
  await processRow("`hook` as a process: session start", spawned("SessionStart", { source: "resume" }), 1.6);
  await processRow("`hook` as a process: before a call", spawned("PreToolUse", CALLS.shell), 1.6);
  await processRow("`hook` as a process: after a call, storing its tokens", spawned("PostToolUse", CALLS.shell), 1.6);
}
