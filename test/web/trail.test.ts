import { expect, it } from "vitest";
import { supervised } from "../support/supervised.js";
import { axeViolations, dashboards, eventually, textOf } from "./dashboard.js";

const { open } = dashboards();

it("shows the trail of the task on the page, though another session is newer", async () => {
  const agent = await supervised(undefined, "trail: true");
  const other = agent.agent({ session: "other" });
  await agent.prompt("Mend the pier");
  await agent.list("start", { workspace_slug: "pier", todos: ["Build"] });
  await other.list("start", { workspace_slug: "hut", todos: ["Paint"], parallel: true });
  await other.prompt("Paint the hut");
  const { page, panel } = await open(agent.root, "#/task?task=pier");
  await textOf(panel("Trail").getByRole("list")).toMatch(/^Taskpier.*UserMend the pier/);
  await page.getByRole("navigation", { name: "Open tasks" }).getByText("Paint").click();
  await textOf(panel("Trail").getByRole("list")).toMatch(/^UserPaint the hut/);
});

it("shows a session as it grows while there is no task, shows another on request, and an archived task's part", async () => {
  const agent = await supervised(undefined, "trail: true");
  await agent.prompt("Mend the <b>pier</b>");
  const { page, panel, server } = await open(agent.root);
  await textOf(panel("Conversation")).toContain("Mend the <b>pier</b>");

  await agent.edit("src/piles.c");
  await agent.run("make", "failure", "No rule");
  await textOf(panel("Conversation")).toMatch(/make Failed.*No rule.*src\/piles\.c.*Mend/);
  await agent.list("start", { workspace_slug: "pier", todos: ["[x] Build"] });
  await agent.agent({ session: "other" }).prompt("Paint the hut");
  await page.getByRole("navigation", { name: "Sessions" }).getByText("Paint the hut").click();
  await eventually(() => panel("Conversation").getByRole("listitem").allTextContents()).toEqual([
    expect.stringContaining("Paint"),
  ]);
  await page.getByRole("navigation", { name: "Sessions" }).getByText("Mend the").click();
  await textOf(panel("Conversation")).toContain("src/piles.c");
  expect(await axeViolations(page)).toEqual([]);

  await page.goto(`${server.url}#/archive?slug=pier`);
  await textOf(page.locator(".archived-task .trail")).toMatch(/Taskpier.*Mend/);
});
