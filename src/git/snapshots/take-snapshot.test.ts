import { existsSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { gitIn } from "../../../test/support/coded.js";
import { readFile, scratch, writeFiles } from "../../../test/support/scratch.js";
import { checkoutAt } from "../checkout.js";
import { changedFiles } from "./compare.js";
import { readLatest } from "./latest.js";
import { SnapshotRepository } from "./repository.js";
import { takeSnapshot } from "./take-snapshot.js";
import { packIfDue } from "./upkeep.js";

const PATIENT = new AbortController().signal;

function project(files: Record<string, string | Buffer>) {
  const folder = scratch(files);
  const git = gitIn(folder);
  git("init");
  const checkout = checkoutAt(folder);
  if (!checkout) throw new Error("git made no repository.");
  const repository = new SnapshotRepository(checkout);
  const packs = () => readdirSync(join(repository.folder, "objects/pack")).filter((name) => name.endsWith(".pack"));
  return {
    folder,
    repository,
    packs,
    take: (storing = PATIENT) => takeSnapshot(repository, [], PATIENT, storing),
    stored: (...args: string[]) => git(`--git-dir=${repository.folder}`, ...args),
    gitsTree: () => git("-c", "core.autocrlf=false", "add", "--all") + git("write-tree").trim(),
    packed: () =>
      expect
        .poll(() => packs().length < 3 && !existsSync(join(repository.folder, "gc.pid")), { timeout: 60_000 })
        .toBe(true),
  };
}

it("stores the tree that git would, in packs that git accepts", async () => {
  const names = ["a.b", "a/b", "a-b", "a0", "a/c/d", "a/c.d", "文/件", "z"];
  const { folder, take, stored, gitsTree, packs } = project(
    Object.fromEntries(names.map((name, index) => [name, name.repeat(index ** 6)])),
  );
  expect(await take()).toBe(gitsTree());
  writeFiles(folder, { "a/c/d": "changed", "a/e/f": "new" });
  expect([await take(), await take()]).toEqual([gitsTree(), gitsTree()]);
  expect(stored("count-objects")).toMatch(/^0 objects/);
  expect([packs().length, stored("fsck", "--full", "--strict", "--no-dangling")]).toEqual([2, ""]);
});

it("starts git once for a snapshot, and not at all for the files that recent ones differ in", async () => {
  const { folder, repository, take, gitsTree } = project({ "a/gone": "1", "b/back": "2", c: "3", "d/e/same": "4" });
  const first = await take();
  const trace = scratch();
  vi.stubEnv("GIT_TRACE", join(trace, "log"));
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["a", "c"]) rmSync(join(folder, name), { recursive: true });
  writeFiles(folder, { a: "now a file", "b/back": "for a while", brief: "" });
  await take();
  rmSync(join(folder, "brief"));
  writeFiles(folder, { "b/back": "2", c: "other" });
  const last = await take();
  expect(await changedFiles(repository, first, last)).toEqual([
    { path: "a", kind: "added" },
    { path: "a/gone", kind: "deleted" },
    { path: "c", kind: "modified" },
  ]);
  expect(readFile(trace, "log").match(/built-in: git/g)).toHaveLength(2);
  expect(last).toBe(gitsTree());
});

it("reads back the latest snapshot as it was written", async () => {
  const { repository, take } = project({ "a/文": "1", c: "" });
  await take();
  const written = readLatest(repository);
  await project({ other: "" }).take();
  expect(readLatest(repository)).not.toBe(written);
  expect([readLatest(repository), written?.files.length]).toEqual([written, 2]);
});

it("sees a change that keeps a file's size and time", async () => {
  const { folder, take, gitsTree } = project({});
  for (const text of ["one", "two"]) {
    writeFiles(folder, { "a.txt": text });
    utimesSync(join(folder, "a.txt"), 1000, 1000);
    await take();
  }
  expect(await take()).toBe(gitsTree());
});

it("gives no tree when it is cut off, and a whole one the next time", async () => {
  const { take, gitsTree } = project(Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`${n}.txt`, `${n}`])));
  let asked = 0;
  const late = Object.defineProperty(AbortSignal.abort(), "aborted", { get: () => ++asked > 50 });
  await expect(take(late)).rejects.toThrow();
  expect(await take()).toBe(gitsTree());
});

it("merges its packs, and lets the older snapshots go above the bound", async () => {
  const { folder, repository, take, stored, packed } = project({});
  const trees: string[] = [];
  for (let n = 0; n < 65; n++) {
    writeFiles(folder, { "a.txt": `${n}` });
    const tree = await take();
    repository.keep("task", tree);
    trees.push(tree);
  }
  await packed();
  expect(stored("show", `${trees[0]}:a.txt`)).toBe("0");
  packIfDue(repository, 0, 100);
  const kept = stored("for-each-ref", "--format=%(objectname)", "refs/tasks").trim().split("\n");
  expect(kept.sort()).toEqual(trees.slice(32).sort());
});
