import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { call } from "../support/scripted-model.js";
import { logged } from "../support/session-logs.js";
import { PLUGIN, shell, startAstrBot, taskList } from "./astrbot.js";

// AstrBot takes a while to start, so each test is a whole story.

const RULE = "Keep the ferry running";
const START = taskList({
  action: "start",
  title: "Mend the pier",
  workspace_slug: "pier",
  rules: [RULE],
  todos: [{ content: "Survey", status: "in_progress" }, "Build", "Paint"],
});
const WRITERS = ["astrbot_execute_shell", "astrbot_execute_python", "astrbot_file_write_tool", "future_task"];

it("runs a task from start to archive, with chats kept apart and Plan mode taking tools away", async () => {
  const bot = await startAstrBot({ settings: { auto_advance: "any_tool" } });
  await bot.configure({});
  const scopes = join(bot.data, "plugin_data", PLUGIN, "scopes");

  const note = call("task_note", { file: "research", text: "Two piles are rotten" }, 1100);
  const missing = call("astrbot_file_read_tool", { path: "nowhere.txt" }, 1300);
  const begun = await bot.say(
    "boss",
    "Mend the pier.",
    { ...START, inputTokens: 1000 },
    note,
    shell("exit 3", 1200),
    missing,
    shell("echo 0 failed", 1400),
    { text: "Surveyed.", inputTokens: 1500 },
  );
  expect(begun.reply).toBe("Surveyed.");
  expect(begun.requests[0]?.tools).toEqual(expect.arrayContaining(["task_list", "task_note", "task_archive"]));
  expect(begun.requests[4]?.text).not.toContain("is completed");
  expect(begun.requests[5]?.latest).toContain("#1 is completed. Current step: #2 Build");

  const [scope = ""] = readdirSync(scopes);
  const tokens = logged(join(scopes, scope), "tokens");
  expect(tokens.map(({ input, output }) => input + output)).toEqual([1010, 1110, 1210, 1310, 1410, 1510]);

  // The brief goes with each request and never into the history, so /new loses nothing.
  await bot.say("boss", "Still there?");
  const [again] = (await bot.say("boss", "And now?")).requests;
  expect(again?.text.split("[Taskkeel brief")).toHaveLength(2);
  await bot.say("boss", "/new");
  const fresh = await bot.say("boss", "Go on.", taskList({ action: "status" }));
  expect(fresh.requests[0]?.text).not.toContain("Still there?");
  for (const part of [RULE, "Two piles are rotten", "Current step: #2 Build"]) {
    expect(fresh.requests[0]?.latest).toContain(part);
    expect(fresh.requests[1]?.latest).toContain(part);
  }

  const other = await bot.say(
    "guest",
    "What is going on?",
    taskList({ action: "status" }),
    taskList({ action: "start", title: "Feed the gulls", todos: ["Buy bread"] }),
    call("task_note", { file: "note", text: "They prefer chips" }),
  );
  expect(other.requests.at(-1)?.text).not.toContain("pier");
  expect(other.requests.at(-1)?.latest).toContain("Saved to");

  expect((await bot.say("guest", "/taskkeel plan")).reply).toContain("Only an admin");
  expect((await bot.say("guest", "/taskkeel")).reply).toContain("Feed the gulls");
  expect((await bot.say("boss", "/taskkeel plan")).reply).toBe("This chat is in Plan mode.");
  const planned = await bot.say("boss", "Think first.", { text: "I would use oak." });
  expect(planned.reply).toBe("I would use oak.");
  expect(planned.requests[0]?.latest).toContain("Plan mode is on");
  expect(planned.requests[0]?.tools.filter((name) => WRITERS.includes(name))).toEqual([]);
  expect(planned.requests[0]?.tools).toEqual(expect.arrayContaining(["task_note", "astrbot_file_read_tool"]));
  expect((await bot.say("guest", "And here?")).requests[0]?.tools).toContain("future_task");

  await bot.say("boss", "/taskkeel plan all");
  expect((await bot.say("newcomer", "Hello.")).requests[0]?.tools).not.toContain("future_task");
  await bot.say("boss", "/taskkeel build all");

  // AstrBot compresses at 82% of the provider's 50,000.
  const finished = await bot.say("boss", "Finish.", shell("true", 30_000), shell("true", 30_100));
  expect(finished.requests[0]?.tools).toEqual(expect.arrayContaining(WRITERS));
  expect(finished.requests[1]?.latest).toContain("The context is at 73%");
  expect(finished.requests[2]?.latest).toContain("Archived as pier");
  const search = call("task_archive", { action: "search", keyword: "rotten" });
  expect((await bot.say("boss", "Find it.", search)).requests[1]?.latest).toContain("pier");
  expect((await bot.say("guest", "Find it.", search)).requests[1]?.latest).toContain("0 tasks");
  expect(bot.log()).not.toContain("Traceback");
});

it("advances nothing unproven on a fresh install, starts its process again, and takes it along when AstrBot dies", async () => {
  const bot = await startAstrBot();
  expect(bot.uploaded.readme).toMatch(/上传.*upload/is);
  await bot.say("boss", "Mend the pier.", START);
  await bot.upload();
  expect((await bot.say("boss", "Look.", shell("true"))).requests[1]?.latest).not.toContain("is completed");
  expect(await bot.engines()).toHaveLength(1);
  const [first = 0] = await bot.engines();

  const kill = () => {
    process.kill(first, "SIGKILL");
    return shell("true");
  };
  const { requests } = await bot.say("boss", "Go on.", kill, taskList({ action: "status" }));
  expect(requests[2]?.latest).toContain("Current step: #1 Survey");
  expect(await bot.engines()).toEqual([expect.not.toBeOneOf([first])]);

  bot.child.kill("SIGKILL");
  await expect.poll(bot.engines, { timeout: 15_000 }).toEqual([]);
});

it("says why it cannot start, lets chats carry on, and speaks Chinese once it runs", async () => {
  const bot = await startAstrBot({ withNode: false, locale: null, files: { "a-file": "" } });
  const { reply, requests } = await bot.say("boss", "Hello.", { text: "Hello to you." });
  const status = async (user = "boss") => (await bot.say(user, "/taskkeel")).reply;

  expect(reply).toBe("Hello to you.");
  expect(requests[0]?.tools).not.toContain("task_list");
  expect(bot.log().split("https://nodejs.org, or")).toHaveLength(2);
  expect(await status("guest")).toMatch(/PATH 中没有 `node`.*Docker.*\n.*no `node` on the PATH.*nodejs\.org/);
  const forPage = await bot.post(`/api/v1/plugins/extensions/${PLUGIN}/relay`, { url: "api/info" }, bot.login);
  expect(JSON.parse((await forPage.json()).data.text).error).toContain("no `node` on the PATH");

  const node = join(bot.home, "bin/node");
  mkdirSync(dirname(node));
  writeFileSync(node, "#!/bin/sh\necho v18.20.4\n", { mode: 0o755 });
  await bot.configure({});
  expect(await status()).toContain(`20.19 or later, and ${node} is v18.20.4`);

  rmSync(node);
  symlinkSync(process.execPath, node);
  await bot.configure({ data_root: join(bot.home, "a-file") });
  expect(await status()).toMatch(/did not start: .*a-file/);
  expect(await status()).not.toContain("Node");
  expect(await status("guest")).not.toContain("a-file");

  await bot.configure({ data_root: "" });
  expect(await status()).toBe("模式: Build\n没有未结束的任务。");
  expect((await bot.say("boss", "Hello.")).requests[0]?.tools).toContain("task_list");
});

it("records a trail once that is switched on, and shows it when the history has lost its start", async () => {
  const bot = await startAstrBot({ settings: { trail: "on" } });
  await bot.say("boss", `Mend the pier. ${RULE}.`, { text: "Tonight?" });
  expect((await bot.say("boss", "Yes.")).requests[0]?.text).not.toContain("[Taskkeel");
  await bot.say("boss", "/new");
  const [request] = (await bot.say("boss", "Where were we?")).requests;
  expect(request?.latest).toContain(`- User: Mend the pier. ${RULE}.\n- Agent: Tonight?\n- User: Yes.`);
  expect((await bot.say("guest", "Hello.")).requests[0]?.text).not.toContain("[Taskkeel");
});
