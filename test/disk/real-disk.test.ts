import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { repository } from "../support/repository.js";
import { run, taskkeel } from "../support/run.js";
import { readTree, scratch } from "../support/scratch.js";

// These mount a small file system, so `npm run e2e -- disk` runs them in a mount namespace of their own.

async function onSmallDisk() {
  const root = scratch();
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=1m", "tmpfs", root]);
  onTestFinished(() => void execFileSync("umount", [root]));
  const call = async (tool: string, args: object) =>
    JSON.parse((await taskkeel(["--root", root, "call", tool, JSON.stringify(args)])).stdout);
  await call("task_list", { action: "start", todos: ["[x] Anchor"] });
  await call("task_list", { action: "start", todos: ["[-] Rig"] });
  await call("task_list", { action: "checkpoint", checkpoint_name: "c" });

  const expectOnlyReadsWork = async (cause: RegExp) => {
    const before = readTree(root, /^state/);
    const refused = { ok: false, code: "storage_error", error: expect.stringMatching(cause) };
    expect(await call("task_note", { file: "note", text: "new" })).toEqual(refused);
    expect(await call("task_list", { action: "advance", id: 1 })).toEqual(refused);
    expect(await call("task_list", { action: "rollback", checkpoint_name: "c" })).toEqual(refused);
    expect(await call("task_list", { action: "status" })).toMatchObject({ in_progress: 1 });
    expect(await call("task_archive", { action: "search", keyword: "anchor" })).toMatchObject({ total: 1 });
    expect(readTree(root, /^state/)).toEqual(before);
    const doctor = await taskkeel(["--root", root, "doctor"], { cwd: root });
    expect(doctor).toMatchObject({ code: 1, stdout: expect.stringMatching(cause) });
    expect(doctor.stdout).not.toContain("sound");
  };
  return { root, call, expectOnlyReadsWork };
}

it("keeps the old state on a full disk, and works again once there is room", async () => {
  const { root, call, expectOnlyReadsWork } = await onSmallDisk();
  expect(() => writeFileSync(join(root, "filler"), Buffer.alloc(2 ** 21))).toThrow("ENOSPC");
  await expectOnlyReadsWork(/no space left/);
  rmSync(join(root, "filler"));
  expect(await call("task_list", { action: "advance", id: 1 })).toMatchObject({ action: "archived" });
});

it("keeps the old state on a read-only disk", async () => {
  const { root, expectOnlyReadsWork } = await onSmallDisk();
  execFileSync("mount", ["-o", "remount,bind,ro", root]);
  await expectOnlyReadsWork(/read-?only/);
});

it("keeps tasks in the checkout if .git is mounted read-only", async () => {
  const { main } = await repository();
  const dotGit = join(main.cwd, ".git");
  execFileSync("mount", ["--bind", "-o", "ro", dotGit, dotGit]);
  onTestFinished(() => void execFileSync("umount", [dotGit]));
  await main.work();
  await main.expectWork();
});

it("runs a task from start to archive in memory, where nothing can be written", async () => {
  const cwd = scratch();
  execFileSync("mount", ["-t", "tmpfs", "-o", "ro", "tmpfs", cwd]);
  onTestFinished(() => void execFileSync("umount", [cwd]));
  const program = `
    const { memoryStore, openWorkspace } = await import(${JSON.stringify(resolve("dist/index.js"))});
    const workspace = openWorkspace({ store: memoryStore(), trail: true });
    await workspace.handle({ type: "prompt_submitted", session: "s", text: "Mind the shoals" });
    await workspace.call("task_list", { action: "start", todos: ["Rig"] }, { session: "s" });
    await workspace.call("task_list", { action: "advance", id: 1 }, { session: "s" });
    console.log((await workspace.call("task_archive", { action: "search", keyword: "shoals" })).matches[0].slug);`;
  expect(
    await run(process.execPath, ["--input-type=module", "--eval", program], { cwd, env: { HOME: cwd, TMPDIR: cwd } }),
  ).toEqual({ code: 0, stdout: expect.stringMatching(/_rig\n$/), stderr: "" });
});
