import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { run, taskkeel } from "../support/run.js";
import { readFile, readTree, scratch } from "../support/scratch.js";
import { usedWorkspace } from "../support/used-workspace.js";

const snapshot = (summary: string, ...todos: [string, string][]) =>
  JSON.stringify({
    summary,
    todos: todos.map(([content, status]) => ({ content, status })),
    created_at: "2026-04-01T09:00:00.000001",
  });

it("imports HelloAgents' lists: one task for each, and only the newest open", async () => {
  const source = scratch({
    "memory/todos/todoList-20260401-090000.json": snapshot("码头", ["测量", "in_progress"]),
    "memory/todos/todoList-20260401-100000.json": snapshot("码头", ["测量", "completed"]),
    "memory/todos/todoList-20260401-110000.json": snapshot(""),
    "memory/todos/todoList-20260401-120000.json": snapshot("码头", ["重建", "pending"]),
    "memory/todos/todoList-20260402-090000.json": snapshot("", ["Paint", "in_progress"]),
  });
  const root = scratch();
  const cli = (...args: string[]) => taskkeel([...args, "--root", root]);

  expect((await cli("import", join(source, "memory/todos"))).stdout).toBe("Tasks copied: 3. Already there: 0.\n");
  expect((await cli("status")).stdout).toContain("Paint");
  expect((await cli("import", source)).stdout).toBe("Tasks copied: 0. Already there: 3.\n");
  expect((await cli("archive", "search", "重建")).stdout).toContain("2026-04-01_码头_2");
  expect(Object.keys(readTree(join(root, "archive/2026-04-01_码头/helloagents")))).toHaveLength(2);
});

it("imports into a scope beside its current task, and names what it leaves", async () => {
  const source = await usedWorkspace();
  const root = scratch();
  const cli = (...args: string[]) => taskkeel([...args, "--root", root, "--scope", "team"]);
  await cli("call", "task_list", '{"action": "start", "workspace_slug": "side", "todos": ["Ours"]}');

  const { code, stderr } = await cli("import", source.root);
  expect(code).toBe(1);
  expect(stderr).toMatch(/\(1\).*--scope.*open\/side.*team.*copied: 4/s);
  expect(readFile(root, "scopes/team/current/03_work_order.md")).toContain("Ours");
  expect(readFile(root, "scopes/team/open/job/00_task_state.json")).toBe(source.read("current/00_task_state.json"));
  expect((await cli("import", source.root)).stderr).toContain("copied: 0. Already there: 4");
});

it("copies a person's copies of a task and the lists beside them, and puts no config over another", async () => {
  const source = await usedWorkspace();
  for (const copy of ["open/again", "archive/backup"])
    cpSync(join(source.root, "current"), join(source.root, copy), { recursive: true });
  source.write("memory/todos/todoList-20260401-090000.json", snapshot("Old", ["Done", "completed"]));
  const root = scratch({ "config.json": '{"stop_reminder": true}' });

  expect((await taskkeel(["import", source.root, "--root", root])).stderr).toMatch(
    /^[^\n]*different config.yaml.\nTasks copied: 9\./,
  );
  expect((await taskkeel(["import", source.root, "--root", root])).stderr).toMatch(
    /yaml.\nTasks copied: 0. Already there: 9/,
  );
  expect((await taskkeel(["import", root, "--root", root])).stderr).toContain("itself");
  expect((await taskkeel(["export", scratch(), "--root", root, "--scope", "typo"])).stderr).toContain("scope typo");
});

it("refuses a folder that holds no tasks", async () => {
  expect(await taskkeel(["import", scratch(), "--root", scratch()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("neither"),
  });
});

it("never loads the database driver for a user of files", async () => {
  const script = `
    const { openWorkspace } = await import("taskkeel");
    await openWorkspace({ root: process.argv[1] }).call("task_list", { action: "start", todos: ["A"] });
    const loaded = () => Object.keys(process.getBuiltinModule("module")._cache).join();
    const forFiles = loaded();
    await import("pg");
    console.log(JSON.stringify([forFiles, loaded()]))`;
  const { stdout } = await run(process.execPath, ["--input-type=module", "--eval", script, scratch()]);
  expect(JSON.parse(stdout).map((paths: string) => /[/\\]pg[/\\]/.test(paths))).toEqual([false, true]);
});
