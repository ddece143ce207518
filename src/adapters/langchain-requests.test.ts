import { ChatAnthropic } from "@langchain/anthropic";
import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { ChatMistralAI } from "@langchain/mistralai";
import { ChatOpenAI } from "@langchain/openai";
import { type BaseMessage, createAgent, createMiddleware, providerStrategy, tool, toolStrategy } from "langchain";
import { expect, it } from "vitest";
import { z } from "zod";
import { memoryWorkspace } from "../../test/support/memory-workspace.js";
import { type ProviderName, scriptedProvider } from "../../test/support/providers.js";
import { call } from "../../test/support/scripted-model.js";
import type { Tools } from "./adapter.contract.js";
import { taskkeelMiddleware } from "./langchain.js";
import { requestsContract } from "./requests.contract.js";

const settings = { model: "scripted", apiKey: "dummy", maxRetries: 0 };
const MODELS = {
  anthropic: (url: string) => new ChatAnthropic({ ...settings, anthropicApiUrl: url }),
  mistral: (url: string) => new ChatMistralAI({ ...settings, serverURL: url }),
  openai: (url: string) => new ChatOpenAI({ ...settings, configuration: { baseURL: `${url}/v1` } }),
  responses: (url: string) =>
    new ChatOpenAI({ ...settings, useResponsesApi: true, configuration: { baseURL: `${url}/v1` } }),
  google: (url: string) => new ChatGoogleGenerativeAI({ ...settings, baseUrl: url }),
};
const PROVIDERS = Object.keys(MODELS) as ProviderName[];
const GO = { messages: [{ role: "user", content: "Go." }] };

const toolsOf = (own: Tools) =>
  Object.entries(own).map(([name, run]) => tool(run, { name, description: name, schema: z.object({}) }));

requestsContract(PROVIDERS, (provider, url, open, own) => {
  let history: BaseMessage[] = [];
  return async (content) => {
    const middleware = [taskkeelMiddleware({ workspace: open() })];
    const agent = createAgent({
      model: MODELS[provider](url),
      systemPrompt: "You are a pilot.",
      tools: toolsOf(own),
      middleware,
    });
    history = (await agent.invoke({ messages: [...history, { role: "user", content }] }, { recursionLimit: 99 }))
      .messages;
    expect(JSON.stringify(history)).not.toContain("[Taskkeel");
  };
});

async function setUp(provider: ProviderName) {
  const [scripted, memory] = [await scriptedProvider(provider), memoryWorkspace()];
  await memory.setMode("plan");
  const keel = taskkeelMiddleware({ workspace: memory.workspace });
  return { ...scripted, ...memory, keel, model: MODELS[provider](scripted.url) };
}

it.each(PROVIDERS)("counts the tokens of %s under the model's name", async (provider) => {
  const { model, keel, script, tokens } = await setUp(provider);
  script.push({ text: "Done.", inputTokens: 700 });
  await createAgent({ model, middleware: [keel] }).invoke(GO);
  expect(await tokens()).toMatchObject([{ input: 700, output: 10, model: "scripted" }]);
});

const Route = z.object({ port: z.string() }).meta({ title: "Route" });

it.each([
  ["a tool", toolStrategy(Route), call("Route", { port: "Oban" }, 700)],
  ["the provider", providerStrategy(Route), { text: '{"port": "Oban"}', inputTokens: 700 }],
])("counts a response that is structured by %s", async (_how, responseFormat, turn) => {
  const { model, keel, script, tokens } = await setUp("anthropic");
  script.push(turn);
  const { structuredResponse } = await createAgent({ model, middleware: [keel], responseFormat }).invoke(GO);
  expect([structuredResponse, await tokens()]).toMatchObject([
    { port: "Oban" },
    [{ input: 700, output: 10, model: "scripted" }],
  ]);
});

it("keeps a tool that toolChoice names in Plan mode, and refuses its call", async () => {
  const { model, keel, script, requests, breaks } = await setUp("openai");
  const toolChoice = { type: "function", function: { name: "write_file" } } as const;
  const forcing = createMiddleware({
    name: "Force",
    wrapModelCall: (request, next) => next({ ...request, toolChoice }),
  });
  script.push(call("write_file", {}));
  await createAgent({ model, tools: toolsOf({ write_file: () => "written" }), middleware: [forcing, keel] }).invoke(GO);
  expect([requests[1]?.latest, breaks()]).toEqual([expect.stringMatching(/Plan mode.*write_file/), []]);
});
