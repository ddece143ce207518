import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { coded, gitIn } from "../../test/support/coded.js";
import { readFile, scratch } from "../../test/support/scratch.js";
import { step } from "../../test/support/supervised.js";
import { failure } from "../../test/support/workspace.js";
import { SnapshotRepository } from "../git/snapshots/repository.js";

async function checking(check = "make test", config = "auto_advance: off") {
  const world = await coded({ "app/a.txt": "one\n", "lib/b.txt": "", ".gitignore": "out/\n" }, { config });
  await world.start(step("Fix", check, "in_progress"), "Ship", "Rest");
  world.save({ "app/fix.txt": "" });
  return {
    ...world,
    isVerified: async () =>
      ((await world.list("advance", { id: 1 })) as { todos: { verified: boolean }[] }).todos[0]?.verified,
  };
}

type World = Awaited<ReturnType<typeof checking>>;

describe("a pass", () => {
  it.each<[string, (world: World) => unknown, boolean]>([
    ["a change that no hook saw", ({ save }) => save({ "app/a.txt": "two\n" }), false],
    ["a new file", ({ save }) => save({ "新 file.txt": "" }), false],
    ["a deleted file", ({ folder }) => rmSync(join(folder, "lib"), { recursive: true }), false],
    ["an ignored file", ({ save }) => save({ "out/a.js": "" }), true],
    ["a commit", ({ git }) => git("commit", "--allow-empty", "--message=More"), true],
    ["an edit that changed nothing", ({ edit }) => edit("app/a.txt"), true],
  ])("after %s: %s", async (_what, happen, holds) => {
    const world = await checking();
    world.save({ "coverage.txt": "written by the check" });
    await world.run("make test");
    await happen(world);
    expect(await world.isVerified()).toBe(holds);
  });

  it("is demanded on the present code by require_checks", async () => {
    const { run, save, list } = await checking("make test", "require_checks: true\nauto_advance: off");
    await run("make test");
    save({ "app/a.txt": "two\n" });
    expect(await list("advance", { id: 1 })).toEqual(failure("check_required"));
  });

  it("advances a step whose only edit went unseen", async () => {
    const { run, save } = await checking("make test", "");
    save({ "app/a.txt": "two\n" });
    expect((await run("make test")).context).toContain("#1 is completed: its check passed");
  });

  it.each([
    ["make test", "make test", "app", "cd \\S+ && make test$"],
    ["make test", "cd lib && make test", ".", "cd \\S+ && make test$"],
    ["make test", 'cd "$X" && make test', ".", "cd \\S+ && make test$"],
    ["make test", "env -C lib make test", ".", "make test$"],
    ["cd app && make test", "make test", ".", "cd \\S+/app && make test$"],
    ["cd app && make test", "cd app && make test", "lib", "cd \\S+/app && make test$"],
    ["make test", "make test 2>&1 | tail -5", ".", "just: make test$"],
    ["make test", "test -f x || make test", ".", "just: make test$"],
    ["make test", "for n in 1 2; do make test; done", ".", "just: make test$"],
    ["make test", "make test; echo done", ".", "just: make test$"],
    ["make test", "make test && python fix.py", ".", "just: make test$"],
    ["make test | tail", "make test | tail", ".", "just: set -o pipefail; make test \\| tail$"],
    ["make test || true", "make test || true", ".", "hides its own exit code"],
    ["./go.sh; echo done", "./go.sh; echo done", ".", "hides its own exit code"],
    ["make test; make lint", "make test; make lint", ".", "hides its own exit code"],
  ])("of %j is not %j in %j, which the agent hears once", async (check, command, cwd, hint) => {
    const { finished, folder, isVerified } = await checking(check);
    const run = () => finished({ name: "Bash", kind: "shell", command, cwd: join(folder, cwd) });
    expect([await run(), await run()]).toEqual([{ context: expect.stringMatching(hint) }, {}]);
    expect(await isVerified()).toBe(false);
  });

  it.each([
    ["make test", "cd .. && make test", "app"],
    ["make test", "(cd lib && ls); make test && git commit -am wip", "."],
    ["cd app && make test", "make test", "app"],
    ["cd app && make test", "cd ../app && bash -c 'make test'", "lib"],
    ["make test | tail", "set -o pipefail; make test | tail", "."],
    ["cat app/a.txt | grep -q one", "cat app/a.txt | grep -q one", "."],
    ["rm -rf out; make test", "rm -rf out; make test", "."],
  ])("of %j is %j in %j", async (check, command, cwd) => {
    const { finished, folder, isVerified } = await checking(check);
    expect(await finished({ name: "Bash", kind: "shell", command, cwd: join(folder, cwd) })).toEqual({});
    expect(await isVerified()).toBe(true);
  });

  it("goes by the folder that a command began in, where the host reports the one that it ended in", async () => {
    const { request, finished, folder, isVerified } = await checking("cd app && make test");
    const tool = { name: "Bash", id: "call", kind: "shell", command: "cd app && make test" };
    await request({ ...tool, cwd: folder });
    await finished({ ...tool, cwd: join(folder, "app") });
    expect(await isVerified()).toBe(true);
  });
});

it("tells verified from changed since and from claimed, and renews a step whose check passes again", async () => {
  const { run, list, save, brief, restored } = await checking();
  await run("make test");
  for (const id of [1, 2]) await list("advance", { id });
  expect(await brief()).toContain("- #1 Fix (verified)\n- #2 Ship (claimed)");
  save({ "app/a.txt": "two\n" });
  expect(await restored()).toContain("#1 Fix (verified, code changed since)");
  save({ "app/a.txt": "one\n" });
  expect(await brief()).toContain("#1 Fix (verified)");
  save({ "app/a.txt": "three\n" });
  await run("make test");
  expect(await brief()).toContain("#1 Fix (verified)");
});

it("marks a completed step whose check is seen to fail, until it passes again", async () => {
  const { run, list, brief } = await checking();
  await run("make test");
  await list("advance", { id: 1 });
  await run("make test", "failure");
  expect(await brief()).toContain("#1 Fix (its check fails)");
  await run("make test");
  expect(await brief()).toContain("#1 Fix (verified)");
});

it("does not count a run that a commit hook may have followed with a formatter", async () => {
  const { run, save, isVerified } = await checking();
  save({ ".git/hooks/pre-commit": "" });
  expect((await run("make test && git commit -am Fix")).context).toContain("does not count");
  expect(await isVerified()).toBe(false);
});

it("sees a change in a nested repository", async () => {
  const { run, save, folder, isVerified } = await checking();
  save({ "made/a.txt": "one" });
  gitIn(join(folder, "made"))("init");
  await run("make test");
  save({ "made/a.txt": "two" });
  expect(await isVerified()).toBe(false);
});

it("does not take its own tick in a plan file for a change of the code", async () => {
  const { list, run, save, brief } = await coded({ "PLAN.md": "- [ ] Fix\n- [ ] Ship\n" });
  await list("start", { plan_file: "PLAN.md" });
  await list("edit", { todos: [{ id: 1, check: "make test" }] });
  save({ "fix.txt": "" });
  await run("make test");
  await list("advance", { id: 1 });
  expect(await brief()).toContain("#1 Fix (verified)");
});

describe("git", () => {
  function replaceGit(script?: string) {
    const bin = scratch();
    if (script) writeFileSync(join(bin, "git"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    vi.stubEnv("PATH", script ? bin + delimiter + process.env.PATH : bin);
    onTestFinished(() => void vi.unstubAllEnvs());
    return bin;
  }

  it("leaves a verified step claimed for as long as it gives no answer", async () => {
    const { run, list, brief } = await checking();
    await run("make test");
    await list("advance", { id: 1 });
    replaceGit();
    expect(await brief()).toContain("#1 Fix (claimed)");
    vi.unstubAllEnvs();
    expect(await brief()).toContain("#1 Fix (verified)");
  });

  it("is named at once when a step begins without a snapshot", async () => {
    const { start } = await coded();
    replaceGit();
    expect(await start("[-] Work")).toMatchObject({ text: expect.stringContaining("No snapshot of the code") });
  });

  it("is not run for an uneventful call, nor for the brief that goes with a request", async () => {
    const { run, list, look, edit, event } = await checking();
    await run("make test");
    await list("advance", { id: 1 });
    const bin = replaceGit('touch "$0.ran"');
    await look();
    await run("ls");
    await edit("app/a.txt");
    expect((await event("model_requested", { brief: true })).brief).toContain("code changed since");
    expect(readdirSync(bin)).toEqual(["git"]);
  });

  it.each([
    [undefined, "not on the PATH"],
    ["exec sleep 600", "more than 2 seconds"],
  ])("leaves a step claimed when it is %j", async (script, cause) => {
    const { run, isVerified, folder } = await checking("make test", "require_checks: true\nauto_advance: off");
    await run("make test");
    replaceGit(script);
    expect(await isVerified()).toBe(false);
    expect(readFile(folder, ".taskkeel/state/faults.jsonl")).toContain(cause);
  });
});

it("lets go of the snapshots of tasks that are long finished, and keeps an open one's", async () => {
  const { service, folder, list } = await checking();
  await list("start", { parallel: true, todos: ["[x] Other"] });
  const { code, open } = await service.within({}, async ({ code, tx }) => ({ code, open: await tx.findOpen("a") }));
  const tasks = join(folder, ".git/taskkeel.snapshots/refs/tasks");
  expect(readdirSync(tasks)).toHaveLength(2);
  if (code && open) new SnapshotRepository(code).collect([open.id], new Date(Date.now() + 100 * 24 * 60 * 60 * 1000));
  expect(readdirSync(tasks).map((task) => readdirSync(join(tasks, task)))).toEqual([[open?.start_tree]]);
  await expect
    .poll(() => existsSync(join(tasks, "../../info/refs")) && !existsSync(join(tasks, "../../gc.pid")), {
      timeout: 15_000,
    })
    .toBe(true);
});
