import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { bash, claudeProject, taskList, taskNote } from "../hosts/claude.js";
import { readFile, writeFiles } from "../support/scratch.js";
import { call, type ModelRequest } from "../support/scripted-model.js";

const start = (title: string, check?: string) =>
  taskList({
    action: "start",
    workspace_slug: title,
    title,
    rules: [`Rule of ${title}`],
    todos: [{ content: `Begin ${title}`, status: "in_progress", check }, `End ${title}`],
  });
const ASK = { text: "Shall I go on?" };
const said = (requests: ModelRequest[], words: string) => requests.filter((request) => request.latest.includes(words));

it("denies a write and allows a read in Plan mode, until the user switches", async () => {
  const { folder, taskkeel, open } = await claudeProject();
  writeFiles(folder, { "src/a.txt": "the old text" });
  await taskkeel("mode", "plan");
  const write = call("Write", { file_path: join(folder, "new.txt"), content: "new" });

  const session = open();
  const requests = await session.prompt(
    "Plan it.",
    write,
    bash("cat src/a.txt | head"),
    bash("touch new.txt"),
    bash("taskkeel mode build"),
  );
  expect(requests[0]?.text).toContain("Plan mode is on");
  expect(requests.map((request) => request.latest.includes("not known to be read-only"))).toEqual([
    false,
    true,
    false,
    true,
    true,
  ]);
  expect(requests[1]?.latest).toContain("`taskkeel mode build`");
  expect(requests[2]?.latest).toContain("the old text");
  expect(existsSync(join(folder, "new.txt"))).toBe(false);

  await taskkeel("mode", "build");
  expect((await session.prompt("Build it.", write))[0]?.latest).toContain("Build mode is on");
  expect(readFile(folder, "new.txt")).toBe("new");
});

it("holds a step while its check fails, and advances it when the check passes", async () => {
  const { folder, open, status, taskkeel } = await claudeProject();
  writeFiles(folder, { "check.sh": "test -f done.txt" });
  const session = open();

  const held = await session.prompt(
    "Go.",
    start("job", "sh check.sh"),
    bash("sh check.sh"),
    bash("sh check.sh | tail"),
    ASK,
  );
  expect(held[3]?.latest).toContain("does not count");
  expect(await status()).toMatchObject({ completed: 0 });

  // The stale list in the same response as the check must not undo the advance.
  const stale = taskList({ action: "update", todos: ["[-] Begin job", "[ ] End job"] });
  const calls = [...(bash("sh check.sh").calls ?? []), ...(stale.calls ?? [])];
  const passed = await session.prompt("Yes.", bash("touch done.txt"), { calls }, ASK);
  expect(passed[2]?.latest).toContain("#1 is completed: its check passed. Current step: #2 End job");
  expect(await status()).toMatchObject({ todos: [{ status: "completed", verified: true }, { status: "in_progress" }] });

  await session.prompt("Go on.", stale, ASK);
  expect(await status()).toMatchObject({ completed: 1 });
  await session.prompt("Redo it.", taskList({ action: "edit", todos: [{ id: 1, status: "in_progress" }] }), ASK);
  expect(await status()).toMatchObject({ completed: 0 });
  expect(await taskkeel("doctor")).toMatchObject({ code: 0 });
});

it.each([
  ["by default", {}, 260_000],
  ["with a smaller auto-compact window", { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "133000" }, 71_000],
])("warns once at seven tenths of the context, %s", async (_how, extraEnv, tokens) => {
  const { open, status } = await claudeProject();
  const session = open({ extraEnv });
  // The pause lets the transcript catch up, as a real model's thinking would.
  const work = (size: number) => bash("sleep 0.3", size);
  const requests = await session.prompt(
    "Go.",
    start("job"),
    work(tokens * 0.9),
    work(tokens),
    work(tokens),
    work(tokens),
    { ...ASK, inputTokens: tokens },
  );

  expect(said(requests, "where it gets compacted")).toHaveLength(1);
  expect(requests[3]?.latest).toMatch(/at 7[01]% .*still empty: research, design, note/);
  expect((await status("--session", session.id)).usage.session.input).toBeGreaterThan(tokens * 3);

  // The limit that it measures against is where the host really compacts.
  const { limit } = (await status("--session", session.id)).usage.session;
  const compacts = async (size: number) =>
    (await session.prompt("On.", work(size), ASK)).some((request) => request.kind === "summary");
  expect([await compacts(limit - 3000), await compacts(limit + 1000)]).toEqual([false, true]);
});

it("reminds at a stop without showing an error, and lets go of an agent that does nothing more", async () => {
  const session = (await claudeProject()).open();
  const first = await session.prompt(
    "Go.",
    start("job"),
    bash("touch a.txt"),
    { text: "Enough." },
    { text: "Really." },
  );
  expect(first.map((request) => request.latest.includes("Still in progress: #1 Begin job"))).toEqual([
    false,
    false,
    false,
    true,
  ]);
  expect(session.output.join("\n")).not.toMatch(/stop-hook-error|reported a problem/);
});

it("offers slash commands that cost no tokens, and tells the user of work to pick up", async () => {
  const { open, status } = await claudeProject();
  const first = open();
  const [request] = await first.prompt("Go.", start("job"), ASK);
  expect(request?.text).not.toContain("Switch to Plan mode");
  await first.prompt("/mcp__taskkeel__plan", ASK);
  expect((await status()).mode).toBe("plan");

  const second = open();
  const [next] = await second.prompt("/mcp__taskkeel__status", ASK);
  expect(next?.text).toContain("tell me briefly where the task stands");
  expect([second.output.join("\n").includes("Ask to resume it"), next?.text.includes("Ask to resume it")]).toEqual([
    true,
    false,
  ]);
});

it("does not remind in the host's own plan mode", async () => {
  const { open } = await claudeProject();
  const first = open();
  await first.prompt("Go.", start("job"), ASK);
  const planning = open({ args: ["--permission-mode", "plan", "--permission-prompt-tool", "stdio"] });
  const steps = [taskList({ action: "resume", workspace_slug: "job" }), { text: "That is the plan." }];
  expect(await planning.prompt("Plan.", ...steps)).toHaveLength(2);
  expect(planning.output.join("\n")).toContain("Current step: #1 Begin job");
});

it("keeps two sessions on separate tasks, each across its own /clear", async () => {
  const { open, status } = await claudeProject();
  const [left, right] = [open(), open()];
  await left.prompt("Go.", start("left"), ASK);
  await right.prompt("Go.", start("right"), taskList({ action: "advance", id: 1 }), ASK);
  expect([await status("--task", "left"), await status("--task", "right")]).toMatchObject([
    { completed: 0 },
    { completed: 1 },
  ]);

  const before = left.id;
  await left.prompt("/clear");
  const requests = await left.prompt(
    "Go on.",
    taskList({ action: "advance", id: 1 }),
    taskList({ action: "advance", id: 2 }),
  );
  expect(left.id).not.toBe(before);
  expect(requests[0]?.text).toMatch(/Current step: #1 Begin left.*Rule of left/s);
  expect(requests[0]?.text).not.toContain("Begin right");
  expect(requests[2]?.latest).toContain("Archived as left");

  await right.prompt("/clear");
  expect((await right.prompt("Go on."))[0]?.text).toContain("Current step: #2 End right");
});

it("lets a fresh session resume yesterday's task", async () => {
  const { open, status } = await claudeProject();
  const yesterday = open();
  await yesterday.prompt("Go.", start("job"), taskNote({ file: "note", text: "The key is under the mat" }), ASK);
  await yesterday.end();

  const requests = await open().prompt("Carry on.", taskList({ action: "advance", id: 1 }), ASK);
  expect(requests[0]?.text).toContain("under the mat");
  expect(await status()).toMatchObject({ completed: 1 });
});

it("gives a subagent the rules, and lets it add notes but not advance", async () => {
  const { folder, model, open, status } = await claudeProject();
  model.scripts.subagent.push(
    taskNote({ file: "research", text: "Found by the subagent" }),
    taskList({ action: "advance", id: 1 }),
  );
  const agent = call("Agent", {
    description: "Look",
    prompt: "Look around",
    subagent_type: "general-purpose",
    run_in_background: false,
  });
  const requests = (await open().prompt("Go.", start("job"), agent, ASK)).filter(
    (request) => request.kind === "subagent",
  );

  expect(requests[0]?.text).toContain("Rule of job");
  expect(requests[2]?.latest).toContain("A subagent can only read");
  expect(readFile(folder, ".taskkeel/current/01_research.md")).toBe("Found by the subagent\n");
  expect(await status()).toMatchObject({ completed: 0 });
});

it("gives each subagent a step of its own", async () => {
  const { model, open, status } = await claudeProject();
  const claim = taskList({ action: "claim" });
  model.scripts.subagent.push(claim, { text: "Still on it." }, claim, taskList({ action: "advance", id: 2 }), {
    text: "Done.",
  });
  const agent = () => call("Agent", { description: "Work", prompt: "Take a step", run_in_background: false });
  await open().prompt("Go.", taskList({ action: "start", todos: ["Rig", "Fuel", "Sail"] }), agent(), agent(), ASK);

  const [first, second, third] = (await status()).todos;
  expect([first.status, second.status, third.status]).toEqual(["in_progress", "completed", "pending"]);
  expect(first.worker).not.toBe(second.worker);
});

it.each([
  [
    "TaskCreate",
    {},
    [
      call("TaskCreate", { subject: "Native step", description: "x" }),
      call("TaskUpdate", { taskId: "1", status: "in_progress" }),
    ],
  ],
  [
    "TodoWrite",
    { CLAUDE_CODE_ENABLE_TASKS: "0" },
    [call("TodoWrite", { todos: [{ content: "Native step", status: "in_progress", activeForm: "x" }] })],
  ],
])("restores a %s list after compaction", async (_tool, env, steps) => {
  const session = (await claudeProject()).open({
    extraEnv: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1", ENABLE_TOOL_SEARCH: "false", ...env },
  });
  await session.prompt("Go.", ...steps);
  await session.prompt("/compact");
  expect((await session.prompt("Go on."))[0]?.text).toContain("Current step: #1 Native step");
});

it("saves a plan that was approved in the host's own plan mode", async () => {
  const { folder, model, open } = await claudeProject();
  const session = open({
    args: ["--permission-mode", "plan", "--permission-prompt-tool", "stdio"],
    extraEnv: { ENABLE_TOOL_SEARCH: "false" },
  });
  const writePlan = () => {
    const file_path = /\/\S+\/\.claude\/plans\/\S+\.md/.exec(model.requests[0]?.text ?? "")?.[0];
    return call("Write", { file_path, content: "1. Sound the bay" });
  };
  await session.prompt("Plan it.", writePlan, call("ExitPlanMode", {}), start("job"), ASK);
  expect(readFile(folder, ".taskkeel/current/02_design.md")).toMatch(
    /^<!-- approved plan of trail-\w+ -->\n1\. Sound the bay\n<!-- end of approved plan -->\n$/,
  );
});
