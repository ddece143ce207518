import { cpSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { openai } from "./support/openai-dialect.js";
import { CLI, run } from "./support/run.js";
import { readFile, scratch } from "./support/scratch.js";
import { call, scriptedModel } from "./support/scripted-model.js";

const TSC = resolve("node_modules/typescript/bin/tsc");

/** An app whose `node_modules` holds links, as `npm install <folder>` makes them, to this checkout and its packages. */
function linkedApp(files: Record<string, string>, packages: Record<string, string> = {}) {
  const cwd = scratch(files);
  mkdirSync(join(cwd, "node_modules"));
  for (const [name, path] of Object.entries({ taskkeel: ".", ...packages }))
    symlinkSync(resolve(path), join(cwd, "node_modules", name), "junction");
  return cwd;
}

const PROGRAM = `
import { type Failure, openWorkspace, type Reply, type ReplyData, type TaskData, type TodoDraft, type TodoStatus, type ToolName, memoryStore } from "taskkeel";

const workspace = openWorkspace({ scope: "chat:42" });
const started = await workspace.call("task_list", { action: "start", todos: ["Rig"] }, { session: "s" });
if (started.ok) started.todos[0]?.id satisfies number | undefined;
else started.code satisfies string;

const found = await workspace.call("task_archive", { action: "search", keyword: "rig" });
if (found.ok) found.matches[0]?.snippet satisfies string | undefined;
// @ts-expect-error A search has no todos.
if (found.ok) found.todos;

declare const fromModel: unknown;
await workspace.call("task_list", fromModel);
// @ts-expect-error A typo in the tool.
await workspace.call("task_lst", { action: "status" });
// @ts-expect-error A typo in the action.
await workspace.call("task_list", { action: "strat", todos: ["Rig"] });
// @ts-expect-error An action of another tool.
await workspace.call("task_archive", { action: "start" });
// @ts-expect-error A typo in a key.
await workspace.call("task_list", { action: "start", todos: ["Rig"], rule: ["Stay dry"] });
// @ts-expect-error A typo in a key, in a call that has no action.
await workspace.call("task_note", { file: "note", txt: "Low at six" });

// Generic callers, spreads and nulls compiled in the first release, and still do.
const byTool = <T extends ToolName>(tool: T, args: unknown) => workspace.call(tool, args);
const byName = <T extends string>(tool: T, args: unknown) => workspace.call(tool, args);
const byRecord = <A extends Record<string, unknown>>(tool: ToolName, args: A) => workspace.call(tool, args);
const byObject = <A extends object>(args: A) => workspace.call("task_list", args);
declare const nullable: { action: "start" | "status" | null; title: string | null };
await workspace.call("task_list", nullable);
const form = { title: "Sail", todos: ["Rig"], userId: 1 };
const spread = await workspace.call("task_list", { action: "start", ...form });
if (spread.ok) spread.slug satisfies string;

const drafts: TodoDraft[] = [{ content: "Rig", status: "pending" satisfies TodoStatus }];
const update = { action: "update", todos: drafts } as const;
const updated: Reply<ReplyData<typeof update>> = await workspace.call("task_list", update);
updated satisfies TaskData | Failure;
(await workspace.handle({ type: "session_started", source: "compact", session: "s" })).context satisfies string | undefined;
`;

const EVERY_ENTRY = `
export { ReActAgent } from "taskkeel/agent";
export { withTaskkeel } from "taskkeel/ai-sdk";
export { taskkeelMiddleware } from "taskkeel/langchain";
export { postgresStore } from "taskkeel/postgres";
// @ts-expect-error A typo in the action.
openWorkspace({ store: memoryStore() }).call("task_list", { action: "strat" });
`;

it("has types that need no other package, for import and for require", async () => {
  const compilerOptions = { strict: true, module: "node16", target: "es2022", noEmit: true, types: [] };
  const files = { "main.mts": PROGRAM, "imported.mts": EVERY_ENTRY, "required.cts": EVERY_ENTRY };
  const cwd = scratch({ ...files, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  for (const path of ["package.json", "dist/types"])
    cpSync(path, join(cwd, "node_modules/taskkeel", path), { recursive: true });
  expect(await run(process.execPath, [TSC], { cwd })).toMatchObject({ code: 0, stdout: "" });
});

it("compiles and runs as a linked clone, in an app that has another AI SDK than the clone's", async () => {
  const program = `
    import { generateText, jsonSchema, stepCountIs, tool } from "ai";
    import { MockLanguageModelV4 } from "ai/test";
    import { memoryStore, openWorkspace } from "taskkeel";
    import { createLLM, ReActAgent, ToolRegistry } from "taskkeel/agent";
    import { withTaskkeel } from "taskkeel/ai-sdk";

    const inputSchema = jsonSchema<{ port: string }>({ type: "object" });
    const get_tide = tool({ inputSchema, execute: async ({ port }) => port.length });
    const toolRegistry = new ToolRegistry().register("a", get_tide).register("b", { inputSchema, execute: ({ port }) => port });
    const unused = () => [new ReActAgent({ name: "a", llm: createLLM(), toolRegistry }), generateText({ model: createLLM(), prompt: "" })];

    const model = new MockLanguageModelV4({
      doGenerate: {
        content: [{ type: "tool-call", toolCallId: "1", toolName: "task_list", input: '{"action": "start", "todos": ["Rig"]}' }],
        finishReason: { unified: "tool-calls", raw: undefined },
        usage: { inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 }, outputTokens: { total: 1, text: 1, reasoning: 0 } },
        warnings: [],
      },
    });
    const keel = withTaskkeel({ workspace: openWorkspace({ store: memoryStore() }), model, tools: { get_tide } });
    const { staticToolResults } = await generateText({ ...keel, stopWhen: stepCountIs(1), prompt: "Go." });
    for (const result of staticToolResults) {
      if (result.toolName === "get_tide") result.output satisfies number;
      // @ts-expect-error Taskkeel's tools give text.
      else result.output satisfies number;
      console.log(keel.model.specificationVersion, result.output);
    }`;
  const compilerOptions = { strict: true, module: "nodenext", types: ["node"], skipLibCheck: true };
  const cwd = linkedApp(
    { "main.mts": program, "tsconfig.json": JSON.stringify({ compilerOptions }) },
    { ai: "node_modules/ai7", "@types": "node_modules/@types" },
  );
  expect(await run(process.execPath, [TSC], { cwd })).toMatchObject({ code: 0, stdout: "" });
  expect(await run(process.execPath, ["main.mjs"], { cwd })).toMatchObject({
    stdout: expect.stringMatching(/^v4 .*Started/s),
    stderr: "",
  });
});

it("can be required, with its types, and is then the copy that is imported", async () => {
  const program = `
    import library = require("taskkeel");
    for (const path of ["agent", "ai-sdk", "langchain", "postgres"]) require("taskkeel/" + path);
    const { memoryStore, openWorkspace } = library;
    const started = openWorkspace({ store: memoryStore() }).call("task_list", { action: "start", todos: ["Rig"] });
    Promise.all([started, import("taskkeel")]).then(([{ ok }, other]) => console.log(ok satisfies boolean, other.memoryStore === memoryStore));`;
  const compilerOptions = { strict: true, module: "nodenext", types: ["node"], skipLibCheck: true };
  const cwd = linkedApp(
    { "main.cts": program, "tsconfig.json": JSON.stringify({ compilerOptions }) },
    { "@types": "node_modules/@types" },
  );
  expect(await run(process.execPath, [TSC], { cwd })).toMatchObject({ code: 0, stdout: "" });
  expect(await run(process.execPath, ["main.cjs"], { cwd })).toMatchObject({ stdout: "true true\n" });
});

describe("an app that esbuild has bundled takes a task from start to archive, with no node_modules,", () => {
  const CALLS = [
    ["task_list", { action: "start", workspace_slug: "sail", todos: ["[-] Rig"] }],
    ["task_note", { file: "note", text: "起锚" }],
    ["task_list", { action: "advance", id: 1 }],
  ] as const;

  async function expectArchived(format: "esm" | "cjs", imports: string, work: string, banner = "") {
    const program = `
      import { openWorkspace } from "taskkeel";
      ${imports}
      const workspace = openWorkspace();
      (async () => {
        ${work}
        const { matches } = await workspace.call("task_archive", { action: "search", keyword: "锚" });
        console.log(matches[0].slug, matches[0].snippet);
      })();`;
    const cwd = scratch({ ".taskkeel/config.yaml": "language: zh\n" });
    const outfile = join(cwd, format === "esm" ? "app.mjs" : "app.cjs");
    const entryPoints = [join(linkedApp({ "main.js": program }), "main.js")];
    const { warnings } = await build({
      entryPoints,
      bundle: true,
      platform: "node",
      format,
      outfile,
      banner: { js: banner },
    });
    expect(warnings).toEqual([]);
    expect(await run(process.execPath, [outfile], { cwd })).toEqual({ code: 0, stdout: "sail 起锚\n", stderr: "" });
    expect(readdirSync(join(cwd, ".taskkeel/archive"))).toEqual(["sail"]);
  }

  it.each(["esm", "cjs"] as const)("as %s", (format) =>
    expectArchived(format, "", `for (const call of ${JSON.stringify(CALLS)}) await workspace.call(...call);`),
  );

  it("with the agent, and the banner that the manual gives for the AI SDK's own CommonJS", async () => {
    const { url, scripts } = await scriptedModel(openai);
    scripts.main.push(...CALLS.map(([name, input]) => call(name, input)));
    await expectArchived(
      "esm",
      'import { createLLM, ReActAgent } from "taskkeel/agent";',
      `await new ReActAgent({ name: "pilot", llm: createLLM({ model: "m", baseURL: "${url}" }), workspace }).run("Go.");`,
      /--banner:js='(.*)'/.exec(readFile("docs/own-agent.md"))?.[1],
    );
  });
});

it("runs as built with no agent library installed", async () => {
  const cwd = scratch();
  for (const path of ["package.json", "dist"])
    cpSync(path, join(cwd, "node_modules/taskkeel", path), {
      recursive: true,
      filter: (file) => file !== join("dist", "command"),
    });
  const program = `
    const library = await import("taskkeel");
    const workspace = library.openWorkspace({ language: "zh" });
    await workspace.call("task_list", { action: "start", todos: ["[x] 起锚"] });
    const { total } = await workspace.call("task_archive", { action: "search", keyword: "锚" });
    console.log(total);`;
  const result = await run(process.execPath, ["--input-type=module", "--eval", program], { cwd });
  expect(result).toMatchObject({ code: 0, stdout: "1\n" });
});

it("keeps the command's entry file small, since Node compiles it anew for every hook", () => {
  expect(statSync(CLI).size).toBeLessThan(8 * 1024);
});
