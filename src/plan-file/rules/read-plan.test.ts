import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MESSAGES } from "../../messages/index.js";
import { withTicks } from "./plan.js";
import { readPlan } from "./read-plan.js";

const MARKS = { pending: " ", completed: "x", in_progress: ">", blocked: "!", cancelled: "-" };

/** Each step as `[x] key|text`, and the lines that got a warning. */
async function read(source: string, path = "PLAN.md") {
  const plan = await readPlan(source, { path });
  return {
    ...plan,
    list: plan.steps.map(({ status, key, content }) => `[${MARKS[status]}] ${key ? `${key}|` : ""}${content}`),
    warned: plan.warnings.map(({ line }) => line),
  };
}

describe("Markdown", () => {
  it.each<[string, string, string[], number[]?]>([
    [
      "every bullet",
      "-[x] A\n* [X] B\n+ [ ] C\n1. [ ] D\n2) [] E\n[ x ] F",
      ["[x] A", "[x] B", "[ ] C", "[ ] D", "[ ] E", "[x] F"],
    ],
    ["any depth", "- [ ] A\n\t- [ ] B\n\n                - [x] C\n> - [ ] D", ["[ ] A", "[ ] B", "[x] C", "[ ] D"]],
    ["fences", "```\n- [ ] no\n```\n- [ ] A\n  ~~~~md\n  - [ ] no\n  ~~~\n  ~~~~\n- [ ] B", ["[ ] A", "[ ] B"]],
    ["a fence under -[x]", "-[x] A\n     ```\n     - [ ] no\n     ```", ["[x] A"]],
    [
      "comments",
      "<!--\n- [ ] no\n\n- [ ] no\n-->\n- [ ] A <!-- why\n- [ ] no -->\n- [ ] B `<!--`\n- [ ] C `-->`",
      ["[ ] A", "[ ] B `<!--`", "[ ] C `-->`"],
    ],
    ["a comment's start in a fence", "```\n<!--\n```\n- [ ] A\n<!-- x -->", ["[ ] A"]],
    ["a fence in a comment", "<!--\n```\n- [ ] no\n```\n-->\n- [ ] A", ["[ ] A"]],
    ["front matter and HTML", "---\ntodo:\n- [x]\n---\n<details>\n- [ ] A\n</details>", ["[ ] A"]],
    [
      "links",
      "- [x](https://example.com)\n- [1] A source\n- [WIP] A tag\n- [ ] [Docs](a.md)\n\n[x]: a.md",
      ["[ ] [Docs](a.md)"],
    ],
    ["wrapped lines", "- [ ] Rig the\n  mast\n**Later**\n- [ ] Sail", ["[ ] Rig the mast", "[ ] Sail"]],
    ["boxes in headings", "## [x] A\n- [ ] B\n## [ ] C", ["[x] A", "[ ] B", "[ ] C"]],
    [
      "marks that tools disagree on",
      "- [-] A\n- [~] B\n- [?] C\n- [/] D",
      ["[>] A", "[!] B", "[ ] C", "[>] D"],
      [1, 2, 3],
    ],
    ["Kiro's marks", "- [-] A\n  - _Requirements: 1.1_\n- [~] B\n- [ ]* C", ["[>] A", "[ ] B", "[ ] C"]],
    ["a legend", "Legend: `[-]` = cancelled, `[~]` in progress\n\n- [-] A\n- [~] B", ["[-] A", "[>] B"]],
    [
      "stray boxes",
      "| [ ] | A |\n\n- [ ]\n- [ ] B\n\ntext\n\n    - [ ] C\n\n```\n- [ ] D",
      ["[ ] B", "[ ] C"],
      [1, 3, 8, 10],
    ],
    [
      "own ids",
      "- [ ] T003 [P] A\n- [ ] **T007**: B\n- [ ] [T009] C\n- [ ] T003 D",
      ["[ ] T003|[P] A", "[ ] T007|B", "[ ] T009|C", "[ ] T003 D"],
      [4],
    ],
    ["dotted ids", "- [ ] 1. A\n- [ ] 1.10 B\n- [ ] **Task 2: C**", ["[ ] 1|A", "[ ] 1.10|B", "[ ] 2|**C**"]],
    [
      "what only looks like an id",
      "- [ ] S3 bucket\n- [ ] 3 retries\n- [ ] 2.5 GB limit\n- [ ] UTF-8 names",
      ["[ ] S3 bucket", "[ ] 3 retries", "[ ] 2.5 GB limit", "[ ] UTF-8 names"],
    ],
    [
      "numbers that restart",
      "- [ ] Step 1: A\n- [ ] Step 2: B\n- [ ] Step 1: C",
      ["[ ] Step 1: A", "[ ] Step 2: B", "[ ] Step 1: C"],
    ],
    ["a numbered list", "Context:\n- slow\n\n3. A\n   1. part\n4. B and\n   more", ["[ ] 3|A", "[ ] 4|B and more"]],
    ["the list under Steps", "## Goals\n1. Fast\n## Steps\n1. A\n2. B ✅", ["[ ] 1|A", "[x] 2|B"]],
    ["two lists", "1. A\n\ntext\n\n1. B", ["[ ] A", "[ ] B"], [5]],
    ["step headings", "# P\n## Step 1: A\n1. part\n## Step 2 - B\n## Risks\n1. Rain", ["[ ] 1|A", "[ ] 2|B"]],
    ["a closing checklist", "## Step 1: A\n## Step 2: B\n## Verify\n- [ ] C\n- ✅ D", ["[ ] 1|A", "[ ] 2|B"], [1, 4]],
    [
      "phases beside one next step",
      "## Phase 1: A\n## Phase 2: B (done)\n## Next steps\n1. Review",
      ["[ ] 1|A", "[x] 2|B"],
    ],
    ["a list that may be no plan", "## Questions\n1. A?\n2. B?", ["[ ] 1|A?", "[ ] 2|B?"], [2]],
    [
      "a legend as a list",
      "Legend:\n- [-] Won't do\n- [x] Done\n\nSteps\n- [-] A\n- **[x]** B",
      ["[-] A", "[x] B"],
      [2, 3],
    ],
    ["numbered headings", "### 1. A\ntext\n### 2. B", ["[ ] 1|A", "[ ] 2|B"]],
  ])("reads %s", async (_kind, source, list, warned = []) => {
    expect(await read(source)).toMatchObject({ list, warned });
    expect(await read(`\ufeff${source.replaceAll("\n", "\r\n")}\r\n`)).toMatchObject({ list, warned });
  });

  it("finds the title, phases, subtasks, details and dependencies", async () => {
    const { title, steps } = await read(
      [
        "# Refit",
        "## Tasks",
        "### Hull",
        "- [ ] 1. Scrape",
        "  - both sides",
        "  - [ ] Bow",
        "- [ ] 1.1 Rinse",
        "### Rig",
        "#### Mast",
        "- Aloft",
        "  - [ ] 2. Step it (depends on 1, 1.1)",
        "- [ ] 3. Tune, which depends on Node 2",
      ].join("\n"),
    );
    const outline = steps.map(({ phase, parent, detail, after }) => [
      phase,
      parent?.key,
      detail,
      after?.map(({ key }) => key),
    ]);
    expect([title, ...outline]).toEqual([
      "Refit",
      ["Hull", undefined, "- both sides", undefined],
      ["Hull", "1", undefined, undefined],
      ["Hull", "1", undefined, undefined],
      ["Rig / Mast / Aloft", undefined, undefined, ["1", "1.1"]],
      ["Rig / Mast", undefined, undefined, undefined],
    ]);
  });

  it.each([
    ["(depends on 1 (the hull), 2)", ["1", "2"]],
    ["\n  - **Blocked by**: 1-2", ["1", "2"]],
    ["\n\n## Order\n- 3 depends on 2", ["2"]],
    ["(no longer depends on 1)", undefined],
    [", depends on 2 other services", undefined],
    ["\n  - Note: 2 depends on 1", undefined],
  ])("takes %j for the dependencies %j", async (text, after) => {
    const { steps } = await read(`- [ ] 1. A\n- [ ] 2. B\n- [ ] 3. C ${text}`);
    expect(steps[2]?.after?.map(({ key }) => key)).toEqual(after);
  });

  it("refuses a file with no steps, or too many", async () => {
    await expect(read("# Notes\n\n- a bullet\n\n| [ ] | a |")).rejects.toThrow(/No steps.*Line 5/);
    await expect(read("- [ ] A\n<<<<<<< HEAD\n")).rejects.toThrow("Line 2: The file has a merge conflict");
    await expect(read("- [ ] A\n".repeat(1001))).rejects.toThrow("limit of 1000");
    await expect(read("- [ ] A\n".repeat(99_000))).rejects.toThrow("99000 steps");
  });

  it("ticks any step by one character, and reads the rest as before", async () => {
    const box = fc.tuple(
      fc.constantFrom("- ", "-", "  * ", "\t1. ", "> + "),
      fc.constantFrom(" ", "-", "~"),
      fc.constantFrom("Rig", "帆 ⛵", "a [ ] b"),
    );
    const noise = fc.constantFrom("", "## Phase", "prose 𠮷", "<!-- 𠮷\n- [ ] no\n-->", "\n```\n- [ ] no\n```");
    const lines = fc.array(fc.tuple(noise, box), { minLength: 1, maxLength: 8 });
    const property = fc.asyncProperty(
      lines,
      fc.constantFrom("\n", "\r\n"),
      fc.constantFrom("", "\ufeff"),
      fc.nat(),
      async (given, end, mark, pick) => {
        const source =
          mark +
          given
            .map(([above, [bullet, state, text]]) => `${above}\n${bullet}[${state}] ${text}\n`)
            .join("")
            .replaceAll("\n", end);
        const { steps, list } = await read(source);
        expect(steps).toHaveLength(given.length);
        const index = pick % steps.length;
        const ticked = withTicks(source, new Map(steps.slice(index, index + 1).map((step) => [step, true])));
        expect([ticked.length, ticked.split("").filter((unit, at) => unit !== source[at])]).toEqual([
          source.length,
          ["x"],
        ]);
        expect((await read(ticked)).list).toEqual(list.with(index, `[x]${list[index]?.slice(3)}`));
      },
    );
    await fc.assert(property, { seed: 3 });
  });
});

describe("JSON", () => {
  it("reads Ralph's stories, and sets only passes", async () => {
    const source = `\ufeff{"description": "Refit",\r\n "userStories": [
      {"id": "US-001", "title": "Hull", "acceptanceCriteria": ["Dry"], "priority": 2, "passes" :  false},
      {"id": "US-002", "title": "Mast", "priority": 1, "passes": true},
      {"id": "US-003", "title": "Flag", "priority": 3}]}`;
    const { title, list, steps, warned } = await read(source, "prd.json.example");
    expect([title, list, steps[0]?.detail, warned]).toEqual([
      "Refit",
      ["[ ] US-001|Hull", "[x] US-002|Mast", "[ ] US-003|Flag"],
      "- Dry",
      [4],
    ]);
    expect(withTicks(source, new Map(steps.map((step) => [step, true])))).toBe(
      source.replace(":  false", ":  true").replace('{"id": "US-003"', '{ "passes": true,"id": "US-003"'),
    );
  });

  const subtasks = [
    { id: 1, title: "Cut", status: "review", dependencies: [] },
    { id: 2, title: "Sew", status: "deferred", dependencies: [1, "1.1"] },
  ];
  const tasks = [
    {
      id: 1,
      title: "Hull",
      status: "done",
      priority: "critical",
      subtasks: [{ id: 1, title: "Scrape", status: "cancelled" }],
    },
    { id: "2", title: "Sails", status: "in-progress", dependencies: ["1", 9], subtasks },
  ];

  it.each([{ tasks }, { other: { tasks: [{ title: "No" }] }, master: { tasks } }])(
    "reads Task Master's %j",
    async (document) => {
      const { list, steps, warnings } = await read(JSON.stringify(document), "tasks.json");
      expect(list).toEqual(["[x] 1|Hull", "[-] 1.1|Scrape", "[>] 2|Sails", "[!] 2.1|Cut", "[!] 2.2|Sew"]);
      expect(steps.at(-1)).toMatchObject({
        reason: "deferred",
        parent: { key: "2" },
        after: [{ key: "2.1" }, { key: "1.1" }],
      });
      expect(warnings.map(({ text }) => text(MESSAGES.en))).toEqual([
        ...("master" in document ? [expect.stringContaining("tag other was left out")] : []),
        "This step depends on 9, which is not in the plan.",
      ]);
    },
  );

  it.each([
    ['{"tasks": [\n{"title": "A"\n', "Line 3: The JSON ends too early"],
    ['{"tasks": [\n{title: "A"}]}', "Line 2: This is not JSON, where names and text need double quotes: title"],
    ['{"tasks": [{"title": "A"}\n{"title": "B"}]}', "Line 2: The JSON lacks a comma"],
    ['{"tasks": [\n{"id": 1}]}', "Line 2: title is required"],
    ['{"name": "a-package"}', "No steps"],
  ])("refuses %j", async (source, words) => {
    await expect(read(source, "tasks.json")).rejects.toThrow(words);
  });
});
