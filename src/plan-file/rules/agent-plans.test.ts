import { expect, it } from "vitest";
import { MESSAGES } from "../../messages/index.js";
import { withTicks } from "./plan.js";
import { readPlan } from "./read-plan.js";

const read = (source: string, reading?: string) => readPlan(source, { path: "PLAN.md", reading });

const CURSOR = `---
name: Refit
overview: First: the hull
todos:
  - id: hull
    content: "Scrape: both sides"
    status: completed
  - id: rig
    content: >-
      Step the
      mast
    status: "in_progress"
    dependencies:
      - hull
  - id: sail
    content: Sail
---
## Step 1: Other
## Step 2: Words
`;
const GSD = `<task type="auto">
  <name>Task 1: Scrape</name>
  <action>
1. Port
2. Starboard
  </action>
  <verify><automated>make hull &amp;&amp; make dry</automated></verify>
</task>
<task type="checkpoint:human-verify">
  <what-built>A clean hull</what-built>
  <verify>make sure that it shines</verify>
</task>
<task type="auto" status="done">
  <name>Task 3: Paint</name>
  <verify>\`npm test\` passes</verify>
</task>
`;

it.each<[string, string, string[]]>([
  ["Cursor's todos", CURSOR, ["x Scrape: both sides", "Step the mast", "Sail"]],
  ["GSD's tasks", GSD, ["Scrape", "A clean hull", "x Paint"]],
  [
    "marked headings",
    "## ✅ Stage 1: Hull\n**Status**: DONE\n## Stage 2: Rig 🚧\n## Stage 3: Sail\nStatus: pending",
    ["x Hull", "Rig", "Sail"],
  ],
  ["tasks under phases", "## Phase 1: Hull\n### Task 1.1: Scrape\n### Task 1.2: Paint — done", ["Scrape", "x Paint"]],
  ["Chinese numerals", "## 第一阶段：船体（已完成）\n## 阶段十二 桅杆\n## 设计原则\n1. 轻\n2. 稳", ["x 船体", "桅杆"]],
  [
    "a status column",
    "| Task | Status |\n|-|-|\n| Hull | Done |\n| Rig | ⏳ |\n| Sail ||\n| Flag | [ ] |",
    ["x Hull", "Rig", "Sail", "Flag"],
  ],
  ["numbered rows", "| 序号 | 任务 |\n|-|-|\n| 1 | 刮船底 |\n| 2 | 刷漆 |", ["刮船底", "刷漆"]],
  [
    "sections",
    "## 1. Context\n## 2. Add notes\n1. A\n2. B\n## 3. Schema changes\n## 4. Files to modify",
    ["Add notes", "Schema changes"],
  ],
  [
    "criteria in each task",
    "### Task 1: Hull\n**Acceptance:**\n- [ ] Dry\n### Task 2: Rig\n**Acceptance:**\n- [ ] Taut",
    ["Hull", "Rig"],
  ],
  ["boxes in one phase", "## Phase 1: Hull\n## Phase 2: Rig\n- [ ] Mast\n## Phase 3: Sail", ["Hull", "Rig", "Sail"]],
  ["finished phases and boxes", "## Phase 1: Hull ✅\n## Phase 2: Rig\n- [ ] Mast", ["x Phase 1: Hull", "Mast"]],
  [
    "an ExecPlan just begun",
    "## Progress\n- [x] Wrote this\n## Plan of Work\n1. Hull\n2. Rig",
    ["x Wrote this", "Hull", "Rig"],
  ],
  [
    "a finished ExecPlan",
    "## Progress\n- [x] Hull\n- [x] Rig\n## Concrete Steps\n1. A\n2. B\n3. C",
    ["x Hull", "x Rig"],
  ],
  [
    "tasks that spell the phases out",
    "## Strategy\n### Phase 1: Below\n### Phase 2: Aloft\n## Tasks\n### Task 1: Hull\n### Task 2: Rig",
    ["Hull", "Rig"],
  ],
  [
    "the bullets of a plan with no numbers",
    "# Phase 2: Refit\n## Summary\n- Old\n## Key Changes\n- Hull\n  - port\n- Rig\n## Test Plan\n- Sail it",
    ["Hull", "Rig"],
  ],
  [
    "headings with ids",
    "## Tasks\n### T1: Hull\n### T2: Rig\n1. A\n2. B\n## Done\n- [ ] Dry\n- [ ] Taut",
    ["Hull", "Rig"],
  ],
  ["steps in bold", "# Refit\n**Step 1: Hull**\n1. Port\n2. Starboard\n\n**Step 2: Rig**", ["**Hull**", "**Rig**"]],
  [
    "marks after the number",
    "## Task 1 (DONE): Hull\n## Task 2 (done, by the yard): Rig\n## Task 3 (pending): Sail",
    ["x Hull", "x Rig", "Sail"],
  ],
  [
    "states in any style",
    "## State\n| Task | Completed |\n|-|-|\n| Hull | `done` |\n| Rig | 🟢 Finished |\n| Sail | 🔴 Open |\n\n| # | Fault | Task # |\n|-|-|-|\n| 1 | Leak | 2 |",
    ["x Hull", "x Rig", "Sail"],
  ],
])("reads %s, and ticks and unticks each step alone", async (_kind, text, expected) => {
  for (const source of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
    const { steps, reading } = await read(source);
    const outline = (list: typeof steps) =>
      list.map(({ status, content }) => (status === "completed" ? `x ${content}` : content));
    expect(outline(steps)).toEqual(expected);
    for (const [index, step] of steps.entries()) {
      const done = step.status !== "completed";
      const after = await read(withTicks(source, new Map([[step, done]])), reading);
      expect(outline(after.steps)).toEqual(expected.with(index, done ? `x ${step.content}` : step.content));
    }
  }
});

it("reads GSD's checks and checkpoints, and Cursor's dependencies", async () => {
  expect((await read(GSD)).steps).toMatchObject([
    { check: "make hull && make dry", detail: expect.stringContaining("2. Starboard") },
    { check: undefined, status: "blocked" },
    { check: "npm test", after: [{ content: "A clean hull" }] },
  ]);
  expect(await read(CURSOR)).toMatchObject({ title: "Refit", steps: [{}, { after: [{ key: "hull" }] }, {}] });
  await expect(read(CURSOR.replace("Sail", "Sail: far: away"))).rejects.toThrow("Line 15: This todo is not valid YAML");
});

it("takes what has no mark for done under a phase that is, and offers the phases as steps", async () => {
  const source = "## Phase 1: Hull ✅\n### Task 1: Scrape\n### Task 2: Paint 🚧\n## Phase 2: Rig\n### Task 3: Mast";
  expect((await read(source)).steps.map(({ status }) => status)).toEqual(["completed", "in_progress", "pending"]);
  expect((await read(source, "phases")).steps.map(({ content }) => content)).toEqual(["Hull", "Rig"]);
});

it("follows a dependency on an id that begins with TASK", async () => {
  const { steps } = await read("- [ ] TASK-001 Hull\n- [ ] TASK-002 Rig. Depends on `TASK-001`.");
  expect(steps[1]?.after).toEqual([steps[0]]);
});

it.each([
  ["**Step 4: See it pass** — `make a` → PASS (3). `make b` → clean.", "make a && make b"],
  ["Run `make a` and confirm it passes", "make a"],
  ["The linter passes: `make lint`", "make lint"],
  ["验证：`make a` 全绿", "make a"],
  ["**Step 2: See it fail** — `make a` → FAIL", undefined],
  ["`pytest` passes for the api package", undefined],
  ["`npm start` passes the port to the server", undefined],
  ["Run `make reset` to clean up", undefined],
  ["Check: `README.md`", undefined],
])("takes the step %j for the check %j, and keeps its words", async (content, check) => {
  expect((await read(`- [ ] ${content}\n- [ ] Rig\n- [ ] Sail`)).steps[0]).toMatchObject({ content, check });
});

it("shows both readings where two are plausible, and takes the one that is asked for", async () => {
  const source = "## Step 1: Hull\n## Step 2: Rig\n## Success criteria\n- [ ] It floats\n";
  expect((await read(source)).warnings.map(({ text }) => text(MESSAGES.en))).toEqual([
    "Read as headings (2): Step 1: Hull; Step 2: Rig",
    "taskkeel import --steps checkboxes would read these instead (1): It floats",
  ]);
  expect(await read(source, "checkboxes")).toMatchObject({ steps: [{ content: "It floats" }], warnings: [] });
  await expect(read(source, "table")).rejects.toThrow("No steps");
});

it.each([
  ["Run: `make a`\nExpected: PASS (0 failures)", "make a"],
  ["Run: `make a` — Expected: all tests pass", "make a"],
  ["Run:\n\n```bash\ncd b\nmake a\n```\n\nExpected: PASS", "cd b && make a"],
  ["```sh\ncd b && make a\ncd b && make c\n```\nExpected: clean", "(cd b && make a) && (cd b && make c)"],
  ["```sh\ncd b\nmake a\ncd ../c\nmake a\n```\nExpected: clean", "cd b && make a && cd ../c && make a"],
  ["`make a` → PASS · `make docs` → writes the manual", "make a"],
  ["**Test:** `pytest -q`", "pytest -q"],
  ["Verify: cargo test hull", "cargo test hull"],
  ["Verify: cargo check passes", "cargo check"],
  ["验证：cargo check --lib 编译通过", "cargo check --lib"],
  ["验证：cargo check --lib 编译不通过", undefined],
  ["**Tests**:\n- `pytest hull -q`\n- `ruff check .`\n\nThen:\n- `make launch`", "pytest hull -q && ruff check ."],
  ["**Tests**:\n- `tests/hull.py`\n- It floats", undefined],
  ["Run: `make a`\nExpected: FAIL, and the others pass", undefined],
  ["Verify: `make a`\nExpected: FAIL", undefined],
  ["Run: `make a`", undefined],
  ["Run: `git commit -m a`\nExpected: success", undefined],
  ["- Test: `tests/hull.test.ts`", undefined],
  ["Verify: go to the page", undefined],
  ["```md\nVerify: `make a`\n```", undefined],
])("takes %j for the check %j", async (below, check) => {
  const { steps } = await read(`- [ ] Hull\n\n${below}\n\n- [ ] Rig\n`);
  expect(steps.map((step) => step.check)).toEqual([check, undefined]);
});

it.each([
  [
    "tables under headings that speak of tests",
    ["A: Hull", "B: Remove the old tests", "C: Verify"]
      .map((goal, n) => `### GOAL-${goal}\n\n| ID | Task | Done |\n|--|--|--|\n| TASK-00${n + 1} | Job ${n} | |\n`)
      .join("\n"),
    ["Job 0", "Job 1", "Job 2"],
  ],
  ["items under such a heading", "## Plan\n### Hull\n1. Scrape\n### Update tests\n1. Float", ["Scrape", "Float"]],
  ["lettered fixes", "## Cause\n1. Rot\n2. Rust\n## Repair\n### Fix A: Scrape\n### Fix B: Paint", ["Scrape", "Paint"]],
])("reads %s", async (_what, source, expected) => {
  expect((await read(source)).steps.map(({ content }) => content.replace(/^Fix \w: /, ""))).toEqual(expected);
});

it.each([
  ["The tests are written, and the test fails as it should.", undefined],
  ["The test fails if the hull leaks.", "make a"],
])("gives a GSD task that is done when %j the check %j", async (done, check) => {
  const source = `<task>\n<name>Test</name>\n<verify>make a</verify>\n<done>${done}</done>\n</task>`;
  expect((await read(source)).steps.map((step) => step.check)).toEqual([check]);
});

it("gives a labelled box its instructions although another box stands just above it", async () => {
  const source =
    "- [ ] **Step 1: Test**\n- [ ] **Step 2: Hull**\n\nRun: `make a`\nExpected: PASS\n\n- [ ] **Step 3: Rig**\n";
  expect((await read(source)).steps.map(({ check }) => check)).toEqual([undefined, "make a", undefined]);
});
