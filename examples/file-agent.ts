// An agent that works on the files in the current folder: node file-agent.js "Write a README for this project"
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve, sep } from "node:path";
import { tool } from "ai";
import { openWorkspace } from "taskkeel";
import { createLLM, ReActAgent, ToolRegistry } from "taskkeel/agent";
import { z } from "zod";

/** Keeps the model's mistakes inside this folder. It does not look for links, so it is no sandbox. */
function here(path: string): string {
  if (!(resolve(path) + sep).startsWith(process.cwd() + sep)) throw new Error(`${path} is outside the project.`);
  return resolve(path);
}

const path = z.string();
const listFiles = tool({ inputSchema: z.object({ path }), execute: (input) => readdir(here(input.path)) });
const read = tool({ inputSchema: z.object({ path }), execute: (input) => readFile(here(input.path), "utf8") });
const write = tool({
  inputSchema: z.object({ path, text: z.string() }),
  async execute(input) {
    await mkdir(dirname(here(input.path)), { recursive: true });
    await writeFile(here(input.path), input.text);
    return "Written.";
  },
});

try {
  const goal = process.argv.slice(2).join(" ");
  if (!goal) throw new Error("Give the agent a goal on the command line.");
  const toolRegistry = new ToolRegistry()
    .register("list_files", listFiles)
    .register("read_file", read)
    .register("write_file", write);
  const agent = new ReActAgent({ name: "file-agent", llm: createLLM(), toolRegistry, workspace: openWorkspace() });

  for await (const progress of agent.stream(goal)) {
    if (progress.type === "text") process.stdout.write(progress.text);
    if (progress.type === "tool_call") console.log(`\n→ ${progress.name}`);
    if (progress.type === "tool_error") console.log(`  ${progress.message}`);
  }
  console.log();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
