import { expect, it } from "vitest";
import { callText, preview } from "./activity.js";

it("masks a credential in a call's arguments, also one that the cut would split", async () => {
  const input = { apiKey: "hunter2", text: '{"password": "hunter2"}' };
  expect(await preview(callText({ name: "login", input }))).not.toContain("hunter2");
  expect(await preview(`${"word ".repeat(28)}echo hunter2 | sudo -S true`)).not.toContain("hunter2");
});

it("gives one short line", async () => {
  expect(await preview("git log -p\n  -- src/tokens.ts")).toBe("git log -p -- src/tokens.ts");
  expect((await preview("word ".repeat(1e6))).length).toBeLessThanOrEqual(160);
});

it("tells of a call to one of Taskkeel's own tools in plain words", async () => {
  const note = { file: "note", text: "Log in with\npassword=hunter2", replace: true };
  expect(await preview(callText({ name: "task_note", input: note }))).toBe("note · Log in with password=***");
  expect(callText({ name: "task_list", input: { id: 5, action: "advance" } })).toBe("advance · 5");
});

it("shows a plan that is up for approval as its text, or by its file", () => {
  expect(callText({ name: "ExitPlanMode", input: { plan: '# Refit\n1. Say "go"' } })).toBe('# Refit\n1. Say "go"');
  expect(callText({ name: "exit_plan_mode", input: { plan_filename: "refit.md" } })).toBe("refit.md");
});
