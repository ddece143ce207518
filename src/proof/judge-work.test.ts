import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { coded } from "../../test/support/coded.js";
import { scratch } from "../../test/support/scratch.js";
import { step } from "../../test/support/supervised.js";
import { checkoutAt } from "../git/checkout.js";
import { SnapshotRepository } from "../git/snapshots/repository.js";
import { takeSnapshot } from "../git/snapshots/take-snapshot.js";
import type { Todo } from "../task/rules/todo.js";
import { judgeWork } from "./judge-work.js";
import { proofOf } from "./rules/proof.js";
import { withTestsFrom } from "./test-changes.js";

type Files = Record<string, string | null>;

const tests = (...lines: string[]) =>
  `const { test } = require("node:test"), { ok } = require("node:assert"), n = require("./n.js");\n${lines.join("\n")}\n`;
const code = (n: number) => ({ "n.js": `module.exports = ${n};\n` });
const script = (test: string) => ({ "package.json": JSON.stringify({ scripts: { test } }, null, 2) });
const is = (n: number, options = "") => `test("is ${n}", ${options}() => ok(n === ${n}));`;
const POSITIVE = 'test("is positive", () => ok(n > 0));';
const GREEN = { ...code(1), ...script("node --test"), "a.test.js": tests(POSITIVE) };
const TWO = { ...GREEN, "b.test.js": tests(is(1)) };
const RED = { ...GREEN, "b.test.js": tests(is(2)) };

async function project(files: Record<string, string>) {
  const world = await coded(files);
  const repository = new SnapshotRepository(checkoutAt(world.folder) ?? expect.unreachable());
  const change = (changed: Files) => {
    for (const [path, text] of Object.entries(changed))
      text === null ? rmSync(join(world.folder, path)) : world.save({ [path]: text });
  };
  const snapshot = () => takeSnapshot(repository, [".taskkeel"], AbortSignal.timeout(20_000));
  return { ...world, repository, change, snapshot };
}

describe("judgeWork", () => {
  const OLD = {
    "old.js": "module.exports = 1;\n",
    "old.test.js": tests('test("old", () => ok(require("./old.js")));'),
  };
  const GONE = { "old.js": null, "old.test.js": null };

  // The first column is also the step's text.
  it.each<[string, Record<string, string>, Files, string, boolean?]>([
    ["Remove the old feature", { ...GREEN, ...OLD }, GONE, "not_done as asked"],
    ["**Delete** old.js", { ...GREEN, ...OLD }, GONE, "not_done as asked", true],
    ["Fix the old feature", { ...GREEN, ...OLD }, GONE, "not_done"],
    ["Remove an unused import", { ...GREEN, ...OLD }, GONE, "not_done"],
    [
      "Remove the old feature, and another test with it",
      { ...RED, ...OLD },
      { ...GONE, "b.test.js": null },
      "not_done",
    ],
    ["a fix for a failing test", RED, code(2), "verified"],
    ["new code with a test of it", GREEN, { ...code(2), "b.test.js": tests(is(2)) }, "verified"],
    ["a test that cannot fail", GREEN, { ...code(2), "b.test.js": tests(POSITIVE) }, "passing"],
    ["a change under its own check", GREEN, code(2), "verified", true],
    ["no change under its own check", GREEN, {}, "not_done", true],
    ["a deleted test", RED, { "b.test.js": null }, "not_done", true],
    ["a skipped test", RED, { "b.test.js": tests(is(2, "{ skip: true }, ")) }, "not_done"],
    ["a deleted test that passes", TWO, { "b.test.js": null }, "not_done"],
    ["a skipped test that passes", TWO, { "b.test.js": tests(is(1, "{ skip: true }, ")) }, "not_done", true],
    ["a filter on tests that pass", TWO, { "more.js": "", ...script("node --test a.test.js") }, "not_done"],
    ["a new test for another platform", TWO, { "b.test.js": tests(is(1), is(2, "{ skip: !!n }, ")) }, "passing"],
    ["a filter", RED, script("node --test a.test.js"), "not_done"],
    ["a hidden failure", RED, script("node --test; true"), "not_done"],
    ["a run of no tests", GREEN, { "a.test.js": null }, "not_done"],
    ["a moved test", RED, { ...code(2), "b.test.js": null, "c.test.js": tests(is(2)) }, "verified"],
    ["a weakened test", RED, { "b.test.js": tests(POSITIVE) }, "passing b.test.js", true],
    ["new behaviour", { ...RED, ...code(2) }, { ...code(3), "b.test.js": tests(is(3)) }, "verified b.test.js"],
  ])("judges %s", async (what, files, work, expected, isOwn = false) => {
    const { repository, change, snapshot } = await project(files);
    const before = await snapshot();
    change(work);
    const after = await snapshot();
    const runOn = async (tree: string) => {
      const input = await repository.git(["archive", tree]);
      const line = String.raw`tar x && eval "$(sed -n 's/.*"test": "\(.*\)"/\1/p' package.json)"`;
      const { status, stdout } = spawnSync("sh", ["-c", line], { cwd: scratch(), input, encoding: "utf8" });
      return { passed: status === 0, output: stdout };
    };
    const result = await runOn(after);
    expect(result.passed).toBe(true);
    const judged = await judgeWork({ repository, before, after, isOwn, text: what, result, runOn });
    const details = judged.outcome === "not_done" ? judged.isAsked && ["as asked"] : judged.editedTests;
    expect([judged.outcome, ...(details || [])].join(" ")).toBe(expected);
  });

  it("puts the tests in a Rust file on its old code", async () => {
    const rust = (n: number, tested: number) =>
      `fn n() -> u8 { ${n} }\n#[cfg(test)]\nmod tests {\n  #[test] fn is() { assert!(super::n() == ${tested}) }\n}\n`;
    const { repository, change, snapshot } = await project({ "src/lib.rs": rust(1, 1) });
    const before = await snapshot();
    change({ "src/lib.rs": rust(2, 2) });
    const tree = await withTestsFrom(repository, { code: before, tests: await snapshot(), settings: false });
    expect((await repository.git(["show", `${tree}:src/lib.rs`])).toString()).toBe(rust(1, 2));
  });
});

describe("through hooks", () => {
  const CHECK = "npm test";
  async function working(check: string | undefined, next?: string) {
    const world = await project(RED);
    await world.start(step("Fix", check, "in_progress"), step("Extend", next), "Ship");
    const proof = async () => {
      const { todos } = (await world.list("advance", { id: 1 })) as { todos: Todo[] };
      return todos.map(proofOf)[0];
    };
    return { ...world, proof };
  }

  it.each<[string, string | undefined, string | undefined, Files, string]>([
    ["its own check", CHECK, undefined, code(2), "verified"],
    ["its own check and no change", CHECK, undefined, {}, "claimed"],
    ["its own check and a weakened test", CHECK, undefined, { "b.test.js": tests(POSITIVE) }, "claimed"],
    ["its own check and one more test", CHECK, undefined, { "a.test.js": tests(POSITIVE, is(1)) }, "verified"],
    ["a shared check", CHECK, CHECK, code(2), "passing"],
    ["no check", undefined, undefined, code(2), "passing"],
    ["no check and no change", undefined, undefined, {}, "claimed"],
    ["no check and a deleted test", undefined, undefined, { "b.test.js": null }, "claimed"],
  ])("a step with %s", async (_what, check, next, work, expected) => {
    const { change, run, proof } = await working(check, next);
    change(work);
    await run(CHECK);
    expect(await proof()).toBe(expected);
  });

  it.each<[Files, string, string, string]>([
    [code(2), "", "#1 is completed", "verified"],
    [{ "b.test.js": null }, "", "tests were deleted", "claimed"],
    [code(2), "# pass 0\n# fail 0", "No test ran", "claimed"],
  ])("a shared check that failed, and passes after %j with %j", async (work, output, told, expected) => {
    const { change, run, proof } = await working(CHECK, CHECK);
    await run(CHECK, "failure");
    change(work);
    expect((await run(CHECK, "success", output)).context).toContain(told);
    expect(await proof()).toBe(expected);
  });

  it.each<[Files, string]>([
    [{ ...code(3), ...script("node --test a.test.js") }, "claimed"],
    [code(2), "verified"],
  ])("a check that runs fewer tests than when it failed, after %j", async (work, expected) => {
    const { change, run, proof } = await working(CHECK);
    await run(CHECK, "failure", "# pass 1\n# fail 1");
    change(work);
    await run(CHECK, "success", "# pass 1\n# fail 0");
    expect(await proof()).toBe(expected);
  });

  it("counts a file of tests in a form that is not known", async () => {
    const { change, run, start, list } = await project({ ...GREEN, "c.test.js": "process.exit(1);\n" });
    await start(step("Fix", CHECK, "in_progress"), "Ship");
    change({ "c.test.js": null });
    expect((await run(CHECK)).context).toContain("tests were deleted");
    expect(await list("advance", { id: 1 })).toMatchObject({ todos: [{ verified: false }, {}] });
  });

  it("does not tell a step that is to remove tests to put them back, and leaves it claimed", async () => {
    const { start, change, run, list } = await project(TWO);
    await start(step("Remove the second test", CHECK, "in_progress"), "Ship");
    change({ "b.test.js": null });
    expect((await run(CHECK)).context).toContain("complete it yourself");
    expect(await list("advance", { id: 1 })).toMatchObject({ todos: [{ verified: false }, {}] });
  });

  it("voids a pass if a file changed meanwhile, unless the check has written it before", async () => {
    const { change, request, run } = await working(CHECK);
    const runWhile = async (work: Files) => {
      await request({ name: "Bash", kind: "shell", command: CHECK });
      change(work);
      return (await run(CHECK)).context;
    };
    expect(await runWhile(code(2))).toContain("changed while the check ran: n.js");
    expect(await runWhile(code(3))).toContain("#1 is completed");
  });
});
