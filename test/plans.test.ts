import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CLI_MESSAGES } from "../src/cli/messages/index.js";
import { project } from "./support/project.js";
import { taskkeel } from "./support/run.js";
import { readFile, scratch } from "./support/scratch.js";

const PLAN =
  "# Refit\n\n## Hull\n- [x] T001 Scrape\n- [ ] T002 Paint \u001b[2J\n  - [~] Bow\n\n## Rig\n- [ ] T007 Mast\n";

it("shows what a plan file holds, and stores nothing, on a dry run", async () => {
  const { cli, cwd } = await project({ "PLAN.md": PLAN });
  expect((await cli("import", "../PLAN.md", "--dry-run")).stdout).toMatchInlineSnapshot(`
    "Refit  1/4
    PLAN.md

    Hull  1/3
    [x]  #1 T001  Scrape
    [ ]  #2 T002  Paint [2J
    [!]  #1001    · Bow      deferred

    Rig  0/1
    [ ]  #7 T007  Mast

    Line 6: [~] means different things to different tools. It was read as blocked.
    Read 4 steps, 1 done. 0 have a check.
    Dry run: nothing was written.
    "
  `);
  expect(existsSync(join(cwd, ".taskkeel"))).toBe(false);
  expect(await cli("import", "PLAN.md")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("There is no file"),
  });
});

it("lets a person change steps in their own words, even in Plan mode", async () => {
  const { cli, cwd } = await project({ "PLAN.md": PLAN });
  expect((await cli("import", "../PLAN.md")).stdout).toContain(CLI_MESSAGES.en.plan.linked("PLAN.md"));
  await cli("mode", "plan");
  const todo = async (...words: string[]) => (await cli("todo", ...words)).stdout.split("\n")[0];
  expect([
    await todo("add", "Bend", "the sails", "--id", "T008", "--after", "T007,2", "--check", "make"),
    await todo("block", "T007", "no", "crane"),
    await todo("skip", "Bow", "--reason", "Not needed"),
    await todo("edit", "8", "Sails", "--check", ""),
    await todo("remove", "T008"),
  ]).toEqual([
    "added #8 T008 Bend the sails (check: make) (after: #7, #2)",
    "#7 T007 Mast: pending → blocked (no crane)",
    "#1001 Bow: blocked → cancelled (Not needed)",
    "edited #8 T008 Sails (no check) (was: Bend the sails)",
    "dropped #8 T008 Sails",
  ]);
  await todo("done", "2");
  expect(readFile(cwd, "PLAN.md")).toBe(PLAN.replace("[ ] T002", "[x] T002"));

  await cli(
    "call",
    "task_list",
    '{"action": "start", "parallel": true, "workspace_slug": "other", "todos": ["A", "B"]}',
  );
  expect(await cli("todo", "done", "1")).toMatchObject({ code: 1, stderr: expect.stringContaining("--task") });
  expect((await cli("todo", "done", "1", "--task", "other")).stdout).toContain("A [1/2]");
  expect((await cli("todo", "skip", "2", "--task", "other")).stdout).toContain(
    "No step is left, and the task stays open. taskkeel close other archives it.",
  );
  expect(await cli("close", "other")).toMatchObject({ code: 0, stdout: expect.stringContaining("other") });
  expect((await cli("archive", "list")).stdout).toContain("other");
});

it("reads a file from outside the project once, and leaves it alone", async () => {
  const { cli } = await project();
  const elsewhere = scratch({ "PLAN.md": PLAN });
  expect((await cli("import", join(elsewhere, "PLAN.md"))).stdout).toContain(CLI_MESSAGES.en.plan.notLinked);
  expect(await cli("todo", "done", "T007")).toMatchObject({ code: 0 });
  expect(readFile(elsewhere, "PLAN.md")).toBe(PLAN);
});

it("picks up a person's tick in a hook's own process", async () => {
  const { cli, cwd, edit, env } = await project({ "PLAN.md": PLAN });
  await cli("import", "../PLAN.md");
  edit("PLAN.md", "[ ] T002", "[x] T002");
  const input = JSON.stringify({ hook_event_name: "SessionStart", source: "startup", session_id: "s" });
  expect((await taskkeel(["hook", "claude"], { cwd, env, input })).stdout).toContain("Next step: #7 T007 Mast");
});
