import fc from "fast-check";
import { expect, it } from "vitest";
import { MESSAGES } from "../../messages/index.js";
import type { TrailEntry, TrailFact } from "../../trail/rules/entry.js";
import { storedBytes, trimTrail } from "../../trail/rules/trim.js";
import { trailBrief } from "./trail-brief.js";

const stamped = (facts: TrailFact[]): TrailEntry[] =>
  facts.map((fact) => ({ at: "2026-03-14T12:00:00.000Z", session: "s", ...fact }));
const briefOf = (facts: TrailFact[], max = 4000, m = MESSAGES.en) =>
  trailBrief({ slug: "t", entries: stamped(facts) }, max, m);
const said = (text: string): TrailFact => ({ kind: "message", text });
const edit = (path: string): TrailFact => ({ kind: "edit", path });
const ran = (command: string, output = ""): TrailFact => ({
  kind: "run",
  command,
  outcome: "failure",
  output,
  test: true,
});

it("tells what happened in order, as history", () => {
  const facts: TrailFact[] = [
    said("Mend the importer.\nNever touch billing."),
    { kind: "plan", text: "# Plan\n1. Parse" },
    ...["src/db/query.ts", "README.md", "src/db/pool.ts", "src/main.ts", "README.md"].map(edit),
    ran("npm test", "ok a\nFAIL b\nok c"),
    { kind: "message", text: "yes", question: "Commit anyway?" },
    { kind: "commit", hash: "1a2b3c4", subject: "Parse numbers" },
    edit("src/main.ts"),
  ];
  expect(briefOf(facts).split("\n")).toEqual([
    MESSAGES.en.trail.label,
    "- User: Mend the importer. Never touch billing.",
    "- User approved the plan: Plan: 1. Parse",
    "- Ran `npm test`: failed (files edited since)",
    "  > FAIL b",
    '- User, asked "Commit anyway?": yes',
    "- Committed 1a2b3c4 Parse numbers",
    "Files edited: README.md, src/{db/{pool.ts, query.ts}, main.ts}",
  ]);
});

it("gives up the oldest messages, then commits, and last the two ends and the test run", () => {
  const messages = Array.from({ length: 30 }, (_, n) => said(`Message ${n}: ${"word ".repeat(15)}`));
  const facts = [
    ...messages.slice(0, 5),
    edit("a.ts"),
    ran("make"),
    { kind: "commit", subject: "Mend ".repeat(19) } as const,
    ...messages.slice(5),
  ];
  const shown = (max: number) =>
    briefOf(facts, max)
      .match(/(?<=Message )\d+|make|a\.ts|Committed/g)
      ?.join(" ");
  expect(shown(4000)).toMatch(/^0 1 2 3 4 make Committed 5 .* 29 a\.ts$/);
  expect(shown(800)).toBe("0 make Committed 27 28 29 a.ts");
  expect(shown(500)).toBe("0 make 29 a.ts");
  expect(briefOf(facts, 800)).toMatch(/excerpt.*task_archive read, slug "t"\.$/);
});

it("keeps both ends of a paste, since the request may be at either", () => {
  expect(briefOf([said(`Look at this: ${"log ".repeat(4000)} Why does it hang?`)])).toMatch(
    /Look at this.*….*Why does it hang\?\n.*excerpt/,
  );
});

it("gives a long request whole while there is room", () => {
  const request = `${"Do this. ".repeat(130)}Never use lodash. ${"Do that. ".repeat(130)}`.trim();
  expect(briefOf([said(request), said("Go on")])).toContain(request);
});

const replied = (text: string): TrailFact => ({ kind: "reply", text });

it("keeps a constraint from the middle of a long message, a recommendation and a finding, before polling", () => {
  const filler = (topic: string) =>
    Array.from({ length: 40 }, (_, n) => `The ${topic} has a part called p${n}.`).join(" ");
  const polls = Array.from({ length: 40 }, (_, n) => replied(`The build is still running after ${n} minutes.`));
  const facts = [
    said("Speed up the export."),
    said(`${filler("report")} Never change the column order. ${filler("ledger")}`),
    replied(`${filler("queue")} I recommend streaming, since batches need 4 GB. What is your preference?`),
    said("go with your recommendation"),
    replied("Now let me look. The index is ruled out, because the query plan already uses it."),
    ...polls,
  ];
  const brief = briefOf(facts, 1500);
  expect(brief).toMatch(/Never change the column order.*I recommend streaming.*go with your.*index is ruled out/s);
  expect(brief.match(/still running/g)?.length).toBeLessThanOrEqual(3);
});

it("leaves out what the host has kept through its compaction", () => {
  const refusal = { kind: "message", text: "Use pnpm", refused: "npm i" } as const;
  const entries = stamped([
    said("Mend it"),
    replied("It is the cache."),
    refusal,
    { kind: "summary", text: "A summary." },
  ]);
  const after = (keepsUserMessages: boolean) =>
    trailBrief({ slug: "t", entries, compacted: { session: "s", keepsUserMessages } }, 4000, MESSAGES.en)
      .split("\n")
      .slice(1);
  expect(after(true)).toEqual(["- Agent: It is the cache.", "- User refused `npm i`: Use pnpm"]);
  expect(after(false)).toEqual(["- User: Mend it", ...after(true)]);
});

it.each([
  ["cd api && npm test", "cd web && npm test", true],
  ["pytest", "pytest tests/a.py", true],
  ["pytest -x tests/a.py", "pytest -q 2>&1", false],
  ["npm test", "cd web && npm test", true],
  ["make lint", "make fmt && make lint && make test", false],
  ["go test ./store", "go test ./...", false],
])("after %j failed and %j passed, keeps the failure: %s", (failed, passed, kept) => {
  const brief = briefOf([ran(failed), { ...ran(passed), outcome: "success" } as TrailFact]);
  expect(brief.includes(`\`${failed}\`: failed`)).toBe(kept);
});

it("shows what failed from above a long stack trace, and then the totals", () => {
  const output = `not ok 1 - keeps rows\nAssertionError: 2 !== 3\n${"    at run (node:internal/test:1:1)\n".repeat(30)}# fail 1`;
  expect(briefOf([ran("node --test", output)])).toMatch(/> not ok 1 - keeps rows\n.*2 !== 3\n(.*\n)*.*> # fail 1$/);
});

const text = fc.oneof(
  fc.string({ unit: "binary", maxLength: 40 }),
  fc.lorem({ maxCount: 150, size: "max" }),
  fc.constant("a\n- User: b"),
);
const facts = fc.array(
  fc.oneof(
    text.map(said),
    text.map(edit),
    text.map((words): TrailFact => ({ kind: "reply", text: words })),
    text.map((output) => ran("make", output)),
    fc.record({ kind: fc.constant("message" as const), text, question: text }),
  ),
  { maxLength: 60, size: "max" },
);

it("stays within its budget, and lets no stored text start a line", () => {
  fc.assert(
    fc.property(
      facts,
      fc.integer({ min: 150, max: 4000 }),
      fc.constantFrom(MESSAGES.en, MESSAGES.zh),
      (given, max, m) => {
        const brief = briefOf(given, max, m);
        expect(brief.length).toBeLessThanOrEqual(max);
        expect(brief.isWellFormed()).toBe(true);
        expect(brief).not.toMatch(/^- User: b$/m);
      },
    ),
    { seed: 12, numRuns: 150 },
  );
});

it("trims a trail to the user's words and the last edit of each file before old runs", () => {
  const entries = stamped([
    said("First"),
    edit("a.ts"),
    said("Second"),
    ...Array.from({ length: 200 }, (_, n) => ran(`make ${n}`)),
  ]);
  const kept = trimTrail(entries, 5000);
  expect(kept.reduce((sum, entry) => sum + storedBytes(entry), 0)).toBeLessThanOrEqual(5000);
  expect(kept).toEqual([...entries.slice(0, 3), ...entries.slice(3 - kept.length)]);
});

it("drops what the agent meant to look at, and keeps a correction and a statement in bold before other words", () => {
  const filler = Array.from({ length: 30 }, (_, n) => `The queue has a part that is called p${n}.`).join(" ");
  const facts = [
    said("Speed up the export."),
    replied(`Let me read the exporter and its callers. ${filler}`),
    replied(`Now let me revert the change to the reader.\n**Exports will be streamed in pages of rows.**\n${filler}`),
    said("Good."),
    replied("Done."),
  ];
  expect(briefOf(facts, 700)).toMatch(/revert the change.*streamed in pages/s);
  expect(briefOf(facts)).not.toContain("Let me read");
});

it("names the last action of each sort, and quotes a failure only while it is the newest", () => {
  const action = (command: string, output = ""): TrailFact => ({
    kind: "action",
    command,
    outcome: output ? "failure" : "success",
    output,
  });
  const facts = [action("git push a", "refused"), action("git pull", "offline"), action("git push b")];
  expect(
    briefOf([...facts, action("git merge main", "CONFLICT (content): a.ts")])
      .split("\n")
      .slice(1),
  ).toEqual([
    "- Ran `git pull`: failed",
    "- Ran `git push b`: done",
    "- Ran `git merge main`: failed",
    "  > CONFLICT (content): a.ts",
  ]);
});
