import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { planOf, runnable } from "../support/runner.js";
import { readFile, writeFiles } from "../support/scratch.js";

const unchecked = (count: number) => planOf(count).replace(/ \(check: .*\)/g, "");

it("does not let a suite that was green already speak for an agent", async () => {
  const project = await runnable(
    unchecked(6),
    `1.*) touch half.txt; echo "CANNOT, because this check is wrong" ;;
     2.*) touch 2.txt; echo DONE ;;
     3.*) touch half.txt; echo "Oak or pine?" ;;
     4.*) echo DONE ;;
     5.*) echo "I had a look." ;;
     6.*) touch half.txt; await never ;;`,
  );
  const ended = await project.run("--check", "true", "--attempts", "1", "--step-timeout", "3s");
  expect(ended).toMatchObject({ code: 1, steps: { verified: [], passing: [2], claimed: [4], blocked: [1, 3, 5, 6] } });
  expect(readFile(project.cwd, "PLAN.md").match(/\[.\]/g)?.join("")).toBe("[ ][x][ ][x][ ][ ]");
  expect(project.has("half.txt")).toBe(false);
});

it("takes checks that differ only in their quotes for one shared check", async () => {
  const project = await runnable(planOf(2, { 1: " (check: `test -d .`)", 2: " (check: `test -d '.'`)" }));
  expect(await project.run()).toMatchObject({ code: 0, steps: { verified: [], passing: [1, 2] } });
});

it("does not ask again after a refusal", async () => {
  const project = await runnable(unchecked(1), `1.*) echo "This step cannot be done, I changed nothing" ;;`);
  expect(await project.run()).toMatchObject({ code: 1, steps: { blocked: [1] } });
  expect(project.attempts()).toEqual(["1.1"]);
});

it("leaves a claim a claim on a second run, even if its own check was green before", async () => {
  const project = await runnable(planOf(2, { 1: "", 2: " (check: `test -d src`)" }), "*.*) echo DONE ;;");
  for (const _ of ["first", "second"])
    expect(await project.run()).toMatchObject({ code: 1, steps: { claimed: [1, 2] } });
});

it("works in place outside git, and verifies only by a check that failed before", async () => {
  const project = await runnable(planOf(2, { 2: " (check: `test -d src`)" }));
  rmSync(join(project.cwd, ".git"), { recursive: true });
  expect(await project.run()).toMatchObject({ code: 1, steps: { verified: [1], claimed: [2] } });
  expect(project.has("2.txt")).toBe(true);
});

it("does not count a pass outside git that came from deleting the failing test", async () => {
  const project = await runnable(unchecked(1), "1.*) rm b.test.js; echo DONE ;;");
  rmSync(join(project.cwd, ".git"), { recursive: true });
  writeFiles(project.cwd, { "a.test.js": "", "b.test.js": "process.exit(1)" });
  const ended = await project.run("--check", "node --test", "--attempts", "1");
  expect(ended).toMatchObject({ code: 1, steps: { blocked: [1] } });
  expect(ended.of("step_ended")[0].reason).toContain("After 1 attempt, the pass does not count, because tests were");
});

it.each(["in git", "outside git"])(
  "takes a step that is to remove a feature and its test %s on the agent's word",
  async (where) => {
    const project = await runnable(
      "# Pier\n- [ ] T001 Remove the crane\n",
      "1.*) rm crane.js crane.test.js; echo DONE ;;",
    );
    writeFiles(project.cwd, {
      "a.test.js": "",
      "crane.js": "exports.lifts = 1;\n",
      "crane.test.js": "require('./crane')",
    });
    await project.git("add", "--all");
    await project.git("commit", "--quiet", "--message", "Crane");
    if (where === "outside git") rmSync(join(project.cwd, ".git"), { recursive: true });
    expect(await project.run("--check", "node --test")).toMatchObject({ code: 1, steps: { claimed: [1] } });
    expect(project.has("crane.test.js")).toBe(false);
  },
);

it("does not verify at its end a step that deleted a test before the run", async () => {
  const project = await runnable(planOf(2, { 1: " (check: `node --test`)" }));
  writeFiles(project.cwd, { "a.test.js": "", "b.test.js": "test('fails')" });
  await project.cli("import", "PLAN.md");
  rmSync(join(project.cwd, "b.test.js"));
  await project.cli("todo", "done", "1");
  expect(await project.run()).toMatchObject({ code: 1, steps: { claimed: [1], verified: [2] } });
});

it("names the packages that a step has installed to later agents and to the user, until the checkout has them", async () => {
  const [node, python] = ["node_modules/@sea/rope", ".venv/lib/python3.12/site-packages/tide-2.0.dist-info"];
  const project = await runnable(
    planOf(1),
    `1.*) mkdir -p ${node} ${python}; echo '{"version":"1.0.0"}' >${node}/package.json; touch 1.txt ;;`,
  );
  writeFiles(project.cwd, { ".gitignore": "node_modules\n.venv\n", ".venv/pyvenv.cfg": "" });
  writeFiles(project.cwd, { "PLAN.md": planOf(2, { 2: "" }) });
  expect(await project.run()).toMatchObject({ missing_packages: ["tide@2.0", "@sea/rope@1.0.0"] });

  writeFiles(project.cwd, {
    [`${python}/METADATA`]: "",
    "PLAN.md": `${readFile(project.cwd, "PLAN.md")}- [ ] T003 Moor\n`,
  });
  expect(await project.run()).toMatchObject({ missing_packages: ["@sea/rope@1.0.0"] });
  expect(project.prompt("2.1")).not.toContain("this copy lacks");
  expect(project.prompt("3.1")).toContain("dependencies first: @sea/rope@1.0.0\n");
});

it("runs the last checks in the copy that has the packages", async () => {
  const project = await runnable(
    planOf(2, { 2: " (check: `test -d node_modules/rope`)" }),
    `1.*) until [ -e "$TASKKEEL_ROOT/../2.txt" ]; do sleep 0.05; done; touch 1.txt ;;
     2.*) mkdir -p node_modules/rope; echo '{"version":"1.0.0"}' >node_modules/rope/package.json; touch 2.txt ;;`,
  );
  writeFiles(project.cwd, { ".gitignore": "node_modules\n" });
  const ended = await project.run("--jobs", "2");
  expect(ended).toMatchObject({ code: 0, steps: { verified: [1, 2] } });
  expect(ended.of("recheck_ended")).toMatchObject([{ steps: [2], passed: true }]);
});

it.each([
  ["true", "blocked"],
  ["test -f 1.txt", "verified"],
])("judges what an interrupted agent left, and the next did not touch, by `%s` as %s", async (check, outcome) => {
  const project = await runnable(
    planOf(1, { 1: ` (check: \`${check}\`)` }),
    "1.1) touch 1.txt ~/begun; await never ;; 1.*) echo I had a look ;;",
  );
  const { child, ended } = project.start();
  await project.reaches("begun");
  child.kill("SIGINT");
  await ended;
  expect(await project.run("--attempts", "1")).toMatchObject({ steps: { [outcome]: [1] } });
  expect(project.has("1.txt")).toBe(outcome === "verified");
});

it("checks a finished plan again as the same task, and then does again what has broken", async () => {
  const project = await runnable(unchecked(1));
  const first = await project.run("--check", "test -f 1.txt");
  expect(first).toMatchObject({ code: 0, steps: { verified: [1] } });
  const again = () => project.run("--check", "test -f 1.txt");
  expect(await again()).toMatchObject({ code: 0, task: first.task, steps: { verified: [1] } });
  rmSync(join(project.cwd, "1.txt"));
  expect(await again()).toMatchObject({ code: 1, task: first.task, steps: { failing: [1] } });
  expect(await again()).toMatchObject({ code: 0, task: first.task, steps: { verified: [1] } });
  expect(project.attempts()).toEqual(["1.1", "1.2"]);
});

it("does again a step of a plan that came ticked, once its check has been seen to fail", async () => {
  const project = await runnable(planOf(1).replace("[ ]", "[x]"));
  expect(await project.run()).toMatchObject({ code: 1, steps: { failing: [1] } });
  expect(await project.run()).toMatchObject({ code: 0, steps: { verified: [1] } });
});

it("refuses to go on with a task whose file now holds another plan", async () => {
  const project = await runnable(planOf(2), "*.*) echo CANNOT ;;");
  await project.run();
  writeFiles(project.cwd, { "PLAN.md": "# Shop\n- [ ] Hang the sign\n" });
  expect(await project.run()).toMatchObject({ error: expect.stringContaining("another plan") });
});
