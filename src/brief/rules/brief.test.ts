import fc from "fast-check";
import { expect, it } from "vitest";
import { MESSAGES } from "../../messages/index.js";
import { noteEntries } from "../../task/rules/notes.js";
import type { Task } from "../../task/rules/task.js";
import { brief } from "./brief.js";

const task: Task = {
  id: "t",
  slug: "harbour",
  place: "current",
  title: "Survey the harbour",
  tags: [],
  cwd: "",
  rules: ["Stay inside the breakwater"],
  next_id: 5,
  todos: [
    { id: 1, content: "Rig the boat", status: "completed", check: "make rig", verified: false },
    { id: 2, content: "Sound the bay", status: "in_progress", check: "make depth" },
    { id: 3, content: "Ink the map", status: "pending" },
    { id: 4, content: "Get a permit", status: "blocked" },
  ],
};
const NO_NOTES = { research: "", design: "", note: "" };
const briefOf = (changes: Partial<Task>, notes: object, maxChars = 4000, maxNoteChars?: number) =>
  brief(
    { task: { ...task, ...changes }, mode: "build", notes: { ...NO_NOTES, ...notes } },
    { maxChars, maxNoteChars },
    MESSAGES.en,
  );
const entries = (name: string) =>
  Array.from({ length: 200 }, (_, n) => `${name} finding ${n} ${"~".repeat(40)}`).join("\n\n");

it("gives everything when it fits", () => {
  expect(briefOf({}, { research: "# Research\n\n## Tides\n- Low at six\n\n## Winds\n- \n" })).toMatchInlineSnapshot(`
    "[Taskkeel brief: saved state of a task, not a new request]
    Task: Survey the harbour [1/4] (harbour). Mode: Build.
    Current step: #2 Sound the bay (check: make depth)
    The user's rules:
    - Stay inside the breakwater
    Still to do:
    - #3 Ink the map
    - #4 Get a permit (blocked)
    Newest in the research file:
    # Research
    ## Tides
    - Low at six
    Finished:
    - #1 Rig the boat (claimed)"
  `);
});

it("keeps the newest entries of every note, and says how to read the rest", () => {
  const text = briefOf({}, { research: entries("R"), design: "x".repeat(50_000), note: entries("N") });
  expect(text.length).toBeLessThanOrEqual(4000);
  for (const part of ["R finding 199", "N finding 199", "xxx…", "#3 Ink the map", "task_note with no text"])
    expect(text).toContain(part);
  expect(text).not.toContain("R finding 0 ");
});

it("holds each note to its share in a brief for every request", () => {
  expect(briefOf({}, { research: entries("R") }, 4000, 120).match(/R finding \d+/g)).toEqual([
    "R finding 198",
    "R finding 199",
  ]);
});

it("never cuts a rule, and stays under the hosts' limit with everything at its maximum", () => {
  const rules = Array.from({ length: 20 }, (_, n) => `${n}`.padEnd(300, "r"));
  const todos = Array.from({ length: 200 }, (_, n) => ({
    id: n + 1,
    content: "t".repeat(2000),
    check: "c".repeat(500),
    status: n === 0 ? ("in_progress" as const) : ("pending" as const),
  }));
  for (const budget of [1, 4000, 100_000]) {
    const text = briefOf({ rules, todos, title: "T".repeat(200) }, { note: entries("N") }, budget);
    for (const rule of rules) expect(text).toContain(rule);
    expect(text).toContain("todos: 199");
    expect(text.length).toBeLessThan(9700);
  }
});

it("keeps to any budget that the essentials fit in", () => {
  const note = fc.array(fc.string({ maxLength: 900, size: "max" })).map((blocks) => blocks.join("\n\n"));
  fc.assert(
    fc.property(
      fc.record({ research: note, design: note, note }),
      fc.integer({ min: 450, max: 5000 }),
      (notes, budget) => {
        expect(briefOf({}, notes, budget).length).toBeLessThanOrEqual(budget);
      },
    ),
    { seed: 3 },
  );
});

it("keeps the end of a long list, and a heading that says something", () => {
  const research = `## Findings\n${entries("- R").replaceAll("\n\n", "\n")}`;
  const text = briefOf({}, { research, design: "# Root cause is the cache TTL\n\n## Open questions\n" });
  for (const part of ["R finding 199", "Root cause is the cache TTL"]) expect(text).toContain(part);
});

it.each([
  "# Use SQLite",
  "# Use SQLite\n## No ORM\n",
  "Found it.\n\n## Use SQLite",
  "# Use SQLite\n\n## Why\nIt is small.",
])("keeps a heading with no text under it, in %j", (design) => {
  const text = briefOf({}, { design });
  for (const line of design.split("\n")) expect(text).toContain(line);
});

it("says so if rules that were added past the limit do not fit", () => {
  const text = briefOf({ rules: Array.from({ length: 40 }, (_, n) => `${n}`.padEnd(300, "r")) }, {});
  expect(text).toMatch(/task_archive read, slug "harbour".$/);
  expect(text.length).toBeLessThan(9700);
});

it("keeps a code block in one entry, and survives one that is never closed", () => {
  expect(noteEntries("```sh\n# a comment\n\nls\n```\n\nnext")).toEqual(["```sh\n# a comment\n\nls\n```", "next"]);
  expect(noteEntries("```\nopen\n\nlater")).toEqual(["```\nopen", "later"]);
});
