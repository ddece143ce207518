import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readTree, scratch, writeFiles } from "../../../test/support/scratch.js";
import { MESSAGES } from "../../messages/index.js";
import { answer, type Payload } from "./hooks.js";
import { ASTRBOT_MESSAGES } from "./messages.js";
import { openPlugin, PLUGIN_NAME } from "./settings.js";
import { summaryOf } from "./summary.js";
import { toolCall, toolOutcome } from "./tools.js";

const OWN = `data/plugin_data/${PLUGIN_NAME}`;
const IRMIA = ".astrbot/data/task_scaffolds";

async function installed(files: Record<string, string> = {}, settings = {}, home = scratch(files)) {
  vi.stubEnv("HOME", home).stubEnv("USERPROFILE", home);
  const plugin = await openPlugin(join(home, "data"), settings);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await plugin.workspace.close();
  });
  const send = (sender: string, payload: object, chat = "qq:GroupMessage:1") =>
    answer(plugin, { chat, sender, admin: sender === "admin", locale: "en-US", ...payload } as Payload);
  const command = async (sender: string, words = "", chat?: string) =>
    (await send(sender, { hook: "command", words }, chat)).text;
  const brief = async (sender: string, chat?: string) =>
    (await send(sender, { hook: "request", tools: [] }, chat)).text;
  const taskList = (sender: string, args: object, chat?: string) =>
    send(sender, { hook: "call", name: "task_list", arguments: args }, chat);
  const { config, dataRoot } = await plugin.workspace.runtime();
  return { ...plugin, home, config, dataRoot, send, command, brief, taskList, summary: await summaryOf(plugin) };
}

const { en } = ASTRBOT_MESSAGES;
const START = {
  hook: "call",
  name: "task_list",
  arguments: {
    action: "start",
    title: "Pier",
    workspace_slug: "pier",
    todos: [{ content: "Survey", status: "in_progress" }, "Build"],
  },
};
const FIRST_RELEASE = { data_root: "", tasks: "", language: "", auto_advance: "" };
const FRESH = { ...FIRST_RELEASE, auto_advance: "default", trail: "" };
const ANY_TOOL = { auto_advance: "any_tool" };
const SHARED = { tasks: "shared" };
const irmiaTask = (slug: string, title: string, status: string) =>
  JSON.stringify({ slug, title, updated_at: "2025-06-02T11:48:26", todos: [{ content: "Sound", status }] });
const IRMIA_DATA = {
  [`${IRMIA}/current/00_task_state.json`]: irmiaTask("depth", "Depths", "in_progress"),
  [`${IRMIA}/current/01_research.md`]: "Four fathoms at the bar",
  [`${IRMIA}/archive/chart/00_task_state.json`]: irmiaTask("chart", "Charts", "completed"),
  [`${IRMIA}/templates/tides.json`]: '{"todos": ["Read the tables"]}',
};
const RESUME = { action: "resume", workspace_slug: "depth" };
const SEARCHED = { hook: "result", tool: { name: "web_search_exa" }, result: { text: "3 hits" }, tools: [] };

it("opens no plan file", async () => {
  const { send } = await installed({ "data/PLAN.md": "- [ ] Rig" });
  expect(await send("1", { ...START, arguments: { action: "start", plan_file: "PLAN.md" } })).toMatchObject({
    failed: true,
    text: expect.stringContaining("plan_file"),
  });
});

describe("settings", () => {
  it.each([
    ["a fresh install", {}, FRESH],
    ["the first release's settings", {}, FIRST_RELEASE],
    ["irmia's folder", IRMIA_DATA, FRESH],
    ["a copy of irmia's folder", { ...IRMIA_DATA, [`${OWN}/config.yaml`]: "language: en" }, FRESH],
    ["irmia's folder, moved", IRMIA_DATA, { data_root: `../${IRMIA}` }],
    ["a record of another store", { [`${OWN}/install.json`]: '{"fresh": ["elsewhere"], "copied": []}' }, FRESH],
  ])("keep chats apart and advance only on a check, with %s and ever after", async (_, files, settings) => {
    const { home, send } = await installed(files, settings);
    await send("ann", START, "qq:FriendMessage:ann");
    expect((await send("ann", SEARCHED, "qq:FriendMessage:ann")).text).toBeUndefined();
    const again = await installed({}, settings, home);
    expect(again).toMatchObject({ shared: false, config: { auto_advance: "check" } });
    expect(`${await again.brief("ann")} ${await again.command("ann")}`).not.toMatch(/Pier|Depths/);
  });

  it.each([
    ["C.UTF-8", null, {}, "模式"],
    ["", null, {}, "模式"],
    ["C.UTF-8", "en-US", {}, "Mode"],
    ["en_GB.UTF-8", null, {}, "Mode"],
    ["en_GB.UTF-8", "zh-CN", {}, "模式"],
    ["C.UTF-8", "zh-CN", { language: "en" }, "Mode"],
  ])("choose a language under LANG=%s, a message in %s and %j", async (lang, locale, settings, word) => {
    vi.stubEnv("LANG", lang);
    const { send } = await installed({}, settings);
    expect((await send("ann", { hook: "command", words: "", locale })).text).toContain(word);
  });

  it("yield to config.yaml only while unset", async () => {
    const files = { [`${OWN}/config.yaml`]: "auto_advance: any_tool" };
    expect((await installed(files)).config.auto_advance).toBe("any_tool");
    expect((await installed(files, { auto_advance: "off" })).config.auto_advance).toBe("off");
  });

  it("use irmia's folder in Chinese", async () => {
    const { home, ...bot } = await installed({ [`${IRMIA}/state/mode.json`]: '{"mode": "build"}' });
    expect(bot).toMatchObject({ dataRoot: join(home, IRMIA), config: { language: "zh" } });
  });
});

it("lets only its owner's turns advance a task in a group, and anyone there see it", async () => {
  const { send } = await installed({}, ANY_TOOL);
  await send("owner", START);

  expect((await send("bystander", SEARCHED)).text).toBeUndefined();
  expect((await send("bystander", { hook: "command", words: "" })).text).toContain("In progress: Survey");
  expect((await send("owner", SEARCHED, "qq:GroupMessage:2")).text).toBeUndefined();
  expect((await send("owner", SEARCHED)).text).toContain("#1 is completed");
});

describe("a task in a group", () => {
  it.each([
    { action: "update", todos: ["Other"] },
    { action: "edit", remove: [2] },
    { action: "advance", id: 1 },
    { action: "claim" },
    { action: "complete" },
    { action: "resume" },
    { action: "checkpoint", checkpoint_name: "b" },
    { action: "rollback", checkpoint_name: "a" },
    { file: "note", text: "Mine now" },
  ])("refuses %j of a bystander, and allows it to its owner and to admins", async (args) => {
    for (const sender of ["owner", "admin"]) {
      const { send, taskList, home } = await installed();
      await send("owner", START);
      await taskList("owner", { action: "checkpoint", checkpoint_name: "a" });
      const call = { hook: "call", name: args.file ? "task_note" : "task_list", arguments: { ...args, slug: "pier" } };
      const before = readTree(home);
      expect(await send("bystander", call)).toEqual({ failed: true, text: expect.stringContaining("someone else") });
      expect(readTree(home)).toEqual(before);
      expect((await send(sender, call)).failed).toBeUndefined();
    }
  });

  it("is shown to a bystander as another's, beside any of their own", async () => {
    const { send, brief, taskList, command } = await installed();
    await send("owner", START);
    const shown = await brief("bystander");
    expect(shown).toContain("Pier");
    expect(shown).toContain(MESSAGES.en.notYourTask("pier"));
    await taskList("bystander", { action: "start", title: "Gulls", todos: ["Feed"] });
    expect(await command("bystander", "archive")).toMatch(/^Gulls .* is archived/);
    expect(await command("bystander", "archive")).toContain(en.notYours("Pier (pier)"));
  });

  it("follows its owner across the chats of a platform, and no namesake on another", async () => {
    const { send, command } = await installed({}, { tasks: "shared" });
    await send("7", START);
    expect(await command("7", "cancel", "telegram:FriendMessage:7")).toContain(en.notYours("Pier (pier)"));
    expect(await command("7", "cancel", "qq:FriendMessage:7")).toContain(en.cancelled("Pier (pier)"));
  });

  it("stops advancing for an admin who is one no more", async () => {
    const { send, taskList } = await installed({}, ANY_TOOL);
    await send("owner", START);
    await taskList("admin", { action: "resume" });
    expect((await send("admin", { ...SEARCHED, admin: false })).text).toBeUndefined();
  });

  it("that names no owner belongs to the session that has it, or else to the first to resume it", async () => {
    const { taskList, command } = await installed(IRMIA_DATA, { ...SHARED, language: "en" });
    expect(await command("bob", "cancel")).toContain(en.notYours("Depths (depth)"));
    expect((await taskList("bob", { action: "complete", slug: "depth" })).text).toContain("call task_list resume");
    expect((await taskList("ann", RESUME)).failed).toBeUndefined();
    expect((await taskList("bob", RESUME)).text).toContain("someone else");
    expect(await command("ann", "cancel")).toContain(en.cancelled("Depths (depth)"));
  });

  it("is cancelled or archived by a command, and can be brought back", async () => {
    const { send, command, taskList, workspace } = await installed();
    const statuses = async () => {
      const reply = await workspace
        .inScope("qq:GroupMessage:1")
        .call("task_list", { action: "resume", workspace_slug: "pier" });
      return reply.ok && reply.todos.map(({ status }) => status);
    };
    expect(await command("owner", "cancel")).toBe(en.noTask);
    await send("owner", START);
    await taskList("other", { action: "start", title: "Gulls", todos: ["Feed"] });
    expect(await command("admin", "cancel")).toMatch(/\/taskkeel cancel <name>.*pier: Pier/s);
    expect(await command("admin", "cancel jetty")).toMatch(/jetty.*\/taskkeel cancel <name>/s);
    expect(await command("admin", "cancel ../pier")).toContain("task");

    await command("owner", "plan");
    expect(await command("owner", "归档")).toContain(en.archived("Pier (pier)"));
    expect(await statuses()).toEqual(["in_progress", "pending"]);
    expect(await command("admin", "Cancel pier")).toContain(en.cancelled("Pier (pier)"));
    expect(await statuses()).toEqual(["cancelled", "cancelled"]);
    await taskList("owner", { action: "rollback", checkpoint_name: "before-cancel" });
    expect(await statuses()).toEqual(["in_progress", "pending"]);
  });
});

it("lets an admin adopt the oldest of many tasks that were shared", async () => {
  const { home, taskList } = await installed({}, SHARED);
  for (let n = 10; n < 35; n++)
    await taskList(`u${n}`, { ...START.arguments, workspace_slug: `t${n}`, parallel: true });
  const { command } = await installed({}, {}, home);
  expect(await command("admin", "adopt t11")).toContain(en.adopted("Pier (t11)"));
});

it("lets a scheduled run change the task of a private chat", async () => {
  const { send, taskList } = await installed();
  await send("7", START, "qq:FriendMessage:7");
  const reply = await taskList("scheduler", { action: "advance", id: 1, slug: "pier" }, "qq:FriendMessage:7");
  expect(reply.failed).toBeUndefined();
});

describe("irmia's data", () => {
  it("is used where it is, however old its task, while the plugin's own folder holds nothing", async () => {
    const { home } = await installed({}, FRESH);
    mkdirSync(join(home, OWN), { recursive: true });
    writeFiles(home, IRMIA_DATA);
    const { dataRoot, brief, command } = await installed({}, SHARED, home);
    expect(dataRoot).toBe(join(home, IRMIA));
    expect(await brief("ann")).toContain("Four fathoms");
    expect(await command("ann")).toContain("Depths");
  });

  it("is copied once into a folder that is in use, and left as it was", async () => {
    const { home, ...bot } = await installed({ ...IRMIA_DATA, [`${OWN}/config.yaml`]: "language: en" }, SHARED);
    expect(bot.summary).toContain(`copied from ${join(home, IRMIA)}`);
    expect((await bot.taskList("ann", RESUME)).text).toContain("Four fathoms");
    expect((await bot.taskList("ann", { action: "list_templates" })).text).toContain("tides");
    expect(await bot.workspace.call("task_archive", { action: "list" })).toMatchObject({ total: 1 });
    expect(readTree(join(home, IRMIA))).toEqual(readTree(join(scratch(IRMIA_DATA), IRMIA)));

    await bot.command("ann", "cancel");
    const again = await installed({}, SHARED, home);
    expect(again.summary).not.toContain("irmia");
    expect(await again.command("ann")).toContain(en.noTask);
  });

  it("is named where the settings choose another root, and so is the old plugin", async () => {
    const files = { ...IRMIA_DATA, "data/plugins/astrbot_plugin_irmia_task_scaffold/main.py": "" };
    const { home, command, summary } = await installed(files, { data_root: "elsewhere", language: "en" });
    for (const text of [summary, await command("admin")]) {
      expect(text).toContain(en.irmiaNotInUse(join(home, IRMIA)));
      expect(text).toContain(en.irmiaStillInstalled);
    }
    expect(await command("ann")).not.toContain("irmia");
  });

  it("is pointed to, and moved by an admin", async () => {
    const { summary, command, brief, taskList, workspace } = await installed(IRMIA_DATA, { language: "en" });
    expect(summary).toContain("/taskkeel adopt");
    expect(await command("ann")).toBe(`${en.mode("Build")}\n${en.noTask}`);
    expect(await command("ann", "adopt")).toContain(en.mayNotAdopt);
    expect(await brief("ann")).toBe("");
    expect(await brief("admin")).toContain("/taskkeel adopt");
    const inPrivate = await command("admin", "", "qq:FriendMessage:admin");
    for (const part of [en.stranded(1, false), "Depths (depth)"]) expect(inPrivate).toContain(part);
    expect(await workspace.call("task_archive", { action: "list" })).toMatchObject({ total: 1 });

    expect(await command("admin", "adopt")).toContain(en.adopted("Depths (depth)"));
    expect((await taskList("ann", RESUME)).text).toContain("Four fathoms");
    expect(await command("admin", "adopt", "qq:GroupMessage:2")).toContain(en.nothingToAdopt);
  });

  it("and what was once shared reach nobody else, and are named in no group", async () => {
    const { home, send } = await installed(IRMIA_DATA, SHARED);
    await send("owner", { ...START, arguments: { ...START.arguments, parallel: true } }, "qq:FriendMessage:owner");
    await send("owner", { hook: "request", tools: [] });
    await send("owner", SEARCHED);
    const bot = await installed({}, { language: "en" }, home);
    for (const [sender, chat] of [["bob"], ["bob", "qq:FriendMessage:bob"], ["owner"], ["admin"]] as const) {
      const archive = async (args: object) =>
        (await bot.send(sender, { hook: "call", name: "task_archive", arguments: args }, chat)).text;
      const replies = [
        await bot.brief(sender, chat),
        await bot.command(sender, "", chat),
        await bot.command(sender, "adopt jetty", chat),
        (await bot.taskList(sender, RESUME, chat)).text,
        await archive({ action: "list" }),
        await archive({ action: "search", keyword: "Sound" }),
      ];
      expect(replies.join("\n")).not.toMatch(/Depths|Charts|fathoms|[Pp]ier/);
    }
    expect(await bot.brief("owner", "qq:FriendMessage:owner")).toContain("Survey");
  });

  it("follows whoever resumed it into their chat, and comes back when they ask", async () => {
    const { home, taskList } = await installed(IRMIA_DATA, SHARED);
    await taskList("ann", RESUME);
    const apart = await installed({}, { tasks: "per_chat", language: "en" }, home);
    expect(await apart.brief("ann")).toContain("Four fathoms");
    expect((await apart.taskList("ann", { action: "edit", todos: ["Mark the buoys"] })).failed).toBeUndefined();
    expect(await apart.command("ann", "", "qq:GroupMessage:2")).toBe(`${en.mode("Build")}\n${en.noTask}`);

    const together = await installed({}, { tasks: "shared", language: "en" }, home);
    const status = await together.command("ann");
    for (const part of [en.noTask, en.stranded(1, true)]) expect(status).toContain(part);
    expect(await together.brief("ann")).toContain("/taskkeel adopt");
    await together.taskList("ann", RESUME); // This is the copy that the move left behind.
    await together.command("ann", "adopt depth");
    expect(await together.brief("bob", "qq:GroupMessage:2")).toContain("Mark the buoys");
  });
});

it("hides what writes in Plan mode, and reads Python's None as not given", async () => {
  const { send } = await installed();
  await send("admin", { hook: "command", words: " PLAN ", admin: true });
  const names = ["astrbot_execute_shell", "transfer_to_reader", "future_task", "astrbot_grep_tool", "task_note"];
  const tools = [
    ...names.map((name) => ({ name, description: null, read_only_hint: null })),
    { name: "get_weather", description: null, read_only_hint: null },
    { name: "frobnicate", read_only_hint: true },
  ];
  const { hide, text } = await send("admin", { hook: "request", tools, window: null });
  expect(hide).toEqual(names.slice(0, 3));
  expect(text).toContain("/taskkeel build");
});

it.each([
  ["astrbot_execute_shell", "Command completed with exit code 0 (wall time: 1s).\nOutput:\n0 failed", "success"],
  ["astrbot_execute_shell", "Command completed with exit code 3 (wall time: 1s).", "failure"],
  ["astrbot_execute_shell", '{"stdout": "", "exit_code": 1}', "failure"],
  ["astrbot_execute_shell", "Command is still running.", "unknown"],
  ["astrbot_file_read_tool", "Error reading file: no such file", "failure"],
  ["astrbot_execute_python", "3 tests failed", "unknown"],
  ["run_tests", "12 passed, 0 failed", "success"],
  ["run_tests", '{"ok": false}', "failure"],
  ["run_tests", '{"ok": true, "error": null}', "success"],
  ["send_mail", "发送失败：超时", "failure"],
])("takes %s's %j for a %s", (name, text, outcome) => {
  expect(toolOutcome(toolCall({ name }, { command: "npm test" }, "."), { text, is_error: false })).toBe(outcome);
});
