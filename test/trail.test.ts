import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { trailSlug } from "../src/trail/rules/entry.js";
import { project } from "./support/project.js";
import { taskkeel } from "./support/run.js";
import { readFile, writeFiles } from "./support/scratch.js";

/** A project in which hook processes get payloads in the shapes that the hosts send. */
async function hooked(host: string) {
  const { cwd, env, ...rest } = await project();
  const plans = join(rest.home, "plans");
  const hook = async (hook_event_name: string, fields: object, session_id = "s") => {
    const input = JSON.stringify({ hook_event_name, session_id, cwd, ...fields });
    return (await taskkeel(["hook", host], { cwd, env: { ...env, GEMINI_PLANS_DIR: plans }, input })).stdout;
  };
  const trail = async (...flags: string[]) =>
    JSON.parse((await rest.cli("trail", "--json", ...flags)).stdout)
      .text.replace(/^[\d-]+ [\d:]+ /gm, "")
      .split("\n");
  return { ...rest, cwd, plans, hook, trail };
}

const QUESTIONS = {
  questions: [
    { id: "store", question: "Which store?" },
    { id: "more", question: "Skipped?" },
  ],
};
const ANSWERED = 'User, asked "Which store?": Files';

it("records Claude Code's answers and plan, and none of its notifications", async () => {
  const { hook, trail } = await hooked("claude");
  await hook("UserPromptSubmit", { prompt: "<ide_opened_file>a.ts is open</ide_opened_file>\nMend it" });
  await hook("UserPromptSubmit", {
    prompt: "<task-notification>\n<status>done</status>\n</task-notification>\nRead the output.",
  });
  await hook("PostToolUse", {
    tool_name: "AskUserQuestion",
    tool_input: QUESTIONS,
    tool_response: { answers: { "Which store?": "Files" } },
  });
  await hook("PostToolUse", { tool_name: "ExitPlanMode", tool_input: {}, tool_response: { plan: "Parse" } });
  await hook("PostToolUseFailure", {
    tool_name: "Bash",
    tool_input: { command: "make" },
    error: "Exit code 2\nNo rule",
  });
  expect(await trail()).toEqual([
    "User: Mend it",
    ANSWERED,
    "User approved the plan: Parse",
    "Ran `make`: failed",
    "  > No rule",
  ]);
});

it("records Codex's answers, plan and every file of a patch", async () => {
  const { hook, trail, home } = await hooked("codex");
  const reply = { role: "assistant", content: [{ text: "<proposed_plan>\nParse\n</proposed_plan>" }] };
  writeFiles(home, { "rollout.jsonl": JSON.stringify({ type: "response_item", payload: reply }) });
  await hook("UserPromptSubmit", { prompt: "<subagent_notification>done</subagent_notification>" });
  await hook("PostToolUse", {
    tool_name: "request_user_input",
    tool_input: QUESTIONS,
    tool_response: '{"answers":{"store":{"answers":["Files"]}}}',
  });
  await hook("UserPromptSubmit", { prompt: "Implement the plan.", transcript_path: join(home, "rollout.jsonl") });
  await hook("PostToolUse", {
    tool_name: "apply_patch",
    tool_input: { command: "*** Add File: a.ts\n*** Delete File: b.ts" },
  });
  expect(await trail()).toEqual([ANSWERED, "User approved the plan: Parse", "Edited a.ts, b.ts"]);
});

it("records Gemini CLI's answers and plan, and no attached file", async () => {
  const { hook, trail, plans } = await hooked("gemini");
  writeFiles(plans, { "p.md": "Parse" });
  await hook("BeforeAgent", {
    prompt: "<hook_context>Theirs</hook_context>\n\nMend @a.ts\n--- Content from referenced files ---\ncode",
  });
  await hook("AfterTool", {
    tool_name: "ask_user",
    tool_input: QUESTIONS,
    tool_response: { llmContent: '{"answers":{"0":"Files"}}' },
  });
  await hook("AfterTool", {
    tool_name: "ask_user",
    tool_input: QUESTIONS,
    tool_response: { llmContent: "User dismissed the dialog." },
  });
  await hook("AfterTool", {
    tool_name: "exit_plan_mode",
    tool_response: { returnDisplay: `Plan approved: ${join(plans, "p.md")}` },
  });
  expect(await trail()).toEqual(["User: Mend @a.ts", ANSWERED, "User approved the plan: Parse"]);
});

it("prints, searches and erases trails from the command line", async () => {
  const { hook, trail, cli } = await hooked("claude");
  expect((await cli("init", "claude")).stdout).toMatch(
    /^Your messages.* are recorded in .*\.git.taskkeel \(for 30 days.*trail: false.*$/m,
  );
  await hook("UserPromptSubmit", { prompt: "Feed the walrus" }, "older");
  await hook("UserPromptSubmit", { prompt: "Retitle \u001b]0;this\u0007 \u202ewindow" });

  const shown = (await cli("trail")).stdout;
  expect(shown).toMatch(new RegExp(`Retitle.*window.*Other trails.*${trailSlug("older")}`, "s"));
  expect([...shown].filter((character) => "\u001b\u0007\u202e".includes(character))).toEqual([]);
  for (const name of ["older", trailSlug("older")]) {
    expect(await trail("--session", name)).toEqual(["User: Feed the walrus"]);
    expect((await cli("brief", "--session", name)).stdout).toContain("- User: Feed the walrus");
  }
  expect((await cli("archive", "search", "walrus")).stdout).toMatch(
    /trail-.*\n {2}Feed the walrus\n0 tasks, 1 passage/,
  );

  expect(await cli("trail", "clear", "--task", "a")).toMatchObject({ code: 1 });
  expect((await cli("trail", "clear", "--session", "older")).stdout).toContain("Trails erased: 1.");
  expect((await cli("trail", "clear", "--yes")).stdout).toContain("Trails erased: 1.");
  expect(await trail()).toEqual(["No trail has been recorded."]);
});

it("keeps the user's words out of git, even from an archive that is shared", async () => {
  const { hook, cli, git, cwd } = await hooked("claude");
  writeFiles(cwd, { ".taskkeel/config.yaml": "data_root: ." });
  await hook("UserPromptSubmit", { prompt: "Feed the walrus" });
  await cli("call", "task_list", '{"action": "start", "workspace_slug": "a", "todos": ["[x] Feed"]}', "--session", "s");
  expect(readFile(cwd, ".taskkeel/archive/a/trail.jsonl")).toContain("walrus");
  writeFiles(cwd, { ".taskkeel/.gitignore": "" });
  await git("add", "--all");
  expect((await git("ls-files")).stdout).toContain("archive/a/04_note.md");
  expect((await git("grep", "--cached", "walrus")).stdout).toBe("");
});

it("erases the snapshots and the logs and patches of runs with everything else", async () => {
  const { cli, cwd } = await hooked("claude");
  await cli("call", "task_list", '{"action": "start", "todos": ["[-] Feed"]}');
  const runs = ".git/taskkeel/state/runs/a";
  writeFiles(cwd, { [`${runs}/step-1-attempt-1.log`]: "walrus", [`${runs}/step-1-changes-1.patch`]: "work" });
  const hasSnapshots = () => existsSync(join(cwd, ".git/taskkeel.snapshots"));

  await cli("trail", "clear", "--session", "s");
  expect(hasSnapshots()).toBe(true);
  await cli("trail", "clear", "--yes");
  expect([hasSnapshots(), readdirSync(join(cwd, runs))]).toEqual([false, []]);
});
