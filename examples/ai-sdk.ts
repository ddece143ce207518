// Your own AI SDK loop, with a workspace. Any provider's model works in createLLM's place.
import { generateText, stepCountIs, tool } from "ai";
import { openWorkspace } from "taskkeel";
import { createLLM } from "taskkeel/agent";
import { withTaskkeel } from "taskkeel/ai-sdk";
import { z } from "zod";

const tools = {
  get_tide: tool({
    inputSchema: z.object({ port: z.string() }),
    execute: ({ port }) => `Low tide at ${port} is at six.`,
  }),
};

const { text } = await generateText({
  ...withTaskkeel({ workspace: openWorkspace(), model: createLLM(), tools }),
  stopWhen: stepCountIs(30),
  prompt: "Plan a day's sailing from Oban.",
});
console.log(text);
