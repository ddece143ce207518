import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { bash, claudeProject, taskList, taskNote } from "../hosts/claude.js";
import { writeFiles } from "../support/scratch.js";

const RULE = "Never touch the billing tables";
const NOTE = "The importer drops rows whose phone number starts with +";
const START = taskList({
  action: "start",
  title: "Mend the importer",
  rules: [RULE],
  todos: [
    { content: "Reproduce the loss", status: "in_progress" },
    { content: "Parse international numbers", status: "pending" },
  ],
});
const ADVANCE = taskList({ action: "advance", id: 1 });
const WRITE_NOTE = taskNote({ file: "research", text: NOTE });

function expectBrief(text = "") {
  expect(text).toContain("Current step: #2 Parse international numbers");
  expect(text).toContain(RULE);
  expect(text).toContain(NOTE);
}

describe.each(["from tarball", "from git"] as const)("installed %s", (install) => {
  it("puts the step, the rules and the note in the first request after a compaction", async () => {
    const project = await claudeProject(install);
    const session = project.open({ args: ["--autocompact", "100000"] });
    const requests = await session.prompt(
      "Mend the importer.",
      START,
      WRITE_NOTE,
      ADVANCE,
      bash("cd src"),
      bash("true", 70_000),
    );

    expect(requests[0]?.tools.filter((name) => name.includes("taskkeel")).sort()).toEqual([
      "mcp__taskkeel__task_archive",
      "mcp__taskkeel__task_list",
      "mcp__taskkeel__task_note",
    ]);
    const compaction = requests.findIndex((request) => request.kind === "summary");
    expect(compaction).toBeGreaterThan(0);
    const next = requests[compaction + 1]?.text;
    expectBrief(next);
    // The history really is gone, so the brief is the only source.
    expect(next?.split(NOTE)).toHaveLength(2);
    expect(next).not.toContain("call task_list resume");
  });
});

it("restores the task when a session is resumed in a new process, and after /compact", async () => {
  const project = await claudeProject();
  const first = project.open();
  await first.prompt("Mend the importer.", START, WRITE_NOTE, ADVANCE);
  await first.end();

  const resumed = project.open({ args: ["--resume", first.id] });
  expectBrief((await resumed.prompt("Go on."))[0]?.latest);
  await resumed.prompt("/compact");
  const requests = await resumed.prompt("Finish.", taskList({ action: "advance", id: 2 }));
  expectBrief(requests[0]?.text);
  expect(requests[1]?.latest).toContain("All tasks completed!");
});

it("uses the project's root when Claude Code is started in a subfolder", async () => {
  const project = await claudeProject();
  const session = project.open({ cwd: join(project.folder, "src") });
  await session.prompt("Mend the importer.", START, WRITE_NOTE, ADVANCE);
  await session.prompt("/compact");

  expectBrief((await session.prompt("Go on."))[0]?.text);
  expect(existsSync(join(project.folder, ".taskkeel/current"))).toBe(true);
  expect(existsSync(join(project.folder, "src/.taskkeel"))).toBe(false);
});

it("says nothing in a project with no task, and with the trail off stores nothing", async () => {
  const project = await claudeProject();
  const requests = await project.open().prompt("List the files.", bash("ls"));

  expect(requests).toHaveLength(2);
  expect(requests[1]?.text).not.toContain("[Taskkeel");

  const root = join(project.folder, ".taskkeel");
  const data = join(project.folder, ".git/taskkeel");
  rmSync(data, { recursive: true });
  writeFiles(root, { "config.yaml": "trail: false" });
  await project.open().prompt("Make a file.", bash("touch a.txt"));
  expect(readdirSync(root)).toEqual(["config.yaml"]);
  expect(existsSync(data)).toBe(false);
});
