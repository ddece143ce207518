import { appendFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { busyProject, type InProject } from "./busy-project.js";
import { START, STEPS, todoList } from "./corpus.js";
import { installedMiB } from "./installed-size.js";
import { CLI, connect, execute, time, untilToolList } from "./measure.js";
import { callRow, heading, line, processRow, tokens } from "./table.js";

const CALLS = {
  read: { tool_name: "Read", tool_input: { file_path: "src/worker.ts" } },
  edit: { tool_name: "Edit", tool_input: { file_path: "src/worker.ts" } },
  shell: { tool_name: "Bash", tool_input: { command: "git diff --stat | tail -n 5" } },
};
const CHUNKS = join(CLI, "../command");
const FILLER = `${JSON.stringify({ type: "user", text: "A tool's result. ".repeat(120) })}\n`;

/** Claude Code's hooks for a session with a task, where every call follows a new response whose tokens are counted. */
export async function hooks(folder: string): Promise<void> {
  const taskkeel = await busyProject(folder);
  const server = await connect(taskkeel("mcp", "--session", "s"));
  await server.call("task_list", {
    ...START,
    todos: STEPS.map((content, n) => ({ content, check: "npm test", status: n ? "pending" : "in_progress" })),
  });
  await server.call("task_note", { file: "research", text: "A finding. ".repeat(200) });

  const transcript = join(folder, "transcript.jsonl");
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

  await server.call("hook", { host: "claude", ...payload("UserPromptSubmit", { prompt: START.title }) });
  const added = (await around(CALLS.read)) + (await around(CALLS.shell));
  await time(1000, () => around(CALLS.shell)); // A server runs all day, and V8 takes a while to optimise it.
  const spawned = (event: string, details: object) => (): string =>
    execute(taskkeel("hook", "claude"), JSON.stringify(payload(event, details)));
  // The first hook process saves the bytecode for all the others, and a host's first is that of a session's start.
  for (const name of readdirSync(CHUNKS)) if (/\.hook-.*\.bytecode$/.test(name)) rmSync(join(CHUNKS, name));
  spawned("SessionStart", { session_id: "first", source: "startup" })();

  heading("In a git project with 10,000 archived tasks", "Taskkeel");
  await advanceRow(taskkeel);
  await callRow("Hooks around a tool call, over MCP", () => around(CALLS.shell));
  await processRow("A hook process before a call", spawned("PreToolUse", CALLS.shell));
  await processRow("`status`", () => execute(taskkeel("status")));
  const size = installedMiB(join(folder, "installed"));
  line("Installed size", `${size.toFixed(1)} MiB`);
  line("Added to an uneventful tool call", `${tokens(added)} tokens`);
  await callRow("Hooks around a read, over MCP", () => around(CALLS.read));
  await callRow("Around an edit", () => around(CALLS.edit));
  writeFileSync(transcript, FILLER.repeat(Math.ceil(50e6 / FILLER.length)));
  await callRow("Around a shell command, with a 50 MB transcript", () => around(CALLS.shell));
  await callRow("Floor: two empty MCP round trips", async () => [
    await server.client.ping(),
    await server.client.ping(),
  ]);
  await callRow("`update`, on disk when it returns", () =>
    server.call("task_list", { action: "update", title: `${START.title} ${++calls}` }),
  );
  await server.client.close();
  await processRow("A hook process after a call, which it stores", spawned("PostToolUse", CALLS.shell));
  await processRow("A hook process that gives the brief", spawned("SessionStart", { source: "compact" }));
  await processRow("Floor: a hook process for an event that it ignores", spawned("Unknown", {}));
  await processRow("The status line", () => execute(taskkeel("statusline", "claude"), '{"session_id":"s"}'));
  await processRow("MCP start to `tools/list`", () => untilToolList(taskkeel("mcp")));
}

/** Every step changes a file, so that each snapshot has something to save. The last step, which archives, is not timed. */
async function advanceRow(taskkeel: InProject): Promise<void> {
  const program = taskkeel("mcp", "--session", "advancing");
  const server = await connect(program);
  const startTask = (): Promise<string> => server.call("task_list", { ...START, parallel: true, todos: todoList(10) });
  let id = 1;
  const prepareNext = async (): Promise<void> => {
    if (++id === STEPS.length) {
      await server.call("task_list", { action: "advance", id });
      await startTask();
      id = 1;
    }
    appendFileSync(join(program.cwd ?? "", "src/0/0.ts"), `// Step ${id}\n`);
  };
  await startTask();
  const advance = async (): Promise<unknown> => {
    await server.call("task_list", { action: "advance", id });
    return prepareNext;
  };
  await callRow("`advance` over MCP, with its snapshot", advance);
  await server.client.close();
}
