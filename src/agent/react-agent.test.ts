import { jsonSchema } from "ai";
import { describe, expect, it } from "vitest";
import { anthropic } from "../../test/support/anthropic-dialect.js";
import { expectTaskInEach, longTask, timesCut } from "../../test/support/long-task.js";
import { openai } from "../../test/support/openai-dialect.js";
import { scratch } from "../../test/support/scratch.js";
import { call, scriptedModel } from "../../test/support/scripted-model.js";
import { openWorkspace } from "../workspace/workspace.js";
import type { Config } from "./config.js";
import { createLLM } from "./llm.js";
import { AGENT_MESSAGES } from "./messages.js";
import { type Progress, ReActAgent, type ReActAgentOptions } from "./react-agent.js";
import { ToolRegistry } from "./tool-registry.js";

const LOOK = call("read_chart", {});
const write = (...todos: string[]) => call("TodoWrite", { summary: "Survey", todos });

async function setUp(provider: "openai" | "anthropic" = "openai") {
  const { url, scripts, requests } = await scriptedModel({ openai, anthropic }[provider]);
  const root = scratch();
  const agent = (config: Config = {}, options: Partial<ReActAgentOptions> = {}) =>
    new ReActAgent({
      name: "surveyor",
      llm: createLLM({ model: "claude-sonnet-4-5", apiKey: "dummy", baseURL: url, provider }),
      toolRegistry: new ToolRegistry().register("read_chart", {
        inputSchema: jsonSchema({ type: "object" }),
        execute: async () => "depth ".repeat(1000),
      }),
      config: { todowritePersistenceDir: root, maxRetries: 0, ...config },
      ...options,
    });
  return { agent, script: scripts.main, requests, workspace: openWorkspace({ root }) };
}

async function collect(progress: AsyncIterable<Progress>) {
  const all: Progress[] = [];
  for await (const each of progress) all.push(each);
  return all;
}

describe.each(["openai", "anthropic"] as const)("over %s's API", (provider) => {
  it("keeps a list with TodoWrite, and a conversation over several runs", async () => {
    const { agent, script, requests } = await setUp(provider);
    const surveyor = agent();
    script.push(
      write("[-] Rig", "[-] Sail"),
      write("[-] Rig", "Sail"),
      { text: "Rigging." },
      { text: "Still rigging." },
    );

    expect(await surveyor.run("Survey the coast.")).toBe("Rigging.");
    expect(requests[0]?.tools).toEqual(["read_chart", "TodoWrite"]);
    expect(requests[1]?.latest).toContain("最多只能有 1 个");
    expect(surveyor.toolRegistry.get("TodoWrite")?.currentTodos.getInProgress()?.content).toBe("Rig");

    expect(await surveyor.run("How is it going?")).toBe("Still rigging.");
    expect(requests[3]?.text).toMatch(/Survey the coast.*最多只能.*进行中: Rig.*Rigging\..*How is it going/s);
    expect(requests[3]?.text).not.toContain("[TodoWrite");
  });

  it("streams its progress", async () => {
    const { agent, script } = await setUp(provider);
    script.push(write("[-] Rig"), call("TodoWrite", {}), { text: "Under way." });
    const progress = await collect(agent({ language: "en" }).stream("Go."));
    expect(progress.filter(({ type }) => type !== "text")).toMatchObject([
      { type: "tool_call", name: "TodoWrite" },
      { type: "tool_result", output: "📋 [0/1] In progress: Rig" },
      { type: "tool_call" },
      { type: "tool_error", message: expect.stringContaining(AGENT_MESSAGES.en.todosRequired) },
      { type: "done", text: "Under way." },
    ]);
    expect(progress.map((each) => (each.type === "text" ? each.text : "")).join("")).toBe("Under way.");
  });
});

it("offers no TodoWrite when that is switched off", async () => {
  const { agent, requests } = await setUp();
  await agent({ todowriteEnabled: false }).run("Go.");
  expect(requests[0]?.tools).toEqual(["read_chart"]);
});

describe("a full context", () => {
  it.each(["run", "stream"] as const)(
    "is trimmed three times in a %s of 30 steps, with the task in every request",
    async (how) => {
      const { agent, script, requests, workspace } = await setUp();
      script.push(...longTask(LOOK));
      const surveyor = agent({ contextWindow: 7000 }, { workspace });
      await (how === "run" ? surveyor.run("Survey the coast.") : collect(surveyor.stream("Survey the coast.")));

      expect(requests).toHaveLength(32);
      expect(requests[0]?.tools).toEqual(["read_chart", "task_list", "task_note", "task_archive"]);
      expect(timesCut(requests)).toBeGreaterThanOrEqual(3);
      expectTaskInEach(requests.slice(1, 31), 1);
      for (const { text } of requests)
        expect([text.includes("Survey the coast."), text.length / 4 < 7000]).toEqual([true, true]);
      expect(requests[30]?.text).not.toContain("Started 20");

      await surveyor.run("Anything else?");
      expect(requests[32]?.text).toMatch(/were removed.*All tasks completed.*Done\..*Anything else/s);
    },
  );

  it("is trimmed when the server says so, and TodoWrite's whole list carries on", async () => {
    const { agent, script, requests } = await setUp();
    const overflow = { fail: { status: 400, message: "the request exceeds the available context size" } };
    script.push(write("[-] A", "B", "C", "D", "The last"), LOOK, LOOK, LOOK, overflow, { text: "Fine." });
    expect(await agent().run("Go.")).toBe("Fine.");
    expect(timesCut(requests)).toBe(1);
    expect(requests.at(-1)?.latest).toMatch(/进行中: A.*pending: The last/s);

    script.push(overflow);
    await expect(agent().run("Too long by itself.")).rejects.toThrow("context size");
  });
});

describe("a failure", () => {
  it("of the connection says what to set, and both this agent and a new one go on at the same step", async () => {
    const { agent, script, requests } = await setUp();
    const first = agent();
    script.push(write("[x] Rig", "[-] Sail"), LOOK, { fail: "hang up" });
    await expect(first.run("Go.")).rejects.toThrow(
      /No answer from the model at http:\/\/127\.0\.0\.1:\d+\. .*LLM_BASE_URL/,
    );

    await first.run("Go on.");
    await agent().run("Go on.");
    expect(requests[3]?.text).toContain("depth depth");
    for (const request of requests.slice(3)) expect(request.text).toContain("📋 [1/2] 进行中: Sail");
  });

  it.each([
    [401, "Set LLM_API_KEY"],
    [404, "Check LLM_MODEL_ID"],
  ])("with status %d says: %s", async (status, words) => {
    const { agent, script } = await setUp();
    script.push({ fail: { status, message: "no" } }, { fail: { status, message: "no" } });
    await expect(agent().run("Go.")).rejects.toThrow(words);
    await expect(collect(agent().stream("Go."))).rejects.toThrow(words);
  });

  it("to finish in time is an error, after which the conversation goes on", async () => {
    const { agent, script, requests } = await setUp();
    const surveyor = agent({ maxSteps: 2 });
    script.push(LOOK, LOOK);
    await expect(surveyor.run("Go.")).rejects.toThrow("config.maxSteps");
    const next = surveyor.run("Go on.");
    await expect(surveyor.run("At the same time.")).rejects.toThrow("already running");
    await next;
    expect(requests[2]?.text.match(/read_chart/g)).toHaveLength(2);
  });
});

it("stops when its caller aborts or leaves the stream", async () => {
  const { agent, script, requests } = await setUp();
  const surveyor = agent();
  const never = () => new Promise<never>(() => undefined);
  const aborting = new AbortController();
  script.push(() => {
    aborting.abort();
    return never();
  });
  await expect(collect(surveyor.stream("Go.", { signal: aborting.signal }))).rejects.toThrow(/abort/i);

  script.push({ text: "One two three." });
  for await (const _progress of surveyor.stream("Go.")) break;
  expect(await surveyor.run("Again.")).toBe("Done.");
  expect(requests).toHaveLength(3);
});

it("with a workspace, is warned of a filling context and reminded once at a stop", async () => {
  const { agent, script, requests, workspace } = await setUp();
  script.push(
    call("task_list", { action: "start", todos: ["[-] Rig"] }),
    call("read_chart", {}, 60_000),
    { text: "Enough.", inputTokens: 60_100 },
    { text: "Really." },
  );
  expect(await agent({ contextWindow: 100_000 }, { workspace }).run("Go.")).toBe("Enough.\nReally.");
  expect(
    requests.map(({ latest }) => [latest.includes("at 75%"), latest.includes("Still in progress: #1 Rig")]),
  ).toEqual([
    [false, false],
    [false, false],
    [true, false],
    [false, true],
  ]);
});

it("goes on after a call that was never answered, and remembers one that was interrupted", async () => {
  const { agent, script, requests } = await setUp();
  const surveyor = agent();
  surveyor.toolRegistry.register("ask", { inputSchema: jsonSchema({ type: "object" }) });
  script.push(call("ask", {}), call("read_chart", { sheet: 7 }));
  await expect(surveyor.run("Go.")).rejects.toThrow(AGENT_MESSAGES.en.unanswered("ask"));

  const aborting = new AbortController();
  surveyor.toolRegistry.register("pay", {
    inputSchema: jsonSchema({ type: "object" }),
    execute: async () => aborting.abort(),
  });
  script.push(call("pay", { sum: 5 }));
  await expect(surveyor.run("Pay.", { signal: aborting.signal })).rejects.toThrow(/abort/i);
  await surveyor.run("Go on.");
  expect(requests.at(-1)?.text).toMatch(/"sheet":7.*pay.*"sum":5.*Go on/s);
});

it("shortens a result that cannot fit, and keeps the goal of a run that did not finish, once", async () => {
  const { agent, script, requests } = await setUp();
  const surveyor = agent({ contextWindow: 1500, maxSteps: 3 });
  script.push(LOOK, LOOK, LOOK);
  await expect(surveyor.run("The goal.")).rejects.toThrow("maxSteps");
  await surveyor.run("Go on.");
  expect(requests[1]?.latest).toContain(AGENT_MESSAGES.en.resultCut);
  expect(requests[3]?.text).toContain("were removed");
  expect(requests[3]?.text.match(/The goal|Go on/g)).toEqual(["The goal", "Go on"]);
});

it("follows its own config on a registry that another agent has used, and refuses a wrong one", async () => {
  const { agent, requests } = await setUp();
  await agent({ todowriteEnabled: false }, { toolRegistry: agent().toolRegistry }).run("Go.");
  expect(requests[0]?.tools).toEqual(["read_chart"]);
  expect(() => agent({ maxSteps: 0 })).toThrow("config.maxSteps");
});
