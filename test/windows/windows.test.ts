import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { writeFiles } from "../support/scratch.js";
import { CLI, installPackage, NODE, PACKAGE, preload, windowsProject } from "./wine.js";

const NOTE = ".taskkeel/current/04_note.md";

beforeAll(installPackage);

it("runs on Node 22 for Windows 10", async () => {
  const { stdout } = await windowsProject().run(NODE, ["-p", "[process.platform, os.release(), process.version] + ''"]);
  expect(stdout).toMatch(/^win32,10\.[\d.]+,v22\./);
});

describe("the file store", () => {
  it("takes a task through its life, and finds it afterwards", async () => {
    const { command, read, folder } = windowsProject();
    const { call, cli } = command();
    await call("task_list", { action: "start", workspace_slug: "refit", todos: ["[-] Rig", "起锚"] });
    await call("task_note", { file: "note", text: "The lighthouse 灯塔" });
    await call("task_list", { action: "checkpoint", checkpoint_name: "early" });
    await call("task_note", { file: "note", text: "Undone" });
    await call("task_list", { action: "rollback", checkpoint_name: "early" });
    expect(read(NOTE).trim()).toBe("The lighthouse 灯塔");
    await call("task_list", { action: "advance", id: 1 });
    expect((await cli("status")).stdout).toContain("起锚");
    await call("task_list", { action: "advance", id: 2 });

    expect(await call("task_archive", { action: "list" })).toMatchObject({ total: 1 });
    expect(await call("task_archive", { action: "search", keyword: "灯塔 light" })).toMatchObject({
      matches: [{ slug: "refit", file: "04_note.md" }],
    });
    expect(existsSync(join(folder, ".taskkeel/state/index.sqlite"))).toBe(true);
    await call("task_list", { action: "resume", workspace_slug: "refit" });
    expect(read(NOTE)).toContain("灯塔");
  });

  it("has a holder keep out a writer, until it is killed", async () => {
    const { command, run, read, folder } = windowsProject();
    const { call } = command();
    await call("task_list", { action: "start", todos: ["[-] Rig"] });
    const finishing = ["--session", "s", "call", "task_list", '{"action": "advance", "id": 1}'];
    const holding = command(preload("stall")).cli(...finishing);
    const pid = await vi.waitFor(() => read("stalled"), 60_000);

    const writing = call("task_note", { file: "note", text: "after" });
    expect(await Promise.race([writing, sleep(3000, "waiting")])).toBe("waiting");
    await run(NODE, ["-e", `process.kill(${pid})`]);
    await Promise.all([holding, writing]);
    expect(await call("task_list", { action: "status" })).toMatchObject({ todos: [{ status: "in_progress" }] });
    expect(read(NOTE).trim()).toBe("after");
    expect(readdirSync(join(folder, ".taskkeel/state/locks"))).toEqual([]);
  });
});

it("loses and refuses nothing when four processes write while a fifth reads", async () => {
  const { command, run, read } = windowsProject();
  await command().call("task_list", { action: "start", todos: ["Rig"] });
  const calling = (calls: [string, object][]) => {
    const program = `
      const { openWorkspace } = await import(url.pathToFileURL(${JSON.stringify(`${PACKAGE}\\dist\\index.js`)}));
      const workspace = openWorkspace();
      for (const [tool, args] of JSON.parse(fs.readFileSync(0, "utf8"))) {
        const reply = await workspace.call(tool, args);
        if (!reply.ok) console.log(JSON.stringify(reply));
      }`;
    return run(NODE, ["--input-type=module", "--eval", program], { input: JSON.stringify(calls) });
  };
  const entries = [0, 1, 2, 3].map((writer) => Array.from({ length: 15 }, (_, n) => `entry ${writer}.${n}`));
  const results = await Promise.all([
    ...entries.map((texts) => calling(texts.map((text) => ["task_note", { file: "note", text }]))),
    calling(Array(100).fill(["task_note", { file: "note" }])),
  ]);
  expect(results).toEqual(Array(5).fill({ code: 0, stdout: "", stderr: "" }));
  expect(read(NOTE).trim().split("\n\n").sort()).toEqual(entries.flat().sort());
});

it("does not wait for a process that has been given a dead holder's number", async () => {
  const { command, run, read, folder } = windowsProject();
  await command().call("task_list", { action: "start", todos: ["Rig"] });
  const note = (text: string) => ["--session", "s", "call", "task_note", JSON.stringify({ file: "note", text })];
  const holding = command(preload("stall")).cli(...note("before"));
  const pid = await vi.waitFor(() => read("stalled"), 60_000);
  await run(NODE, ["-e", `process.kill(${pid})`]);
  await holding;

  const ticket = readdirSync(join(folder, ".taskkeel/state/locks")).find((name) => name.includes(`-${pid}-`));
  const takeNumber = `
    const ticket = ".taskkeel/state/locks/${ticket}";
    fs.renameSync(ticket, ticket.replace("-${pid}-", "-" + process.pid + "-"));
    child_process.execFileSync(process.execPath, ${JSON.stringify([CLI, ...note("after")])});`;
  expect(await run(NODE, ["-e", takeNumber])).toMatchObject({ code: 0, stderr: "" });
  expect(read(NOTE)).toContain("after");
});

it("makes a damaged index anew", async () => {
  const { command, read, folder } = windowsProject();
  const { call } = command();
  await call("task_list", { action: "start", todos: ["[x] Weigh anchor"] });
  writeFiles(folder, { ".taskkeel/state/index.sqlite": "not a database ".repeat(500) });
  expect(await call("task_archive", { action: "search", keyword: "anchor" })).toMatchObject({ total: 1 });
  expect(read(".taskkeel/state/index.sqlite").slice(0, 6)).toBe("SQLite");
});

describe("while another program has each new file open for a moment", () => {
  it("stores a task, and ticks its plan file, keeping the line ends", async () => {
    const plan = "# Refit\r\n\r\n- [ ] Scrape\r\n- [ ] Paint\r\n";
    const { command, read } = windowsProject({ "docs/the plan.md": plan });
    const { call } = command(preload("scanner"));
    await call("task_list", { action: "start", plan_file: "docs\\the plan.md" });
    await call("task_list", { action: "advance", id: 1 });
    expect(read("docs/the plan.md")).toBe(plan.replace("[ ]", "[x]"));
    expect(read("refused").split("\n")).toEqual(
      expect.arrayContaining([".gitignore", "00_task_state.json", "the plan.md"]),
    );
  });

  it("installs into a host's settings, and uninstalls", async () => {
    const settings = '{\r\n  "theme": "dark"\r\n}\r\n';
    const { command, read } = windowsProject({ ".claude/settings.local.json": settings });
    const { cli } = command(preload("scanner"));
    expect(await cli("init", "claude")).toMatchObject({ code: 0 });
    expect(read(".claude/settings.local.json")).toContain("SessionStart");
    expect(read("refused")).toContain("settings.local.json");
    expect(await cli("uninstall", "claude")).toMatchObject({ code: 0 });
    expect(read(".claude/settings.local.json")).toBe(settings);
  });
});

describe("a hook started through cmd /c", () => {
  async function withTask() {
    const project = windowsProject();
    await project.command().call("task_list", { action: "start", todos: ["[-] 起锚"] });
    const hook = async (line: string, payload: object) => {
      const input = JSON.stringify({ session_id: "s", cwd: project.cwd, ...payload });
      const result = await project.run("cmd.exe", ["/d", "/s", "/c", `"${line}"`], {
        input,
        windowsVerbatimArguments: true,
      });
      expect(result).toMatchObject({ code: 0, stderr: "" });
      return JSON.parse(result.stdout).hookSpecificOutput;
    };
    return { ...project, hook };
  }
  const COMPACTED = { hook_event_name: "SessionStart", source: "compact" };

  it("gives the brief, and denies a write in Plan mode", async () => {
    const { hook, command, cwd } = await withTask();
    const line = `"${NODE}" "${CLI}" hook claude`;
    expect((await hook(line, COMPACTED)).additionalContext).toContain("起锚");
    await command().cli("mode", "plan");
    const write = { hook_event_name: "PreToolUse", tool_name: "Write", tool_input: { file_path: `${cwd}\\a.txt` } };
    expect(await hook(line, write)).toMatchObject({ permissionDecision: "deny" });
  });

  it("gives the brief by the line that init wrote for Codex", async () => {
    const { hook, command, read } = await withTask();
    expect(await command().cli("init", "codex")).toMatchObject({ code: 0 });
    const line = JSON.parse(read(".codex/hooks.json")).hooks.SessionStart[0].hooks[0].command;
    expect((await hook(line, COMPACTED)).additionalContext).toContain("起锚");
  });
});
