import { generateText } from "ai";
import { expect, it, onTestFinished, vi } from "vitest";
import { createLLM } from "./llm.js";

function withEnv(model: string, key: string, url: string) {
  for (const [name, value] of Object.entries({
    LLM_MODEL_ID: model,
    LLM_API_KEY: key,
    LLM_BASE_URL: url,
    LLM_PROVIDER: "",
  }))
    vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs().unstubAllGlobals());
}

it.each([
  ["gpt-x", "k", "", "https://api.openai.com/v1/chat/completions"],
  ["claude-x", "k", "", "https://api.anthropic.com/v1/messages"],
  ["qwen", "", "http://localhost:11434", "http://localhost:11434/v1/chat/completions"],
  ["claude-x", "k", "https://gateway.example/api/v4/", "https://gateway.example/api/v4/chat/completions"],
  ["m", "k", "https://gateway.example/v1/chat/completions?v=1", "https://gateway.example/v1/chat/completions?v=1"],
  ["other", "k", "https://gateway.example/anthropic", "https://gateway.example/anthropic/v1/messages"],
])("sends %s with key %j and address %j to %s", async (model, key, address, expected) => {
  withEnv(model, key, address);
  // Nothing leaves the process: only the address is of interest here.
  const fetch = vi.fn(async (_url: unknown) => new Response("{}", { status: 400 }));
  vi.stubGlobal("fetch", fetch);
  await generateText({ model: createLLM(), prompt: "Hello" }).catch(() => undefined);
  expect(fetch.mock.calls.map(([url]) => String(url))).toEqual([expected]);
});

it.each([
  ["", "k", "", "Set LLM_MODEL_ID"],
  ["gpt-x", " ", "", "Set LLM_API_KEY"],
  ["qwen", "", "localhost:11434", "LLM_BASE_URL must be an address"],
])("with %j, %j and %j says: %s", (model, key, address, words) => {
  withEnv(model, key, address);
  expect(() => createLLM()).toThrow(words);
});
