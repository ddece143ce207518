// A LangChain agent with a workspace, whose task outlives summarisation. It needs ANTHROPIC_API_KEY.
import { ChatAnthropic } from "@langchain/anthropic";
import { createAgent, summarizationMiddleware, tool } from "langchain";
import { openWorkspace } from "taskkeel";
import { taskkeelMiddleware } from "taskkeel/langchain";
import { z } from "zod";

const model = new ChatAnthropic({ model: process.env.LLM_MODEL_ID });
const getTide = tool(({ port }) => `Low tide at ${port} is at six.`, {
  name: "get_tide",
  schema: z.object({ port: z.string() }),
});

const agent = createAgent({
  model,
  tools: [getTide],
  middleware: [
    taskkeelMiddleware({ workspace: openWorkspace(), contextWindow: 100_000 }),
    summarizationMiddleware({ model, trigger: { tokens: 100_000 } }),
  ],
});

const { messages } = await agent.invoke(
  { messages: [{ role: "user", content: "Plan a day's sailing from Oban." }] },
  { recursionLimit: 100 },
);
console.log(messages.at(-1)?.text);
