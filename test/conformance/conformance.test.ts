import { expect, it } from "vitest";
import type { Capabilities } from "../../src/hosts/host.js";
import { HOSTS } from "../../src/hosts/registry.js";
import { readFile } from "../support/scratch.js";
import { PROMPT, RULE } from "./recording.js";
import { replay } from "./replay.js";

// Every host passes the same test, on payloads that the real host sent. record.ts has the story that they tell.

const SUMMARY = "Some work was done.";

const saying = (answers: string[], words: string) => answers.filter((answer) => answer.includes(words));

it.each(HOSTS)("$title does what its capabilities say", async ({ name, capabilities }) => {
  const { answers, cli } = await replay(name);

  // A check fails, a file is written, the check passes, and the model stops with a step still open.
  expect(saying(answers.work, "#1 is completed: its check passed")).toHaveLength(1);
  expect(answers.work.join().includes("Still in progress: #2")).toBe(capabilities.stopReminder !== "none");
  const task = JSON.parse(await cli("status", "--task", "importer", "--json"));
  expect(task.todos).toMatchObject([{ verified: true }, { status: "in_progress" }]);

  // In Plan mode the model tries a write, and then a read.
  expect(saying(answers.plan, "Plan mode is on")).not.toEqual([]);
  if (capabilities.planMode === "denies_calls")
    expect(saying(answers.plan, "not known to be read-only")).toHaveLength(1);
  else expect(answers.plan[0]).toMatch(/"hide":\[[^\]]*write/);

  // The context fills up, and the host compacts it.
  const briefs = saying(answers.compaction, "Current step: #2 Parse numbers");
  expect(briefs.at(-1)).toContain(RULE);
  expect(briefs.at(-1)).not.toContain(SUMMARY); // The model has the host's summary already.
  if (capabilities.brief === "every_request") expect(briefs.length).toBeGreaterThan(1);

  const trail = await cli("trail", "--task", "importer");
  for (const fact of [PROMPT, "done.txt"]) expect(trail).toContain(fact);
  expect(trail).not.toContain("Got it. Thanks"); // Gemini CLI puts this in the model's mouth.
  expect(trail.includes(SUMMARY)).toBe(readFile(`test/conformance/recordings/${name}.jsonl`).includes(SUMMARY));
  // The write was denied before the compaction, whose summary may name any file.
  expect(trail.split(SUMMARY)[0]).not.toContain("denied.txt");

  // Another session keeps a list with the host's own tool.
  const { open, agents } = JSON.parse(await cli("status", "--json"));
  expect(agents.some(({ host }: { host?: string }) => host === name)).toBe(capabilities.agentStates.includes("turns"));
  expect(open).toHaveLength(capabilities.todoTools.length > 0 ? 2 : 1);
  expect(await cli("doctor")).not.toContain("A hook met a fault");
});

it.each(HOSTS)("$title is tested in the version that it names", ({ name, testedVersion }) => {
  const pins = `${readFile("test/hosts/package.json")}\n${readFile("test/astrbot/requirements.txt")}`.split("\n");
  expect(pins.find((line) => new RegExp(`\\b${name}\\b`).test(line))).toContain(testedVersion);
});

const yesOrNo = (value: boolean) => (value ? "yes" : "no");

const ROWS: { [Key in keyof Capabilities]-?: [string, (value: Capabilities[Key]) => string] } = {
  installsInto: ["`init` writes into", (place) => ({ project: "the project", named_folder: "`--dir`" })[place]],
  sharesSettingsWithWorktrees: ["One `init` serves every worktree", yesOrNo],
  transport: [
    "An event costs",
    (way) => ({ mcp_call: "a call to the MCP server", process: "a process", plugin: "a call from a plugin" })[way],
  ],
  brief: [
    "The brief comes",
    (when) =>
      ({
        after_compaction: "at start and after compaction",
        soon_after_compaction: "at start and soon after compaction",
        every_request: "with each request",
      })[when],
  ],
  contextLimit: ["A brief is kept within", (limit) => (limit ? `${limit.max.toLocaleString("en")} ${limit.unit}` : "")],
  trailByDefault: ["[The trail](carry-on.md) is on by default", yesOrNo],
  planMode: [
    "[Plan mode](supervision.md#plan-mode)",
    (how) => ({ denies_calls: "denies calls", removes_tools: "removes tools" })[how],
  ],
  stopReminder: [
    "Stop reminder",
    (how) => ({ holds_the_stop: "yes", starts_a_turn: "as a new turn", none: "no" })[how],
  ],
  todoTools: ["Mirrored todo tools", (tools) => tools.map((tool) => `\`${tool}\``).join(", ")],
  identifiesSubagents: ["Subagents are kept from changing the list", yesOrNo],
  followsClear: ["The task stays bound when the conversation is cleared", yesOrNo],
  agentStates: ["[The agent's state](dashboard.md#agents) follows", (states) => states.join(", ")],
  statusLine: ["Its status line can run a command", yesOrNo],
};

it("has the capabilities in the manual, which `npm run test:update` rewrites", async () => {
  const row = (label: string, cells: string[]) => `| ${[label, ...cells].join(" | ")} |\n`.replace(/ +/g, " ");
  const table = [
    row(
      "",
      HOSTS.map(({ title }) => title),
    ),
    `|${"---|".repeat(HOSTS.length + 1)}\n`,
    row(
      "Version tested",
      HOSTS.map(({ testedVersion }) => testedVersion),
    ),
    ...Object.entries(ROWS).map(([key, [label, show]]) =>
      row(
        label,
        HOSTS.map(({ capabilities }) => show(capabilities[key])),
      ),
    ),
  ];
  const page = readFile("docs/coding-agents.md").replace(/^(\|.*\n)+/m, table.join(""));
  await expect(page).toMatchFileSnapshot("../../docs/coding-agents.md");
});
