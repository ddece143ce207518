import { generateKeyPairSync } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { planOf, runnable } from "../support/runner.js";
import { readFile, writeFiles } from "../support/scratch.js";

/** Each of the two waits until the other has begun, so they can only pass side by side. */
const together = (first: string, second: string) =>
  `1.1) await prompt-2.1; ${first} ;; 2.1) await prompt-1.1; until [ -e ~/"my project/1.txt" ]; do sleep 0.05; done; ${second} ;;`;

it("does independent steps side by side, and a dependent one on their merged work", async () => {
  const project = await runnable(
    planOf(3, { 3: " (depends on T001, T002) (check: `grep -q 12 3.txt`)" }),
    `${together("printf 1 >1.txt", "test -e 1.txt || printf 2 >2.txt")} 3.1) cat 1.txt 2.txt >3.txt ;;`,
  );
  expect(await project.run("--jobs", "3", "--commit")).toMatchObject({ code: 0, steps: { verified: [1, 2, 3] } });
  expect(await project.subjects()).toEqual(["Make part 1", "Make part 2", expect.stringMatching(/^Make part 3/)]);
  expect(await project.git("status", "--porcelain")).toBe("");
  expect((await project.git("worktree", "list")).trim().split("\n")).toHaveLength(1);
});

it("redoes a step whose changes conflict on the new code, at the cost of no attempt", async () => {
  const project = await runnable(
    planOf(2),
    `${together("touch 1.txt; echo one >src/a.ts", "touch 2.txt; echo two >src/a.ts")} 2.2) touch 2.txt; echo two >>src/a.ts ;;`,
  );
  const ended = await project.run("--jobs", "2", "--attempts", "1");
  expect(ended).toMatchObject({ code: 0 });
  expect(ended.of("merge_conflicted")).toMatchObject([{ step: { id: 2 } }]);
  expect(project.prompt("2.2")).toContain("conflicted");
  expect(readFile(project.cwd, "src/a.ts")).toBe("one\ntwo\n");
});

it("merges nothing if the check fails on the merged code", async () => {
  const project = await runnable(
    planOf(2, { 2: " (check: `test ! -e 1.txt`)" }),
    together("touch 1.txt", "touch 2.txt"),
  );
  const ended = await project.run("--jobs", "2", "--attempts", "1");
  expect(ended).toMatchObject({ code: 1, steps: { verified: [1], blocked: [2] } });
  expect(ended.report).toContain("after the merge");
  expect([project.has("1.txt"), project.has("2.txt")]).toEqual([true, false]);
});

it("saves what a killed run left in its copies", async () => {
  const project = await runnable(planOf(2), "1.1) echo half >half.txt; touch ~/begun; await never ;;");
  const { child, ended } = project.start("--jobs", "2");
  await project.reaches("begun");
  child.kill("SIGKILL");
  await ended;
  const again = await project.run("--jobs", "2");
  expect(again).toMatchObject({ code: 0 });
  expect(
    again
      .of("changes_recovered")
      .map(({ patch }) => readFile(patch))
      .join(""),
  ).toContain("+half");
  expect((await project.git("worktree", "list")).trim().split("\n")).toHaveLength(1);
});

it("commits neither a private key nor a secret under another name", async () => {
  const key = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
  const project = await runnable(planOf(1), `1.1) echo '${key}' >deploy_key; cp .env settings.local; touch 1.txt ;;`);
  writeFiles(project.cwd, { ".env": "PASSWORD=hush" });
  expect(await project.run("--commit")).toMatchObject({ code: 0 });
  expect(await project.git("status", "--porcelain")).toBe("?? .env\n?? deploy_key\n?? settings.local\n");
});

it("brings a step's new key into the checkout as it is, and commits no untracked secret", async () => {
  const project = await runnable(planOf(2), "1.1) (umask 077; echo hush >dev.key; echo own >own.txt); touch 1.txt ;;");
  writeFiles(project.cwd, { ".env": "mine" });
  expect(await project.run("--jobs", "2", "--commit")).toMatchObject({ code: 0 });
  expect([readFile(project.cwd, "dev.key"), readFile(project.cwd, ".env")]).toEqual(["hush\n", "mine"]);
  expect(["dev.key", "own.txt"].map((name) => statSync(join(project.cwd, name)).mode & 0o777)).toEqual([0o600, 0o600]);
  expect(await project.git("status", "--porcelain")).toBe("?? .env\n?? dev.key\n");
});

it("rewinds steps in the order of their merges, whichever began first", async () => {
  const project = await runnable(
    planOf(2),
    `1.1) until [ -e ~/"my project/2.txt" ]; do sleep 0.05; done; touch 1.txt ;;`,
  );
  const { task } = await project.run("--jobs", "2");
  await project.cli("rewind", "1", "--yes");
  const { todos } = JSON.parse((await project.cli("status", "--task", task, "--json")).stdout);
  expect(todos).toMatchObject([{ status: "in_progress" }, { status: "completed" }]);
  expect([project.has("1.txt"), project.has("2.txt")]).toEqual([false, true]);
});
