import { createOpenAI } from "@ai-sdk/openai";
import { generateText, jsonSchema, type ModelMessage, stepCountIs, streamText, type ToolSet } from "ai";
import { describe, expect, it } from "vitest";
import { memoryWorkspace } from "../../test/support/memory-workspace.js";
import { type ProviderName, scriptedProvider } from "../../test/support/providers.js";
import { call } from "../../test/support/scripted-model.js";
import { SDK_MODELS } from "../../test/support/sdk-models.js";
import { recentActivity } from "../session/log.js";
import { withTaskkeel } from "./ai-sdk.js";
import { requestsContract } from "./requests.contract.js";

const inputSchema = jsonSchema({ type: "object" });
const stopWhen = stepCountIs(50);
const LOOK = call("read_chart", {});
const user = (content: string): ModelMessage => ({ role: "user", content });

/** All of a run's messages are in `responseMessages` in AI SDK 7, and in `response` in 6. */
const messagesOf = (result: { response: { messages: ModelMessage[] }; responseMessages?: ModelMessage[] }) =>
  result.responseMessages ?? result.response.messages;

// As a server would: each turn has a new adapter and workspace, and a history that comes back from a database.
requestsContract(Object.keys(SDK_MODELS) as ProviderName[], (provider, url, open, own) => {
  const tools = Object.fromEntries(Object.entries(own).map(([name, execute]) => [name, { inputSchema, execute }]));
  let saved = "[]";
  return async (prompt) => {
    const messages = [...JSON.parse(saved), user(prompt)];
    const keel = withTaskkeel({ workspace: open(), model: SDK_MODELS[provider](url), tools });
    const result = await generateText({ ...keel, stopWhen, system: "You are a pilot.", messages });
    saved = JSON.stringify([...messages, ...messagesOf(result)]);
    expect(saved).not.toContain("[Taskkeel");
  };
});

async function setUp(provider: ProviderName, own: ToolSet = {}) {
  const [scripted, memory] = [await scriptedProvider(provider), memoryWorkspace()];
  const { workspace } = memory;
  await workspace.call("task_list", { action: "start", todos: ["[-] Rig", "Sail"] }, { session: "default" });
  const tools = { read_chart: { inputSchema, execute: () => "depth" }, ...own };
  const keel = { ...withTaskkeel({ workspace, model: SDK_MODELS[provider](scripted.url), tools }), stopWhen };
  const add = (content: string) => workspace.call("task_list", { action: "edit", todos: [{ content }] });
  const briefs = () => scripted.requests.map(({ text }) => text.match(/\[Taskkeel brief/g)?.length ?? 0);
  return { ...scripted, ...memory, keel, add, briefs };
}

describe("an app's history", () => {
  it("that is a sliding window has one brief in each request, at its end", async () => {
    const { keel, script, requests, breaks, briefs } = await setUp("mistral");
    script.push(LOOK, LOOK, LOOK, LOOK);
    await generateText({
      ...keel,
      prompt: "Go.",
      prepareStep: ({ messages, stepNumber }) => ({
        messages: [user(`Step ${stepNumber}.`), ...messages.slice(1).slice(-2)],
      }),
    });
    expect([briefs(), breaks()]).toEqual([
      [1, 1, 1, 1, 1],
      [1, 2, 3, 4],
    ]);
    for (const { latest } of requests) expect(latest).toContain("Current step: #1 Rig");
  });

  it("keeps its prefix past a side request, a retry, a moved cache mark and a turn that is asked again", async () => {
    const { keel, script, bodies, requests, breaks, add } = await setUp("anthropic");
    const marked = (message: ModelMessage) =>
      ({ ...message, providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } } }) as ModelMessage;
    script.push(LOOK);
    const history = [user("Go."), ...messagesOf(await generateText({ ...keel, messages: [marked(user("Go."))] }))];
    await generateText({ ...keel, prompt: "Give this chat a title." });
    bodies.pop();

    await add("Moor");
    script.push({ fail: { status: 400, message: "Try again" } });
    const next = { ...keel, messages: [...history, marked(user("And then?"))] };
    await expect(generateText(next)).rejects.toThrow("Try again");
    await generateText(next);
    expect([breaks(), bodies[3]]).toEqual([[], bodies[2]]);
    expect(requests.at(-1)?.latest).toContain("Moor");

    bodies.splice(2);
    await generateText({ ...keel, messages: [...history, user("Put another way?")] });
    expect(breaks()).toEqual([]);
    expect(requests.at(-1)?.latest).toMatch(/Put another way.*\[Taskkeel brief.*Moor/s);
  });

  it("gets a new brief for a change that the app made in the model's own session", async () => {
    const { keel, script, requests, workspace, breaks } = await setUp("openai");
    const advance = () => workspace.call("task_list", { action: "advance", id: 1 }, { session: "default" });
    script.push(() => advance().then(() => LOOK), LOOK);
    await generateText({ ...keel, prompt: "Go." });
    expect(requests.map(({ latest }) => /Current step: (#\d)/.exec(latest)?.[1])).toEqual(["#1", "#2", undefined]);
    expect(breaks()).toEqual([]);
  });

  it("that is cut out of sight gets a new brief, once the input tokens have fallen", async () => {
    const { keel, script, briefs } = await setUp("openai");
    script.push(...[5000, 6000, 2000, 3000].map((tokens) => call("read_chart", {}, tokens)));
    await generateText({ ...keel, prompt: "Go." });
    expect(briefs()).toEqual([1, 1, 1, 2, 2]);
  });
});

it.each(["anthropic", "mistral", "google"] as const)("leaves a prefill last for %s", async (provider) => {
  const { keel, requests, breaks } = await setUp(provider);
  await generateText({ ...keel, messages: [user("Go."), { role: "assistant", content: "The route is" }] });
  expect(requests[0]?.text).toMatch(/Go\..*Current step: #1 Rig.*The route is\s*$/s);
  expect(breaks()).toEqual([]);
});

it("leaves as it is the JSON that answers one of the provider's own tools", async () => {
  const apply_patch = createOpenAI({ apiKey: "dummy" }).tools.applyPatch({ execute: () => ({ status: "completed" }) });
  const { keel, script, bodies, breaks, add } = await setUp("responses", { apply_patch });
  const patch = call("apply_patch", { operation: { type: "delete_file", path: "a" } });
  script.push(() => add("Moor").then(() => patch), LOOK);
  await generateText({ ...keel, prompt: "Go." });
  expect(bodies[1].input.slice(-2)).toMatchObject([
    { type: "apply_patch_call_output", status: "completed" },
    { role: "user", content: [{ text: expect.stringContaining("Moor") }] },
  ]);
  expect(breaks()).toEqual([]);
});

describe("a toolChoice that Plan mode rules out", () => {
  const named = { type: "tool", toolName: "write_file" } as const;

  it.each([
    ["anthropic", { toolChoice: named }],
    ["mistral", { toolChoice: named }],
    ["openai", { toolChoice: "required", activeTools: ["write_file"] }],
  ] as const)("gives %s a request that it can meet, and the call is refused", async (provider, choice) => {
    const write = { inputSchema, execute: () => expect.unreachable() };
    const { keel, script, requests, breaks, setMode } = await setUp(provider, {
      write_file: write,
      delete_file: write,
    });
    await setMode("plan");
    script.push(call("write_file", {}));
    const { content } = await generateText({ ...keel, ...choice, stopWhen: stepCountIs(1), prompt: "Go." });
    expect(String(content.find((part) => part.type === "tool-error")?.error)).toContain("Plan mode");
    expect([requests[0]?.tools.filter((name) => name.endsWith("_file")), breaks()]).toEqual([["write_file"], []]);
  });

  it("is an error if the app would run the tool itself", async () => {
    const { keel, requests, setMode } = await setUp("openai", { write_file: { inputSchema } });
    await setMode("plan");
    await expect(generateText({ ...keel, toolChoice: named, prompt: "Go." })).rejects.toThrow(/Plan mode.*write_file/);
    expect(requests).toEqual([]);
  });
});

describe("a tool's results", () => {
  async function* count() {
    yield* [{ exitCode: 1 }, { exitCode: 0 }];
  }
  const YIELDED = ["1 so far", "0 so far", "0"];

  it.each([
    ["a generator", count, YIELDED],
    ["a function that returns a generator", () => count(), YIELDED],
    ["a function that returns a stream", () => ReadableStream.from(count()), YIELDED],
    ["a function that returns a value", () => ({ exitCode: 0 }), ["0"]],
    ["an async function", async () => ({ exitCode: 0 }), ["0"]],
  ])("from %s reach the app as they would alone, and none is made in Plan mode", async (_kind, execute, expected) => {
    const { keel, script, setMode, store } = await setUp("anthropic", { bash: { inputSchema, execute } });
    const outputs = async () => {
      script.push(call("bash", { command: "make" }));
      const seen: string[] = [];
      for await (const part of streamText({ ...keel, prompt: "Go." }).fullStream) {
        if (part.type === "tool-result") seen.push(`${part.output.exitCode}${part.preliminary ? " so far" : ""}`);
        if (part.type === "tool-error") seen.push("refused");
      }
      return seen;
    };
    expect(await outputs()).toEqual(expected);
    await setMode("plan");
    expect(await outputs()).toEqual(["refused"]);
    const activity = await store.transact("", (tx) => recentActivity(tx, 100));
    expect(activity.filter((entry) => entry.tool === "bash")).toMatchObject([
      { outcome: "success" },
      { action: "denial" },
    ]);
  });

  it("are not made if Plan mode began while the call waited for approval", async () => {
    const write_file = { inputSchema, needsApproval: true, execute: () => expect.unreachable() };
    const { keel, script, requests, setMode } = await setUp("openai", { write_file });
    script.push(call("write_file", {}));
    const first = await generateText({ ...keel, prompt: "Go." });
    const { approvalId = "" } = first.content.find((part) => part.type === "tool-approval-request") ?? {};
    await setMode("plan");
    const approval: ModelMessage = {
      role: "tool",
      content: [{ type: "tool-approval-response", approvalId, approved: true }],
    };
    await generateText({ ...keel, messages: [user("Go."), ...messagesOf(first), approval] });
    expect(requests[1]?.latest).toMatch(/Plan mode.*write_file/);
  });
});
