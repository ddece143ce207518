import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { coded } from "../support/coded.js";
import { planOf, runnable } from "../support/runner.js";
import { readFile, readTree } from "../support/scratch.js";

/** The task `a`, whose first step has changed a.txt, and whose second is under way. */
async function afterOneStep(prepare?: (world: Awaited<ReturnType<typeof coded>>) => unknown) {
  const world = await coded({ "a.txt": "one\n" });
  await prepare?.(world);
  await world.start("[-] First", "Second", "Third");
  world.save({ "a.txt": "two\n" });
  await world.list("advance", { id: 1 });
  const rewind = (...args: string[]) => world.cli("rewind", "--task", "a", ...args);
  return {
    ...world,
    rewind,
    conflicts: async (target = "1") => JSON.parse((await rewind(target, "--dry-run", "--json")).stdout).conflicts,
    commit(message: string, files: Record<string, string> = {}) {
      world.save(files);
      world.git("add", "--", "*.txt");
      world.git("commit", `--message=${message}`);
    },
  };
}
type World = Awaited<ReturnType<typeof afterOneStep>>;

async function otherTask({ agent, save }: World, todos: string[], finishes = false) {
  const other = agent({ session: "other" });
  expect(await other.list("start", { workspace_slug: "b", todos, parallel: true })).toMatchObject({ ok: true });
  save({ "b.txt": "theirs\n" });
  if (finishes) await other.list("advance", { id: 1 });
}

describe("a rewind is refused until it is forced, and can then be undone", () => {
  it.each<[string, RegExp, (world: World) => unknown]>([
    ["another task's open step", /task b .*: b\.txt\n/, (world) => otherTask(world, ["[-] Write"])],
    ["another task's finished step", /task b .*: b\.txt\n/, (world) => otherTask(world, ["[-] Write", "More"], true)],
    ["a task that has since finished", /task \S*b .*: b\.txt\n/, (world) => otherTask(world, ["[-] Write"], true)],
    ...["[-] Write", "Write"].map((todo): [string, RegExp, (world: World) => unknown] => [
      `a task that was closed at "${todo}"`,
      /task \S*b .*: b\.txt\n/,
      async (world) => {
        await otherTask(world, [todo]);
        expect(await world.cli("close", "b")).toMatchObject({ code: 0 });
      },
    ]),
    [
      "a later commit",
      /commit \w{7} Hotfix \(Test\): 修 b\.txt\n/,
      ({ commit }) => commit("Hotfix", { "修 b.txt": "theirs\n" }),
    ],
    [
      "a later commit to the step's own file",
      /Hotfix.*: a\.txt\n/,
      ({ commit }) => commit("Hotfix", { "a.txt": "3\n" }),
    ],
    ["another branch", /branch main/, ({ git }) => git("switch", "--create", "side")],
    [
      "a branch that lacks the step's commit, though the task has been touched there",
      /branch main/,
      async ({ git, commit, save, cli }) => {
        git("branch", "side");
        commit("First");
        git("switch", "side");
        save({ "mine.txt": "mine\n" });
        await cli("todo", "edit", "3", "--priority", "high", "--task", "a");
      },
    ],
    ["a detached HEAD", /branch main/, ({ git }) => git("switch", "--detach")],
  ])("over %s", async (_case, whose, happen) => {
    const world = await afterOneStep();
    await happen(world);
    const state = async () => [readTree(world.folder, /^\.(git|taskkeel)\//), await world.statuses()];
    const before = await state();

    const preview = await world.rewind("1", "--dry-run");
    expect(preview).toMatchObject({ code: 0, stdout: expect.stringMatching(whose) });
    expect(preview.stdout).toContain("--force");
    expect(await world.rewind("1", "--yes")).toMatchObject({ code: 1, stderr: expect.stringMatching(whose) });
    expect(await state()).toEqual(before);

    expect(await world.rewind("1", "--yes", "--force")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(whose),
    });
    expect(await state()).toEqual([{ "a.txt": "one\n" }, "in_progress pending pending"]);
    expect(await world.rewind("before-rewind", "--yes")).toMatchObject({ code: 0 });
    expect(await state()).toEqual(before);
  });
});

describe("a rewind names", () => {
  it("a commit that was merged in during one of its own steps, however old", async () => {
    const world = await afterOneStep(({ git, save }) => {
      git("switch", "--create", "side");
      save({ "b.txt": "theirs\n" });
      git("add", "b.txt");
      git("commit", "--message=Upstream");
      git("switch", "main");
    });
    world.git("merge", "--no-ff", "--message=Merge", "side");
    await world.list("advance", { id: 2 });
    expect(await world.conflicts()).toEqual([
      { kind: "commit", name: expect.stringContaining("Upstream"), files: ["b.txt"] },
    ]);
  });

  it("what was committed after a checkpoint", async () => {
    const world = await afterOneStep();
    world.commit("Earlier", { "b.txt": "" });
    await world.list("checkpoint", { checkpoint_name: "safe" });
    world.commit("Later", { "c.txt": "" });
    expect(await world.conflicts("safe")).toMatchObject([{ name: expect.stringContaining("Later"), files: ["c.txt"] }]);
  });
});

describe("a rewind needs no force", () => {
  it("beside a task with a step in progress, unless its session has been at work", async () => {
    const world = await coded({ "a.txt": "one\n" });
    await world
      .agent({ session: "other" })
      .list("start", { workspace_slug: "b", todos: ["[-] Write"], parallel: true });
    await world.list("start", { workspace_slug: "a", todos: ["[-] First", "Second"], parallel: true });
    world.save({ "a.txt": "two\n" });
    const conflicts = async () =>
      JSON.parse((await world.cli("rewind", "1", "--task", "a", "--dry-run", "--json")).stdout).conflicts;
    expect(await conflicts()).toEqual([]);
    await world.agent({ session: "other" }).run("ls");
    expect(await conflicts()).toMatchObject([{ kind: "task", name: "b" }]);
  });

  it("over a commit of a step's work, even if the next step has changed the same file", async () => {
    const world = await afterOneStep();
    world.commit("The first step");
    world.save({ "a.txt": "three\n" });
    expect([await world.conflicts("1"), await world.conflicts("2")]).toEqual([[], []]);
  });

  it("on a branch that a step made and committed to twice", async () => {
    const world = await afterOneStep();
    world.git("switch", "--create", "feature");
    for (const text of ["three", "four"]) world.commit(text, { "a.txt": text });
    await world.list("advance", { id: 2 });
    expect(await world.rewind("1", "--yes")).toMatchObject({ code: 0 });
    expect(readFile(world.folder, "a.txt")).toBe("one\n");
  });

  it("beside a task whose work came earlier", async () => {
    const world = await afterOneStep(async ({ agent, save }) => {
      const other = agent({ session: "other" });
      await other.list("start", { workspace_slug: "b", todos: ["[-] Write", "[!] Wait"] });
      save({ "b.txt": "theirs\n" });
      await other.list("advance", { id: 1 });
    });
    expect(await world.rewind("1", "--yes")).toMatchObject({ code: 0 });
    expect(["a.txt", "b.txt"].map((name) => readFile(world.folder, name))).toEqual(["one\n", "theirs\n"]);
  });

  it.each([[[]], [["--jobs", "2"]]])("over the commits of run --commit %j", async (flags) => {
    const project = await runnable(planOf(2));
    expect(await project.run("--commit", ...flags)).toMatchObject({ code: 0 });
    expect(await project.cli("rewind", "1", "--yes")).toMatchObject({ code: 0, stderr: "" });
    expect(existsSync(join(project.cwd, "1.txt"))).toBe(false);
  });
});
