import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { planOf, runnable } from "../support/runner.js";
import { readFile, writeFiles } from "../support/scratch.js";

// Whatever an agent does, and wherever a run is stopped, the user's own work stays theirs.

type Project = Awaited<ReturnType<typeof runnable>>;

async function commit({ cwd, git }: Project, subject: string, files: Record<string, string>) {
  writeFiles(cwd, files);
  await git("add", ...Object.keys(files));
  await git("commit", "--quiet", "--message", subject);
}

const hook = ({ cwd }: Project, name: string, script: string) =>
  writeFileSync(join(cwd, ".git/hooks", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

it("commits only the step's lines of a file that the user has staged and edited, and keeps their commit", async () => {
  const project = await runnable(
    planOf(2),
    "1.1) await go; sed -i s/^e/agent/ list; touch 1.txt ;; 2.*) echo junk >list ;;",
  );
  const list = (a: string, e: string, i: string) => `${[a, ..."bcd", e, ..."fgh", i].join("\n")}\n`;
  await commit(project, "List", { list: list("a", "e", "i") });
  const { ended } = project.start("--commit", "--attempts", "1");
  await project.reaches("prompt-1.1");
  await commit(project, "Mine", { "mine.txt": "mine" });
  writeFiles(project.cwd, { list: list("staged", "e", "i") });
  await project.git("add", "list");
  writeFiles(project.cwd, { list: list("staged", "e", "saved"), "draft.md": "draft", ".env": "KEY=1" });
  expect(JSON.parse((await project.cli("diff", "1", "--json")).stdout)).toMatchObject({ code: "not_found" });
  project.release("go");

  expect(await ended).toMatchObject({ steps: { verified: [1], blocked: [2] } });
  expect(await project.subjects()).toEqual(["List", "Mine", "Make part 1"]);
  expect(await project.git("show", "HEAD:list")).toBe(list("a", "agent", "i"));
  expect(await project.git("show", ":list")).toBe(list("staged", "agent", "i"));
  expect(readFile(project.cwd, "list")).toBe(list("staged", "agent", "saved"));
  expect(await project.git("status", "--porcelain")).toBe("MM list\n?? .env\n?? draft.md\n");
});

it("leaves a step uncommitted if it builds on the user's uncommitted lines", async () => {
  const project = await runnable(planOf(1), "1.1) echo agent >>draft.md; touch 1.txt ;;");
  writeFiles(project.cwd, { "draft.md": "mine\n" });
  const ended = await project.run("--commit");
  expect(ended.of("step_ended")).toMatchObject([
    { outcome: "verified", uncommitted: expect.stringContaining("apart") },
  ]);
  expect([await project.subjects(), readFile(project.cwd, "draft.md")]).toEqual([[], "mine\nagent\n"]);
});

it("does not delete a tracked file that holds uncommitted lines", async () => {
  const project = await runnable(planOf(1), "1.*) rm -f src/a.ts; touch 1.txt ;;");
  writeFiles(project.cwd, { "src/a.ts": "mine\n" });
  expect(await project.run("--attempts", "1")).toMatchObject({ code: 1, steps: { blocked: [1] } });
  expect(readFile(project.cwd, "src/a.ts")).toBe("mine\n");
});

it("keeps uncommitted work that an agent resets, cleans away or deletes", async () => {
  const project = await runnable(
    planOf(1),
    "1.1) git reset -q --hard; git clean -qfdx; rm mine.txt; touch 1.txt ;; 1.2) git commit -qam Own ;;",
  );
  writeFiles(project.cwd, { "src/a.ts": "mine\n", "mine.txt": "mine", ".env": "KEY=1" });
  expect(await project.run()).toMatchObject({ code: 0 });
  expect(project.prompt("1.2")).toContain("which were put back: mine.txt");
  expect(["src/a.ts", "mine.txt", ".env"].map((name) => readFile(project.cwd, name))).toEqual([
    "mine\n",
    "mine",
    "KEY=1",
  ]);
  expect(await project.subjects()).toEqual([]);
});

it("does not take what the user did after a kill for the step's work", async () => {
  const project = await runnable(planOf(1), "1.1) touch half.txt ~/begun; await never ;;");
  const { child, ended } = project.start("--commit");
  await project.reaches("begun");
  child.kill("SIGKILL");
  await ended;
  writeFiles(project.cwd, { "mine.txt": "mine" });
  expect(await project.run("--commit")).toMatchObject({ code: 0 });
  expect(await project.git("show", "--name-only", "--format=")).toBe("1.txt\nPLAN.md\nhalf.txt\n");
  expect(await project.git("status", "--porcelain")).toBe("?? mine.txt\n");
});

it("takes nothing from another branch that an agent checks out, and stops when the user goes to one", async () => {
  const project = await runnable(
    planOf(2),
    "1.1) git checkout -q --detach older; touch 1.txt ;; 2.1) touch 2.txt; await go ;;",
  );
  await project.git("branch", "older");
  await commit(project, "Newer", { "newer.txt": "mine" });
  const { ended } = project.start("--commit");
  await project.reaches("prompt-2.1");
  await project.git("checkout", "--quiet", "older");
  project.release("go");

  expect(await ended).toMatchObject({ code: 1, stopped: { reason: "branch" } });
  expect([await project.subjects(), project.has("2.txt")]).toEqual([[], false]);
  await project.git("checkout", "--quiet", "--force", "main");
  expect(await project.run("--commit")).toMatchObject({ code: 0 });
  expect(await project.subjects()).toEqual(["Newer", "Make part 1", "Make part 2"]);
  expect(project.has("newer.txt")).toBe(true);
});

it.each([
  ["INT", 130],
  ["KILL", null],
])("finishes a step that gets SIG%s while it is written into the checkout", async (signal, code) => {
  const variables = { PATH: "" };
  const project = await runnable(planOf(1), "", variables);
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  mkdirSync(join(project.home, "wrapped"));
  const once = `[ "$1" = checkout-index ] && [ -d .git ] && mkdir ~/once 2>/dev/null`;
  const script = `#!/bin/bash\nif ${once}; then kill -${signal} -- -$PPID; fi\nexec '${git}' "$@"\n`;
  writeFileSync(join(project.home, "wrapped/git"), script, { mode: 0o755 });
  variables.PATH = `${join(project.home, "wrapped")}:${process.env.PATH}`;

  expect(await project.run("--commit")).toMatchObject({ code });
  expect(await project.run("--commit")).toMatchObject({ code: 0, steps: { verified: [1] } });
  expect([project.attempts(), await project.subjects()]).toEqual([["1.1"], ["Make part 1"]]);
  expect(await project.git("status", "--porcelain")).toBe("");
});

it("finds a subject that a hook accepts, and keeps the work if there is none", async () => {
  const project = await runnable(
    planOf(3),
    `2.1) touch 2.txt; echo "COMMIT: fix(pier): mend it"; echo DONE ;; 3.1) touch 3.txt ~/strict ;;`,
  );
  hook(project, "commit-msg", `[ ! -e ~/strict ] && grep -qE '^(feat|fix)' "$1" || { echo Name a ticket; exit 1; }`);
  const ended = await project.run("--commit", "--attempts", "1");
  expect(ended).toMatchObject({ code: 0, steps: { verified: [1, 2, 3] } });
  expect(await project.subjects()).toEqual(["feat: make part 1", "fix(pier): mend it"]);
  expect([project.has("3.txt"), ended.of("step_ended")[2].uncommitted]).toEqual([
    true,
    expect.stringContaining("Name a ticket"),
  ]);
});

it("checks again what a commit hook has changed, and shows that hook none of the user's drafts", async () => {
  const project = await runnable(planOf(2, { 2: " (check: `grep -x 2 2.txt`)" }));
  hook(project, "pre-commit", 'for file in *.txt; do echo tidy >"$file"; done; git add --all');
  writeFiles(project.cwd, { "mine.txt": "mine" });
  expect(await project.run("--commit", "--attempts", "1")).toMatchObject({ steps: { verified: [1], blocked: [2] } });
  expect([readFile(project.cwd, "1.txt"), readFile(project.cwd, "mine.txt")]).toEqual(["tidy\n", "mine"]);
  expect(await project.git("status", "--porcelain")).toBe("?? mine.txt\n");
});

it("commits in this repository whatever GIT_DIR says", async () => {
  const other = await runnable(planOf(1));
  const project = await runnable(planOf(1), "1.1) touch 1.txt; git add 1.txt; git commit -qm Own ;;", {
    GIT_DIR: join(other.cwd, ".git"),
  });
  expect(await project.run("--commit")).toMatchObject({ code: 0 });
  const count = (cwd: string) => execFileSync("git", ["rev-list", "--count", "HEAD"], { cwd, encoding: "utf8" });
  expect([count(project.cwd), count(other.cwd)]).toEqual(["3\n", "2\n"]);
});

it("keeps an edit to an installed package in the copy", async () => {
  const project = await runnable(planOf(1), "1.*) echo edited >node_modules/rope/index.js; touch 1.txt ;;");
  writeFiles(project.cwd, { ".gitignore": "node_modules\n", "node_modules/rope/index.js": "mine" });
  expect(await project.run()).toMatchObject({ code: 0 });
  expect(readFile(project.cwd, "node_modules/rope/index.js")).toBe("mine");
});

it("runs a check that names the checkout on the copy", async () => {
  const project = await runnable(planOf(1, { 1: "" }));
  expect(await project.run("--check", `test -f '${project.cwd}/1.txt'`)).toMatchObject({ steps: { verified: [1] } });
});

it("rewinds a run's steps without what a person has written since", async () => {
  const project = await runnable(planOf(2));
  await project.run();
  writeFiles(project.cwd, { "src/a.ts": "mine\n", "draft.md": "mine" });
  await project.cli("rewind", "1", "--yes");
  expect(["1.txt", "2.txt", "draft.md"].map(project.has)).toEqual([false, false, true]);
  expect(readFile(project.cwd, "src/a.ts")).toBe("mine\n");
});
