import { describe, expect, it } from "vitest";
import { LIMITS } from "../../src/errors/limits.js";
import { taskkeel } from "../support/run.js";
import { readTree, scratch } from "../support/scratch.js";
import { startServer } from "../support/server.js";
import { testWorkspace } from "../support/workspace.js";

/** A heap that holds the largest payload about twice. */
const CAPPED = { NODE_OPTIONS: "--max-old-space-size=160" };

const text = (length: number) => "a".repeat(length);
const texts = (count: number) => Array.from({ length: count }, (_, n) => `Item ${n}`);
const update = (args: object) => ({ tool: "task_list", input: { action: "update", ...args } });

interface Attempt {
  tool: string;
  input: object;
  flags?: string[];
}

const AT_SIZE: Partial<Record<keyof typeof LIMITS, (size: number) => Attempt>> = {
  todos: (size) => update({ todos: texts(size) }),
  todo: (size) => update({ todos: ["😀".repeat(size)] }),
  check: (size) => update({ todos: [{ content: "A", check: text(size) }] }),
  title: (size) => update({ title: text(size) }),
  rules: (size) => update({ rules: texts(size) }),
  rule: (size) => update({ rules: [text(size)] }),
  tags: (size) => update({ tags: texts(size) }),
  tag: (size) => update({ tags: [text(size)] }),
  cwd: (size) => update({ cwd: text(size) }),
  literal: (size) =>
    update({ title: "A", unknown: text(size - '{"action":"update","title":"A","unknown":""}'.length) }),
  keyword: (size) => ({ tool: "task_archive", input: { action: "search", keyword: text(size) } }),
  nameBytes: (size) => update({ action: "checkpoint", checkpoint_name: text(size) }),
  slugBytes: (size) => update({ action: "start", parallel: true, todos: ["A"], workspace_slug: text(size) }),
  key: (size) => ({ ...update({ action: "start", todos: ["A"] }), flags: ["--scope", "界".repeat(size)] }),
  noteWriteBytes: (size) => ({ tool: "task_note", input: { file: "note", text: text(size) } }),
  noteBytes: (size) => ({ tool: "task_note", input: { file: "design", text: text(size - (LIMITS.noteBytes - 97)) } }),
};

async function withTask() {
  const workspace = testWorkspace();
  await workspace.list("start", { todos: ["A"] });
  workspace.write("current/02_design.md", `${text(LIMITS.noteBytes - 100)}\n`);
  return workspace.root;
}

describe("under a memory cap", () => {
  it.each(Object.entries(AT_SIZE))("%s is refused just past its limit, and accepted at it", async (name, atSize) => {
    const root = await withTask();
    const limit = LIMITS[name as keyof typeof LIMITS];
    const attempt = async (size: number) => {
      const { tool, input, flags = [] } = atSize(size);
      const options = { env: CAPPED, input: JSON.stringify(input) };
      return JSON.parse((await taskkeel(["call", tool, "--root", root, ...flags], options)).stdout);
    };
    const before = readTree(root);
    expect(await attempt(limit + 1)).toMatchObject({ code: "limit_exceeded" });
    expect(readTree(root)).toEqual(before);
    expect((await attempt(limit)).error).toBeUndefined();
  });

  const many = (count: number, item: string) => Array(count).fill(item).join();
  const importPlan = (file: string, source: string) =>
    taskkeel(["call", "task_list"], {
      cwd: scratch({ [file]: source }),
      env: CAPPED,
      input: JSON.stringify({ action: "start", plan_file: file }),
    });

  it.each([
    ["boxes", "PLAN.md", () => "- [ ] a\n".repeat(400_000)],
    ["as many boxes as are parsed", "PLAN.md", () => `<!-- -->\n${"- [ ] a\n".repeat(99_999)}`],
    ["nested boxes", "PLAN.md", () => "- - - - [ ] a\n".repeat(99_999)],
    ["numbered items", "PLAN.md", () => "1. a\n".repeat(99_999)],
    ["headings", "PLAN.md", () => "## Step 1\n".repeat(99_999)],
    ["blank lines", "PLAN.md", () => "\n".repeat(4_000_000)],
    ["stories", "prd.json", () => `{"userStories":[${many(280_000, '{"title":"a"}')}]}`],
    ["subtasks", "tasks.json", () => `{"tasks":[{"title":"a","subtasks":[${many(49_000, '{"title":"a"}')}]}]}`],
  ])("a plan of far too many steps is refused: %s", async (_, file, source) => {
    const { stdout } = await importPlan(file, source());
    expect(JSON.parse(stdout)).toMatchObject({ code: "limit_exceeded", error: expect.stringContaining("1000") });
  });

  it("a plan of the most steps is read, and the boxes in its examples do not count", async () => {
    const source = `${"- [ ] a\n".repeat(LIMITS.todos)}\n~~~\n${"- [ ] b\n".repeat(90_000)}~~~\n`;
    expect(JSON.parse((await importPlan("PLAN.md", source)).stdout).todos).toHaveLength(LIMITS.todos);
  });

  it.each([
    ["a checklist", () => "[ ] a\n".repeat(1_100_000)],
    ["a checklist with escaped line breaks", () => ["[ ] a\\n".repeat(1_000_000)]],
    ["checklists in a list", () => Array(1000).fill("[ ] a\n".repeat(1000))],
    ["subtasks", () => Array(1000).fill({ content: "a", subtasks: Array(999).fill("a") })],
  ])("far too many todos are refused: %s", async (_, todos) => {
    const options = { env: CAPPED, input: JSON.stringify({ action: "start", todos: todos() }) };
    const { stdout } = await taskkeel(["call", "task_list", "--root", scratch()], options);
    expect(JSON.parse(stdout)).toMatchObject({ code: "limit_exceeded", error: expect.stringContaining("1000") });
  });

  it("the longest text that is read leniently fits, and a longer one must be JSON", async () => {
    const root = await withTask();
    const input = (size: number) => `{'action': 'status', 'x': '${text(size - 29)}'}`;
    const attempt = (size: number) =>
      taskkeel(["call", "task_list", "--root", root], { env: CAPPED, input: input(size) });
    expect((await attempt(LIMITS.looseLiteral)).code).toBe(0);
    expect((await attempt(LIMITS.looseLiteral + 1)).stdout).toContain("not valid JSON");
  });

  it("a hook payload is read at its limit, and past it a write is still denied", async () => {
    const root = await withTask();
    await taskkeel(["mode", "plan", "--root", root]);
    const payload = (content: string) =>
      JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Write", tool_input: { content } });
    const hook = (size: number) =>
      taskkeel(["hook", "claude", "--root", root], { env: CAPPED, input: payload(text(size - payload("").length)) });

    expect(await hook(LIMITS.payloadBytes)).toMatchObject({ code: 0, stdout: expect.stringContaining("deny") });
    expect(await hook(LIMITS.payloadBytes + 1)).toEqual({
      code: 0,
      stdout: expect.stringMatching(/deny.*64 MiB/),
      stderr: "",
    });
    expect(readTree(root)["state/faults.jsonl"]).toContain("64 MiB");
  });

  it("an HTTP body is refused just past its limit, and accepted at it", async () => {
    const { post } = await startServer(["serve", "--root", await withTask()], CAPPED);
    const body = (size: number) => '{"action": "status"}'.padEnd(size);
    expect((await post("tools/task_list", body(LIMITS.httpBodyBytes))).status).toBe(200);
    expect((await post("tools/task_list", body(LIMITS.httpBodyBytes + 1))).status).toBe(413);
  });
});
