import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, it, onTestFinished } from "vitest";
import { MESSAGES } from "../../src/messages/index.js";
import { repository } from "../support/repository.js";
import { CLI } from "../support/run.js";
import { readFile, writeFiles } from "../support/scratch.js";

const WRITE = { tool_name: "Write", tool_input: { file_path: "a.txt" } };

async function server(cwd: string, env: Record<string, string>, flags: string[] = []) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...flags], cwd, env }));
  onTestFinished(() => client.close());
  return async (name: string, args: Record<string, unknown>) =>
    JSON.stringify(await client.callTool({ name, arguments: args }));
}

async function withWorktree() {
  const repo = await repository();
  await repo.main.git("worktree", "add", "--quiet", "../feature");
  return { ...repo, worktree: repo.at(join(repo.home, "feature")) };
}

describe("a task, its notes, its trail and the archive survive", () => {
  it("git worktree remove, and the task is then offered in the main checkout", async () => {
    const { main, worktree } = await withWorktree();
    await worktree.work();
    await main.git("worktree", "remove", "../feature");
    await main.expectWork();
    expect(await main.hook("SessionStart", { source: "startup" }, "new")).toMatch(/pier: Survey.*the worktree feature/);
  });

  it.each([".", "src"])("git clean -fdx, with the root in %s, and the links come back", async (folder) => {
    const { main, at } = await repository();
    const here = at(join(main.cwd, folder));
    writeFiles(here.cwd, { ".taskkeel/config.yaml": "" });
    await here.work();
    await main.git("clean", "-fdx");
    expect(existsSync(join(here.cwd, ".taskkeel"))).toBe(false);
    await here.expectWork();
    expect(readFile(here.cwd, ".taskkeel/current/01_research.md")).toBe("Two piles are rotten\n");
    expect(await main.git("status", "--porcelain")).toBe("");
  });

  it("git stash --all, and a pop after more work", async () => {
    const { main } = await repository();
    await main.work();
    writeFiles(main.cwd, { "src/a.ts": "changed" });
    await main.git("stash", "--all");
    await main.expectWork();
    await main.call("task_note", { file: "note", text: "Written meanwhile" });
    await main.git("stash", "pop");
    await main.expectWork();
    expect([readFile(main.cwd, "src/a.ts"), readFile(main.cwd, ".taskkeel/current/04_note.md")]).toEqual([
      "changed",
      "Written meanwhile\n",
    ]);
  });

  it("a switch of branch, which the brief mentions, even to one that has files in .taskkeel", async () => {
    const { main } = await repository();
    await main.git("switch", "--quiet", "--create", "old");
    writeFiles(main.cwd, { ".taskkeel/archive/theirs/04_note.md": "Committed" });
    await main.git("add", "--all");
    await main.git("commit", "--quiet", "--message", "Share");
    await main.git("switch", "--quiet", "main");
    await main.work();
    expect(await main.hook("SessionStart", { source: "compact" })).not.toContain("branch");

    await main.git("switch", "--quiet", "old");
    await main.expectWork();
    expect(await main.hook("SessionStart", { source: "compact" })).toMatch(/branch.*\bmain\b.*\bold\b/);
    await main.hook("PostToolUse", WRITE);
    expect(await main.hook("SessionStart", { source: "compact" })).not.toContain("branch");
  });

  it("a move of the project, and its worktree says how to find it again", async () => {
    const { main, worktree, home, at } = await withWorktree();
    await main.work();
    await worktree.expectWork();
    await worktree.start("buoy", "Moor", "w");
    const moved = at(join(home, "renamed"));
    renameSync(main.cwd, moved.cwd);
    await moved.expectWork();
    expect(readFile(moved.cwd, ".taskkeel/archive/lamp/03_work_order.md")).toContain("Polish");

    expect((await worktree.cli("status")).stderr).toContain("git worktree repair");
    await moved.git("worktree", "repair");
    await worktree.expectWork();
    await worktree.call("task_note", { file: "note", text: "Moored" }, "--session", "w");
    expect(readFile(worktree.cwd, ".taskkeel/archive/lamp/03_work_order.md")).toContain("Polish");
  });
});

it("keeps each worktree to its own task until it asks for another's", async () => {
  const { main, worktree } = await withWorktree();
  await main.call(
    "task_list",
    {
      action: "start",
      workspace_slug: "pier",
      todos: ["Survey", "Build"].map((content) => ({ content, check: "make" })),
    },
    "--session",
    "s",
  );
  writeFiles(main.cwd, { "survey.txt": "" });
  await main.hook("PostToolUse", { tool_name: "Bash", tool_input: { command: "make" } });

  expect(await worktree.hook("SessionStart", { source: "startup" }, "w")).not.toContain("pier");
  expect(await worktree.call("task_list", { action: "advance", id: 1 })).toMatchObject({ code: "ambiguous_task" });
  expect((await worktree.cli("status")).stdout).toMatch(/pier.*the main checkout/);
  expect(await worktree.call("task_list", { action: "start", workspace_slug: "buoy", todos: ["Moor"] })).toMatchObject({
    ok: true,
  });
  expect(await worktree.call("task_list", { action: "status" })).toMatchObject({ slug: "buoy" });

  // An edit there is no edit of the files that the check passed on.
  await worktree.hook("PostToolUse", WRITE, "w");
  expect(await main.call("task_list", { action: "advance", id: 1 })).toMatchObject({ todos: [{ passing: true }, {}] });

  const resumed = await worktree.call("task_list", { action: "resume", workspace_slug: "pier" }, "--session", "w");
  expect(resumed.text).toMatch(/main checkout.*branch.*\bmain\b.*\bfeature\b/s);
  expect(await main.hook("SessionStart", { source: "startup" }, "later")).not.toContain("pier");
});

it("links current to each checkout's own task, and gives a worktree the main checkout's config", async () => {
  const { main, worktree } = await withWorktree();
  writeFiles(main.cwd, { ".taskkeel/config.yaml": "trail: false" });
  await main.start("pier", "Mend the pier");
  await worktree.hook("UserPromptSubmit", { prompt: "Private words" });
  expect(existsSync(join(worktree.cwd, ".taskkeel/current"))).toBe(false);
  await worktree.start("buoy", "Moor the buoy", "w");
  expect([main, worktree].map(({ cwd }) => readFile(cwd, ".taskkeel/current/03_work_order.md").split("\n")[0])).toEqual(
    ["# Mend the pier", "# Moor the buoy"],
  );
  expect((await worktree.cli("trail")).stdout).not.toContain("Private words");
});

it("does not give a removed worktree's task to a new one of the same name", async () => {
  const { main, worktree } = await withWorktree();
  await worktree.start("pier");
  await main.git("worktree", "remove", "../feature");
  await main.git("worktree", "add", "--quiet", "-b", "other", "../feature");
  expect(await worktree.call("task_note", { file: "note", text: "Unrelated" })).toMatchObject({ ok: false });
  expect(await worktree.hook("SessionStart", { source: "startup" }, "new")).toContain("Open Taskkeel tasks");
});

it("moves back into the checkout, as the manual says, and is in Plan mode all the way", async () => {
  const { main } = await repository();
  await main.work();
  await main.cli("mode", "plan");
  writeFiles(main.cwd, { ".taskkeel/config.yaml": "data_root: ." });
  expect(await main.hook("PreToolUse", WRITE)).toContain("deny");
  for (const link of ["current", "open", "archive", "state", "scopes"])
    rmSync(join(main.cwd, ".taskkeel", link), { force: true });
  expect(await main.cli("import", ".git/taskkeel")).toMatchObject({ code: 0 });
  rmSync(join(main.cwd, ".git/taskkeel"), { recursive: true });
  await main.expectWork();
  expect(await main.hook("PreToolUse", WRITE)).toContain("deny");

  writeFiles(main.cwd, { ".taskkeel/config.yaml": "data_root: .\nauto_advance: maybe" });
  await main.cli("mode", "build");
  expect(await main.hook("PreToolUse", WRITE)).toBe("");
});

it("has a running server follow git init and migrate", async () => {
  const { main, env } = await repository();
  rmSync(join(main.cwd, ".git"), { recursive: true });
  const call = await server(main.cwd, env);
  await call("task_list", { action: "start", todos: ["Survey"] });
  await main.git("init", "--quiet");
  await main.cli("migrate");
  expect(await call("task_list", { action: "status" })).toContain("Survey");
});

it("leaves a named root and a data_root where they are, and follows a name for the project's own root", async () => {
  const { main } = await repository();
  await main.call("task_list", { action: "start", todos: ["Named"] }, "--root", "tasks");
  expect(existsSync(join(main.cwd, ".git/taskkeel"))).toBe(false);
  await main.start("pier");
  expect(await main.call("task_list", { action: "status" }, "--root", ".taskkeel")).toMatchObject({ slug: "pier" });

  writeFiles(main.cwd, { ".taskkeel/config.yaml": "data_root: ../tasks" });
  expect(await main.call("task_list", { action: "status" })).toMatchObject({ title: "Named" });
});

describe.each([
  ["in git", []],
  ["outside git", []],
  ["with a named root", ["--root", "tasks"]],
])("a running server %s", (kind, flags) => {
  it("follows its project when that is moved, and stays in Plan mode when it is deleted", async () => {
    const { main, home, env } = await repository();
    if (kind === "outside git") rmSync(join(main.cwd, ".git"), { recursive: true });
    await main.cli("mode", "plan", ...flags);
    const call = await server(main.cwd, env, flags);
    const write = () => call("hook", { host: "claude", hook_event_name: "PreToolUse", session_id: "s", ...WRITE });
    expect(await write()).toContain("deny");

    const moved = join(home, "renamed");
    renameSync(main.cwd, moved);
    expect(await write()).toContain("deny");
    expect(await call("task_list", { action: "start", todos: ["Survey"] })).toContain("Started");
    expect(readFile(moved, flags[1] ?? ".taskkeel", "current/03_work_order.md")).toContain("Survey");

    rmSync(moved, { recursive: true, maxRetries: 3 });
    const gone = MESSAGES.en.projectGone("");
    const denial = await write();
    for (const part of ["deny", gone]) expect(denial).toContain(part);
    expect(await call("task_list", { action: "start", todos: ["Survey"] })).toContain(gone);
    expect([existsSync(main.cwd), existsSync(moved)]).toEqual([false, false]);
  });
});

it.each(["claude", "codex", "gemini", "opencode"])("has a plain command use what init %s was given", async (host) => {
  const { main, home } = await repository();
  const root = join(home, "elsewhere");
  await main.cli("init", host, "--root", root, "--scope", "team");
  await main.cli("mode", "plan");
  expect(readFile(root, "scopes/team/state/mode.json")).toContain("plan");
  expect((await main.cli("mode", "--scope", "other")).stdout).toBe("build\n");

  // The same settings in a commit may be a stranger's.
  await main.git("add", "--force", "--all");
  expect((await main.cli("mode")).stdout).toBe("build\n");
});
