import { expect, it } from "vitest";
import { runnable } from "../support/runner.js";
import { readFile } from "../support/scratch.js";

const task = (n: number, name: string) => `
### Task ${n}: The ${name}

**Files:**
- Create: \`${name}.sh\`
- Test: \`${name}.test.sh\`

- [ ] **Step 1: Write the failing test**

It expects the word ${name}.

- [ ] **Step 2: See it fail**

Run: \`sh ${name}.test.sh\`
Expected: FAIL, since there is no script

- [ ] **Step 3: Make it pass**

Run: \`sh ${name}.test.sh\`
Expected: PASS

- [ ] **Step 4: Lint**

Run: \`sh -n ${name}.sh\`
Expected: no errors

- [ ] **Step 5: Commit**

\`\`\`bash
git commit -am "Add the ${name}"
\`\`\`
`;
const PLAN = `# Signals\n${task(1, "bell")}${task(2, "horn")}`;
const builds = (name: string, says = name) =>
  `echo '[ "$(sh ${name}.sh)" = ${name} ]' >${name}.test.sh; echo 'echo ${says}' >${name}.sh`;
const boxes = (folder: string) =>
  readFile(folder, "PLAN.md")
    .match(/(?<=\[).(?=\])/g)
    ?.join("");

it("gives each task of a Superpowers plan to one agent, and verifies it", async () => {
  const project = await runnable(PLAN, `.1) ${builds("bell")} ;; .2) ${builds("horn")} ;;`);
  const { stdout } = await project.cli("run", "PLAN.md", "--agent", "true", "--dry-run");
  expect(stdout).toMatch(/2 agents will be started.*\n {2}#1, #2, #3, #4, #5 {2}Task 1: The bell\n/);
  expect(stdout).not.toContain("can only be claimed");

  const ended = await project.run("--commit");
  expect(ended).toMatchObject({ code: 0, steps: { verified: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] } });
  expect(project.attempts()).toHaveLength(2);
  expect(project.prompt(".1")).toMatch(/no others: Task 1: The bell.*Create: `bell.sh`.*the word bell.*Step 5/s);
  expect(await project.subjects()).toEqual(["Task 1: The bell", "Task 2: The horn"]);
  expect([boxes(project.cwd), await project.git("status", "--porcelain")]).toEqual(["xxxxxxxxxx", ""]);
});

it("ticks nothing of a task one of whose checks fails, and gives no other job a part of it", async () => {
  const project = await runnable(PLAN, `.1) ${builds("bell", "thud")} ;; .2) ${builds("horn")} ;;`);
  const ended = await project.run("--attempts", "1", "--jobs", "2");
  expect(ended).toMatchObject({
    code: 1,
    steps: { blocked: [4], not_started: [1, 2, 3, 5], verified: [6, 7, 8, 9, 10] },
  });
  expect([project.attempts().length, boxes(project.cwd)]).toEqual([2, "     xxxxx"]);
});
