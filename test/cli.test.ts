import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CLI_MESSAGES } from "../src/cli/messages/index.js";
import { type RunOptions, run, taskkeel } from "./support/run.js";
import { scratch } from "./support/scratch.js";

function project() {
  const cwd = scratch();
  const cli = (args: string[], options: RunOptions = {}) => taskkeel(args, { cwd, ...options });
  return { cwd, cli, call: (tool: string, args: object) => cli(["call", tool, JSON.stringify(args)]) };
}

describe("call", () => {
  it("takes arguments from the word or stdin, prints one JSON object, and exits by ok", async () => {
    const { cli } = project();
    const started = await cli(["call", "task_list", "--task", "first"], {
      input: '\ufeff{"action": "start", "todos": ["Rig"]}\r\n',
    });
    expect([started.code, JSON.parse(started.stdout)]).toMatchObject([0, { ok: true, slug: "first" }]);
    for (const args of ['{"action": "advance", "id": 9}', '{"action', "[]"]) {
      const failed = await cli(["call", "task_list", args]);
      expect([failed.code, JSON.parse(failed.stdout)]).toMatchObject([1, { ok: false, code: expect.any(String) }]);
    }
  });

  it("honours or refuses every way of naming a task", async () => {
    const { cli, call } = project();
    const start = (workspace_slug: string) =>
      call("task_list", { action: "start", todos: ["Rig"], workspace_slug, parallel: true });
    const complete = async (args: object, ...flags: string[]) =>
      JSON.parse((await cli(["call", "task_list", JSON.stringify({ action: "complete", ...args }), ...flags])).stdout);
    await start("current-one");

    const names = [{ workspaceSlug: "a" }, { workspace_slug: null, "Workspace-Slug": "b" }, { slug: 7 }, { task: "c" }];
    for (const args of names) {
      const slug = String(Object.values(args).at(-1));
      await start(slug);
      expect(await complete(args)).toMatchObject({ ok: true, slug });
    }
    const twoNames = { ok: false, error: expect.stringContaining("several tasks") };
    expect(await complete({ workspace_slug: "current-one", slug: "a" })).toMatchObject(twoNames);
    expect(await complete({ workspaceSlug: "a" }, "--task", "current-one")).toMatchObject(twoNames);
    expect(await complete({ task: "mistyped" })).toMatchObject({ code: "not_found" });
    expect(await call("task_archive", { action: "search", keyword: "Rig", slug: "a" })).toMatchObject({ code: 1 });
    expect(await cli(["mode", "plan", "--task", "a"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--task"),
    });
    expect(JSON.parse((await cli(["status", "--json"])).stdout)).toMatchObject({ slug: "current-one", mode: "build" });
  });
});

describe("status", () => {
  it("lines up Chinese text, and passes on neither colour nor stored escapes", async () => {
    const { cli, call } = project();
    const todos = [
      { content: "测量水深", status: "completed", priority: "high", check: "make" },
      { content: "Ink \x1b[31mit", status: "in_progress", priority: "low" },
    ];
    await call("task_list", { action: "start", workspace_slug: "a", title: "港口", rules: ["No wake"], todos });
    await call("task_note", { file: "note", text: "\x1b]0;title\x07" });

    expect((await cli(["status"], { env: { CI: "true" } })).stdout).toMatchInlineSnapshot(`
      "港口  1/2
      a

      [x]  #1  测量水深    high  claimed  check: make
      [>]  #2  Ink [31mit  low

      Rules
      - No wake
      "
    `);
    const { stdout } = await cli(["brief"]);
    expect(stdout).toContain("Current step: #2");
    expect(stdout).not.toContain("\x1b");
  });

  it("creates nothing where there is no task", async () => {
    const { cli, cwd } = project();
    expect(await cli(["status"])).toEqual({ code: 0, stdout: "No task is open.\n", stderr: "" });
    expect((await cli(["archive", "list"])).stdout).toBe("0 tasks\n");
    expect(readdirSync(cwd)).toEqual([]);
  });
});

it("lists, searches, shows and reindexes the archive", async () => {
  const { cli, call } = project();
  await call("task_list", { action: "start", workspace_slug: "a", todos: ["Rig"] });
  await cli(["call", "task_note"], { input: JSON.stringify({ file: "note", text: `${"long ".repeat(3000)}the end` }) });
  await call("task_list", { action: "complete" });

  expect((await cli(["archive", "list"])).stdout).toMatch(/^\d{4}-\d\d-\d\d {2}a {2}0\/1 {2}Rig\n1 task\n$/);
  expect(JSON.parse((await cli(["archive", "search", "END", "lon", "--json"])).stdout)).toMatchObject({ total: 1 });
  expect((await cli(["archive", "show", "a", "note"])).stdout).toHaveLength(15_008);
  expect((await cli(["status", "--task", "a"])).stdout).toMatch(/^a .*taskkeel report a\n$/);
  expect((await cli(["archive", "reindex"])).stdout).toBe(`${CLI_MESSAGES.en.indexed(1)}\n`);
  expect(await cli(["archive", "list", "--limit", "x"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/\blimit\b.*\d/),
  });
});

it("gives help in either language", async () => {
  const { cli } = project();
  expect((await cli(["--help"])).stdout).toContain("Examples:");
  expect((await cli(["archive", "search", "--help"], { env: { TASKKEEL_LANGUAGE: "zh" } })).stdout).toContain(
    "查找任务和会话中说过的话",
  );
});

it("leaves only the config and templates to git", async () => {
  const cwd = scratch({ ".taskkeel/config.yaml": "", ".taskkeel/templates/t.json": "{}", "src/a": "" });
  await run("git", ["init", "--quiet"], { cwd });
  await taskkeel(["call", "task_list", '{"action": "start", "todos": ["Rig"]}'], { cwd: join(cwd, "src") });
  const { stdout } = await run("git", ["status", "--porcelain", "--untracked-files=all"], { cwd });
  expect(stdout).toBe("?? .taskkeel/config.yaml\n?? .taskkeel/templates/t.json\n?? src/a\n");
});

it("lets no control character or reversal of a line reach the terminal, in text or in JSON", async () => {
  const cwd = scratch();
  const text = "a\u009b31m\u202eb\u001b]0;title\u0007";
  const cli = (...args: string[]) => taskkeel(args, { cwd });
  const start = { action: "start", title: text, rules: [text], todos: [text], workspace_slug: "x\u202ey" };
  const results = [await cli("call", "task_list", JSON.stringify(start))];
  for (const args of [
    ["status"],
    ["brief"],
    ["close", "--all"],
    ["archive", "list"],
    ["archive", "search", "a"],
    [text],
  ])
    results.push(await cli(...args), await cli(...args, "--json"));
  for (const { stdout, stderr } of results) expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(JSON.parse(results[0]?.stdout ?? "").title).toBe(text);
});

it("has doctor name a damaged task in the archive", async () => {
  const root = scratch({ "archive/old/00_task_state.json": "<<<<<<< HEAD" });
  const { code, stdout } = await taskkeel(["doctor", "--root", root], { cwd: root });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^(?!.*sound).*old.00_task_state\.json/s)]);
});
