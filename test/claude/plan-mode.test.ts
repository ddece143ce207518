import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { claudeProject, taskList, taskNote } from "../hosts/claude.js";
import { readFile, writeFiles } from "../support/scratch.js";
import { call } from "../support/scripted-model.js";

const PLAN = ["--permission-mode", "plan"];
const LOCAL = ".claude/settings.local.json";
const START = taskList({ action: "start", workspace_slug: "pier", todos: ["Survey"] });
const NOTE = taskNote({ file: "research", text: "The piles are rotten." });
const DONE = { text: "Shall I go on?" };
const REFUSAL = "Not now, thank you.";

// With nobody to ask, Claude Code refuses each call for which it would have opened a dialog.
describe("in Claude Code's own plan mode", () => {
  it.each(["", "src"])("all three tools run without a question, when started in %j", async (below) => {
    const { open, folder, status } = await claudeProject();
    const session = open({ args: PLAN, cwd: join(folder, below) });
    const read = call("mcp__taskkeel__task_archive", { action: "read", slug: "pier", file: "research" });
    const requests = await session.prompt("Plan the repair.", START, NOTE, read, DONE);
    expect(requests.at(-1)?.latest).toContain("The piles are rotten.");
    expect(JSON.parse(session.output.at(-1) ?? "").permission_denials).toEqual([]);
    expect(await status("--session", session.id)).toMatchObject({ todos: [{ content: "Survey" }] });
  });

  it.each([
    ["an ask rule for the tool", { allow: ["mcp__taskkeel"], ask: ["mcp__taskkeel__task_list"] }],
    ["an ask rule for the server", { allow: ["mcp__taskkeel"], ask: ["mcp__taskkeel"] }],
    ["an ask rule with a wildcard", { allow: ["mcp__taskkeel"], ask: ["mcp__taskkeel__*"] }],
    ["no allow rule", {}],
  ])("the user decides if they have %s", async (_rule, permissions) => {
    const { open, folder, status } = await claudeProject();
    writeFiles(folder, { [LOCAL]: JSON.stringify({ ...JSON.parse(readFile(folder, LOCAL)), permissions }) });
    // The person answers only after the hook has had its say, which shows as the agent waiting.
    const onPermission = async () => {
      await expect.poll(async () => (await status()).agents[0]?.waiting_for, { timeout: 15_000 }).toBe("permission");
      return { behavior: "deny", message: REFUSAL };
    };
    const requests = await open({ args: PLAN, onPermission }).prompt("Plan the repair.", START, DONE);
    expect(requests.at(-1)?.latest).toContain(REFUSAL);
  });

  it.each(["ask", "deny"])("a rule of the kind %s holds even if it is in no settings file", async (kind) => {
    const { open, taskkeel } = await claudeProject();
    const settings = JSON.stringify({ permissions: { [kind]: ["mcp__taskkeel__task_note"] } });
    await open({ args: [...PLAN, "--settings", settings] }).prompt("Plan the repair.", START, NOTE, DONE);
    const notes = await taskkeel("call", "task_archive", '{"action": "read", "slug": "pier", "file": "research"}');
    expect(notes).toMatchObject({ code: 0, stdout: expect.not.stringContaining("rotten") });
  });
});
