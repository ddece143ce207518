import { expect, it } from "vitest";
import { dashboards, eventually, textOf } from "../web/dashboard.js";
import { PASSWORD, PLUGIN, shell, startAstrBot, taskList } from "./astrbot.js";

const { visit } = dashboards();

const state = (slug: string, title: string, ...statuses: string[]) =>
  JSON.stringify({
    slug,
    title,
    updated_at: "2025-06-02T11:48:26",
    todos: statuses.map((status, n) => ({ content: `第${n + 1}步`, status })),
  });
const IRMIA = {
  ".astrbot/data/task_scaffolds/current/00_task_state.json": state("depth", "测量水深", "in_progress", "pending"),
  ".astrbot/data/task_scaffolds/current/04_note.md": "# 备忘\n\n> 使用时机：随时。\n\n## 发现\n- \n",
  ".astrbot/data/task_scaffolds/archive/chart/00_task_state.json": state("chart", "绘制海图", "completed"),
};

async function openPluginPage(url: string) {
  const { page } = await visit(url);
  await page.locator("input[type=text]").first().fill("astrbot");
  await page.locator("input[type=password]").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.waitForURL(({ hash }) => !hash.includes("login"));
  await page.goto(`${url}/#/plugin-page/${PLUGIN}/dashboard`);
  expect(await page.locator("iframe").getAttribute("sandbox")).toBe("allow-scripts allow-forms allow-downloads");
  return { page, frame: page.frameLocator("iframe") };
}

it("lets the operator switch every chat or look into one", async () => {
  const bot = await startAstrBot();
  await bot.say("guest", "Feed them.", taskList({ action: "start", title: "Feed the gulls", todos: ["Buy bread"] }));
  const { frame } = await openPluginPage(bot.url);
  const modeOf = (user: string) => eventually(async () => (await bot.say(user, "/taskkeel")).reply);

  // The page speaks the language of the WebUI around it.
  const total = (label: string) => textOf(frame.locator(".totals div", { hasText: label }).locator("dd"));
  await total("未结束的任务").toBe("1");
  await total("本月 token").toMatch(/^[1-9]/);
  await bot.say("boss", "Mend it.", taskList({ action: "start", title: "Mend the pier", todos: ["Survey"] }));
  expect((await bot.say("boss", "/taskkeel cancel")).reply).toMatch(/^Mend the pier .* is cancelled/);
  await total("已归档").toBe("1");
  await frame.getByRole("link", { name: "归档", exact: true }).click();
  await frame.getByRole("link", { name: /Mend the pier/ }).click();
  await frame.getByRole("button", { name: "重新打开" }).waitFor();
  await frame.getByRole("combobox", { name: "作用域" }).selectOption("");
  await frame.getByRole("link", { name: "任务", exact: true }).click();

  await frame.getByRole("button", { name: "Plan" }).click();
  await modeOf("guest").toContain("Mode: Plan");
  await frame.getByRole("link", { name: /guest/ }).click();
  await textOf(frame.getByTestId("task-title")).toBe("Feed the gulls");
  await frame.getByRole("button", { name: "Build" }).click();
  await modeOf("guest").toContain("Mode: Build");
  await modeOf("boss").toContain("Mode: Plan");
});

it("takes over irmia's folder and addresses, and shows the page live in AstrBot's own WebUI", async () => {
  const bot = await startAstrBot({ files: IRMIA });
  expect((await bot.say("guest", "你好")).requests[0]?.text).not.toContain("测量水深");
  expect((await bot.say("guest", "/taskkeel")).reply).not.toContain("测量水深");
  expect((await bot.say("boss", "/taskkeel")).reply).toContain("测量水深");
  const archived = await fetch(`${bot.url}/api/plug/task_scaffold/api/archives`, { headers: bot.login });
  expect(await archived.text()).toContain("绘制海图");

  await bot.configure({ tasks: "shared", auto_advance: "any_tool" });
  for (const user of ["boss", "guest"]) {
    const [request] = (await bot.say(user, "你好")).requests;
    expect(request?.latest).toContain("测量水深");
    expect(request?.latest).not.toMatch(/使用时机|## 发现/);
  }

  const api = `${bot.url}/api/plug/task_scaffold/api`;
  expect((await fetch(`${api}/current`)).status).toBe(401);
  expect(await (await fetch(`${api}/current`, { headers: bot.login })).json()).toMatchObject({ title: "测量水深" });
  expect(await (await fetch(`${api}/archives`, { headers: bot.login })).text()).toContain("绘制海图");

  const { page, frame } = await openPluginPage(bot.url);
  await textOf(frame.getByTestId("task-title")).toBe("测量水深");
  await bot.say("boss", "继续", taskList({ action: "resume", workspace_slug: "depth" }), shell("true"));
  await textOf(frame.locator(".todo[data-status=in_progress] .text p")).toBe("第2步");

  const meddled = await bot.say("guest", "结束它", taskList({ action: "complete", workspace_slug: "depth" }));
  expect(meddled.requests[1]?.latest).toContain("属于其他人");
  expect((await bot.say("guest", "/taskkeel cancel")).reply).toContain("不是你的任务");

  await frame.getByRole("button", { name: "Plan" }).click();
  await eventually(async () => (await bot.say("guest", "/taskkeel")).reply).toContain("模式: Plan");

  // The page follows the process through a restart.
  process.kill((await bot.engines())[0] ?? 0, "SIGKILL");
  await frame.getByRole("link", { name: "归档" }).click();
  await frame.getByText("绘制海图").waitFor();

  await page.goto(`${bot.url}/api/plug/task_scaffold/dashboard`);
  await textOf(page.getByTestId("task-title")).toBe("测量水深");
  await bot.say("boss", "/taskkeel build");
  await page.getByRole("button", { name: "Build", pressed: true }).waitFor();

  // Once chats are kept apart, the task follows whoever resumed it.
  await bot.configure({ tasks: "per_chat" });
  expect((await bot.say("guest", "/taskkeel")).reply).toMatch(/没有未结束的任务。$/);
  expect((await bot.say("boss", "继续")).requests[0]?.latest).toMatch(/测量水深.*第2步/s);
  expect((await bot.say("boss", "/taskkeel archive")).reply).toContain("测量水深 (depth) 已按现状归档");

  // An open event stream must not hold AstrBot up.
  bot.child.kill("SIGINT");
  await bot.exited;
  await expect.poll(bot.engines, { timeout: 15_000 }).toEqual([]);
});
