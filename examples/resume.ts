// Run it, cut the connection or press Ctrl-C, and run it again: a new agent goes on at the same step.
import { TodoWriteTool } from "taskkeel";
import { createLLM, ReActAgent, ToolRegistry } from "taskkeel/agent";

const todoWrite = new TodoWriteTool({ language: "en" });
const step = (await todoWrite.loadTodos()).getInProgress();
if (step) console.log(`Resuming at: ${step.content}`);

try {
  const agent = new ReActAgent({
    name: "planner",
    llm: createLLM(),
    toolRegistry: new ToolRegistry().register(todoWrite),
  });
  console.log(await agent.run("Work out, step by step, how to move a blog to a new host."));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
