import fc from "fast-check";
import { expect, it } from "vitest";
import { TaskkeelError } from "../../errors/errors.js";
import { MESSAGES } from "../../messages/index.js";
import { type PlanStep, withTicks } from "./plan.js";
import { readPlan } from "./read-plan.js";

const RUNS = 600;
const pieces = (maxLength: number, ...units: string[]) =>
  fc.string({ unit: fc.constantFrom(...units), maxLength, size: "max" });

const MARKDOWN = fc
  .array(
    fc.tuple(
      pieces(2, "- ", "- ", "* ", "1. ", "  ", "\t", "> ", "## ", "```", "<!--", "-->", "---", "| ", "\ufeff"),
      fc.constantFrom("[ ] ", "[ ] ", "[x] ", "[]", "[ X ] ", "[-]* ", "[✔️] ", "[🚧] ", "[!]", "[", "", ""),
      pieces(
        4,
        ...[
          "Rig ",
          "帆𠮷",
          "T001 ",
          "T002 ",
          "1.1 ",
          "Step 2: ",
          "(after T001)",
          "(depends on T002)",
          "[P] ",
          "Legend",
        ],
        ...["(check: `a`)", "Check: `b`", "`", "**", "~~", "[-] = cancelled", "[ ]", "(", "\0", "\u2028"],
      ),
      fc.constantFrom("\n", "\n", "\n\n", "\r\n", "\r"),
    ),
    { minLength: 1, maxLength: 8 },
  )
  .map((lines) => lines.flat().join(""));

const value = fc.oneof(
  fc.constantFrom(1, 2, "1.1", "done", "pending", "帆", true, false, null),
  fc.jsonValue({ maxDepth: 1 }),
);
const { item } = fc.letrec((tie) => ({
  item: fc.record(
    {
      title: fc.constantFrom("Rig", "帆 (check: `a`)", 7),
      ...{ id: value, status: value, passes: value, priority: value, check: value, details: value },
      dependencies: fc.array(value, { maxLength: 2 }),
      subtasks: fc.oneof({ maxDepth: 2 }, fc.constant([]), fc.array(tie("item"), { maxLength: 2 })),
    },
    { requiredKeys: ["title"] },
  ),
}));
const JSON_PLAN = fc
  .tuple(fc.array(item, { minLength: 1, maxLength: 3 }), fc.nat(3), fc.nat(2), fc.option(fc.nat(), { freq: 2 }))
  .map(([tasks, shape, indent, damage]) => {
    const text = JSON.stringify([tasks, { tasks }, { userStories: tasks }, { master: { tasks } }][shape], null, indent);
    return damage === null ? text : text.slice(0, damage % text.length) + text.slice((damage % text.length) + 1);
  });

const apartFromStatus = (
  { key, content, detail, check, parent, after = [] }: PlanStep,
  _: number,
  all: PlanStep[],
) => ({
  ...{ key, content, detail, check },
  links: [parent, ...after].map((step) => step && all.indexOf(step)),
});

it.each([
  ["PLAN.md", MARKDOWN],
  ["tasks.json", JSON_PLAN],
])("reads any %s or refuses it in words, and a tick changes nothing but its own step", async (path, text) => {
  let ticks = 0;
  const property = fc.asyncProperty(text, fc.nat(), async (source, pick) => {
    const plan = await readPlan(source, { path }).catch((error) => void expect(error).toBeInstanceOf(TaskkeelError));
    if (!plan) return;
    for (const { line, text } of plan.warnings)
      expect([line > 0, text(MESSAGES.en)]).toEqual([true, expect.any(String)]);
    const step = plan.steps[pick % plan.steps.length] as PlanStep;
    const [tick] = step.ticks;
    if (!tick) return;
    ticks++;

    const done = step.status !== "completed";
    const ticked = withTicks(source, new Map([[step, done]]));
    const [start, end] = [source.slice(0, tick.offset), source.slice(tick.offset + tick.length)];
    expect([ticked.startsWith(start), ticked.endsWith(end), ticked.isWellFormed()]).toEqual([true, true, true]);
    if (plan.reading === "checkboxes")
      expect(`${start.trimEnd().at(-1)}${source.slice(start.length, source.length - end.length)}`).toMatch(
        /^\[(?:\S\ufe0f?|\s*\]?)$/u,
      );
    const { steps } = await readPlan(ticked, { path, reading: plan.reading });
    expect(steps.map(apartFromStatus)).toEqual(plan.steps.map(apartFromStatus));
    expect(steps.map(({ status }) => status === "completed")).toEqual(
      plan.steps.map((each) => (each === step ? done : each.status === "completed")),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: RUNS });
  expect(ticks).toBeGreaterThan(RUNS / 4);
});

it("comes to an end on a very long line of openings, and refuses endless nesting", async () => {
  for (const opening of [" ", "`", "[", "<!--", "(check: `a", "(after "])
    expect((await readPlan(`- [ ] Rig ${opening.repeat(30_000)}.`, { path: "PLAN.md" })).steps).toHaveLength(1);
  const nested = "[".repeat(30_000) + "]".repeat(30_000);
  await expect(readPlan(nested, { path: "tasks.json" })).rejects.toThrow("nested too deeply");
});

it("takes a check as it is written, whatever it holds", async () => {
  const command = pieces(
    8,
    ..."`()（）[]*_\\|&;#<>$\"' ",
    "  ",
    "\t",
    "a",
    "帆",
    "[ ]",
    "check: ",
    "<!--",
    "-->",
    "T002",
    "[P]",
    "(after T002)",
  )
    .map((text) => text.trim())
    .filter(Boolean);
  const place = fc.constantFrom(" (check: %)", "（检查：%）", "\n  - Check: %", "\r\n  **Verify:** %.");
  const property = fc.asyncProperty(command, place, async (check, form) => {
    const fence = "`".repeat(1 + Math.max(0, ...(check.match(/`+/g) ?? []).map(({ length }) => length)));
    const source = `- [ ] T001 Paint${form.replace("%", () => `${fence} ${check} ${fence}`)}\n- [ ] T002 Sail\n`;
    const { steps } = await readPlan(source, { path: "PLAN.md" });
    expect(steps.map(({ content, check, after }) => ({ content, check, after }))).toEqual([
      { content: "Paint", check },
      { content: "Sail" },
    ]);
  });
  await fc.assert(property, { seed: 2, numRuns: RUNS });
});
