import { lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { contents, withOldRoot } from "../support/old-root.js";
import { readFile, readTree, writeFiles } from "../support/scratch.js";

it("reads an old root in place, says that it is exposed, and moves it whole", async () => {
  const { main } = await withOldRoot();
  const before = await contents(main.cwd);
  expect(lstatSync(join(main.cwd, ".taskkeel/state")).isDirectory()).toBe(true);
  expect(await main.cli("doctor")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/git clean.*taskkeel migrate/s),
  });

  expect((await main.cli("migrate")).stdout).toContain("Tasks moved: 4.");
  expect((await main.cli("doctor")).stdout).not.toContain("migrate");
  expect((await main.cli("migrate")).stdout).toContain("already");
  await main.git("clean", "-fdx");
  expect(await contents(main.cwd)).toEqual(before);
});

it("moves an old root by itself at the first write, and keeps no second copy of a trail", async () => {
  const { main, at } = await withOldRoot();
  const before = await contents(main.cwd);
  // In the default scope, a prompt would archive the tasks that have been idle since.
  const { hook } = at(main.cwd, { TASKKEEL_SCOPE: "other" });
  writeFiles(main.cwd, { ".taskkeel/state/trails/2026-03-14-old.jsonl": "" });
  await Promise.all(["a", "b", "c"].map((id) => hook("UserPromptSubmit", { prompt: `Said by ${id}` }, id)));
  await hook("UserPromptSubmit", { prompt: "Said afterwards" }, "d");
  expect(lstatSync(join(main.cwd, ".taskkeel/state")).isSymbolicLink()).toBe(true);
  expect(Object.keys(readTree(join(main.cwd, ".taskkeel"))).filter((path) => /trails\//.test(path))).toEqual([]);
  expect(await main.git("status", "--porcelain", "-uall")).not.toContain("before-migrate");
  await main.git("clean", "-fdx");
  expect(await contents(main.cwd)).toEqual(before);
  expect(
    JSON.stringify(readTree(join(main.cwd, ".git/taskkeel/scopes/other/state/session"))).match(/Said \w+/g),
  ).toHaveLength(4);
});

it("merges with what a worktree has stored, and with what was written after an interrupted run", async () => {
  const { main, at, home } = await withOldRoot();
  await main.git("worktree", "add", "--quiet", "../feature");
  const worktree = at(join(home, "feature"));
  await worktree.start("pier", "Another pier");
  expect((await worktree.cli("doctor")).stdout).toContain(`In ${main.cwd}, run: taskkeel migrate`);
  writeFiles(main.cwd, { ".git/taskkeel/state/months/2026-03.json": '{"input": 1, "cached": 0, "output": 0}' });

  // A file that is too large stops the run after it has copied the default scope.
  const large = ".taskkeel/scopes/z/current/large.bin";
  writeFiles(main.cwd, { [large]: Buffer.alloc(17 * 1024 * 1024) });
  expect(await main.cli("migrate")).toMatchObject({ code: 1, stderr: expect.stringContaining("large.bin") });
  await main.call("task_note", { file: "note", text: "Written in between" }, "--session", "first");
  rmSync(join(main.cwd, large));
  expect(await main.cli("migrate")).toMatchObject({ code: 0 });

  const { open } = await main.call("task_list", { action: "status" }, "--session", "first");
  expect(open.map(({ slug }: { slug: string }) => slug).sort()).toEqual(["buoys", "pier", "pier_2"]);
  expect((await main.call("task_note", { file: "note" }, "--session", "first")).text).toContain("Written in between");
  expect(await worktree.call("task_list", { action: "status" })).toMatchObject({ title: "Another pier" });
  expect(JSON.parse(readFile(main.cwd, ".taskkeel/state/months/2026-03.json"))).toMatchObject({ input: 901 });
});

it("has an old root back whole after git stash --all and a pop", async () => {
  const { main } = await withOldRoot();
  const before = await contents(main.cwd);
  await main.git("stash", "--all");
  await main.hook("UserPromptSubmit", { prompt: "Said meanwhile" });
  await main.git("stash", "pop");
  expect(await contents(main.cwd)).toEqual(before);
  await main.cli("migrate");
  expect((await main.cli("trail")).stdout).toContain("Said meanwhile");
});

it("refuses to move an archive that git tracks", async () => {
  const { main } = await withOldRoot();
  await main.git("add", "--force", ".taskkeel/archive");
  expect(await main.cli("migrate")).toMatchObject({ code: 1, stderr: expect.stringContaining("data_root") });
});
