import { join } from "node:path";
import { expect, it } from "vitest";
import { supervised } from "../../test/support/supervised.js";
import { failure, STATE, testWorkspace, todos } from "../../test/support/workspace.js";
import { MESSAGES } from "../messages/index.js";

const WRITE = { name: "Write", kind: "edit", path: "src/a.ts" };
const shell = (command: string) => ({ name: "Bash", kind: "shell", command });
const DENIED = { deny: expect.stringContaining("taskkeel mode build") };

async function planning(config = "") {
  const world = await supervised(["[-] Fix", "Ship"], config);
  await world.setMode("plan");
  return world;
}

it("denies writes and is silent about reads, in Plan mode only", async () => {
  const { request, setMode, log } = await planning();
  expect(await request(WRITE)).toEqual(DENIED);
  expect(await request(shell("ls && rm -r src"))).toEqual({
    deny: expect.stringContaining("`rm -r src`"),
  });
  expect(await request({ name: "Bash", kind: "shell" })).toEqual(DENIED);
  expect(await request({ name: "frobnicate" })).toEqual(DENIED);
  for (const tool of [shell("git log | head"), { name: "Read", kind: "read" }, { name: "task_list" }])
    expect(await request(tool)).toEqual({});
  await setMode("build");
  expect(await request(WRITE)).toEqual({});
  expect(log("activity").map((entry) => entry.action)).toEqual([
    "mode",
    "denial",
    "denial",
    "denial",
    "denial",
    "mode",
  ]);
});

it("reads a command in its own shell's language", async () => {
  const { request } = await planning();
  expect(await request({ ...shell("Get-ChildItem src\\"), dialect: "powershell" })).toEqual({});
  expect(await request({ ...shell("ls src\\; del src\\a.txt"), dialect: "powershell" })).toEqual({
    deny: expect.stringContaining("`del src\\a.txt`"),
  });
  expect(await request({ ...shell("echo 'a & del b'"), dialect: "cmd" })).toEqual(DENIED);
});

it("denies even a reader that the model could go on typing into", async () => {
  const { request, setMode } = await planning();
  const tool = { ...shell("git log"), interactive: true };
  expect(await request(tool)).toEqual({ deny: expect.stringContaining("without tty") });
  await setMode("build");
  expect(await request(tool)).toEqual({});
});

it("lets the agent write its notes, but neither its state nor the mode", async () => {
  const { request, root } = await planning();
  const write = (path: string) => request({ ...WRITE, path: `${root}/${path}` });
  expect([await write("current/02_design.md"), await write("open/b/04_note.md")]).toEqual([{}, {}]);
  for (const path of [
    STATE,
    "state/mode.json",
    "config.yaml",
    "current/../../02_design.md",
    "scopes/x/current/04_note.md",
  ]) {
    expect(await write(path)).toEqual(DENIED);
  }
  for (const command of ["taskkeel mode build", `rm ${join(root, "state/mode.json")}`])
    expect(await request(shell(command))).toEqual(DENIED);
});

it("lets the model draft the list, but complete and roll back nothing", async () => {
  const { list, note } = await planning();
  expect(await list("checkpoint", { checkpoint_name: "c" })).toMatchObject({ ok: true });
  expect(await list("update", todos("[-] Fix", "Test", "Ship"))).toMatchObject({ count: 3 });
  expect(await note({ file: "design", text: "Plan" })).toMatchObject({ ok: true });
  for (const [action, args] of [
    ["advance", { id: 1 }],
    ["complete", {}],
    ["rollback", { checkpoint_name: "c" }],
    ["update", todos("[x] Fix", "Ship")],
    ["update", { todos: [{ content: "Fix", status: "cancelled" }] }],
    ["start", { parallel: true, ...todos("[x] Done") }],
  ] as const) {
    expect(await list(action, args)).toEqual(failure("plan_mode", "taskkeel mode build"));
  }
});

it.each([
  STATE,
  "config.yaml",
  "state/session/s/state.json",
  "state/session/s/log.jsonl",
  "state/sessions/s.json",
  "state/activity.jsonl",
])("stays on when %s is damaged", async (file) => {
  const { request, write } = await planning();
  write(file, "{ [ damaged");
  expect(await request(WRITE)).toEqual(DENIED);
});

it("stays on in a moved data root when another key of the config is wrong, and is announced beside a damaged task", async () => {
  const { root, write, prompt } = await planning("data_root: data");
  write("config.yaml", "auto_advance: chek\ndata_root: data\nlanguage: [\n");
  write(`data/${STATE}`, "{");
  expect(await testWorkspace({}, { root }).event("tool_requested", { tool: WRITE })).toEqual(DENIED);
  expect(await prompt()).toEqual({ context: expect.stringContaining(MESSAGES.en.planModeIsOn) });
});

it("takes a mode that cannot be read for Plan, names it, and reads one as editors save it", async () => {
  const { request, write, setMode } = await supervised(["Fix"]);
  for (const content of ["", "{", "{}", '{"mode": "turbo"}']) {
    write("state/mode.json", content);
    expect(await request(WRITE)).toEqual({ deny: expect.stringContaining("mode.json") });
  }
  await setMode("build");
  expect(await request(WRITE)).toEqual({});
  write("state/mode.json", '\ufeff{\r\n"Mode": "PLAN", // for now\r\n}\r\n');
  expect(await request(WRITE)).toEqual({ deny: expect.not.stringContaining("mode.json") });
});

it("says once that Plan mode is on to a history that gets the brief only when it lacks it", async () => {
  const { prompt, look, event } = await planning();
  const request = (first_message?: string) => event("model_requested", { brief_if_lost: true, first_message });
  const notices = (...decisions: object[]) => JSON.stringify(decisions).split(MESSAGES.en.planModeIsOn).length - 1;
  expect(notices(await prompt(), await request(), await look(), await request())).toBe(1);
  // After a compaction it goes with a request, and then into the history.
  expect([notices(await request("A summary")), notices(await look()), notices(await request("A summary"))]).toEqual([
    1, 1, 0,
  ]);
});

it("tells every session of Plan mode at its start and once at each switch", async () => {
  const { agent, look, prompt, setMode, event } = await planning();
  const PLAN = { context: expect.stringContaining(MESSAGES.en.planModeIsOn) };
  expect([await look(), await look()]).toEqual([PLAN, {}]);
  expect(await event("session_started", { source: "compact" })).toEqual(PLAN);
  const other = agent({ session: "other" });
  expect(await other.event("session_started", { source: "startup" })).toEqual(PLAN);
  expect(await agent({ session: "s", subagent: true }).event("session_started", { source: "startup" })).toEqual(PLAN);

  await setMode("build");
  const BUILD = { context: expect.stringContaining(MESSAGES.en.buildModeIsOn) };
  expect([await prompt(), await look(), await other.look()]).toEqual([BUILD, {}, BUILD]);
});
