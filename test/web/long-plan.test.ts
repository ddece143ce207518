import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { expect, it } from "vitest";
import { coded } from "../support/coded.js";
import { readFile } from "../support/scratch.js";
import { startServer } from "../support/server.js";
import { axeViolations, dashboards, eventually, holdPosts, textOf, textsOf, workingAgent } from "./dashboard.js";

const { open, visit } = dashboards();
const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } };

/** 181 steps in phases of 20, of which the agent is on step 138. */
async function longPlan() {
  const lines = Array.from({ length: 181 }, (_, index) => {
    const heading = index % 20 === 0 ? `\n## Deck ${index / 20 + 1}\n` : "";
    return `${heading}- [${index < 137 ? "x" : " "}] Fit plank ${index + 1}\n`;
  });
  const agent = await coded({ "PLAN.md": `# Refit\n${lines.join("")}`, "a.txt": "one\n" });
  await agent.list("start", { workspace_slug: "a", plan_file: "PLAN.md", rules: ["Keep the ferry running"] });
  await agent.list("edit", { todos: [{ id: 138, status: "in_progress" }] });
  agent.save({ "a.txt": "A line that is long enough to need all the width that a phone has\n" });
  return { ...agent, address: (await startServer(["serve"], {}, agent.folder)).address };
}

/** Whether it is in the window, with nothing over its middle. */
const isInSight = (locator: Locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });

it("opens a long plan at its step, folds what is finished, and gives a phone's width to a diff", async () => {
  const { page, press, panel, todos } = await visit((await longPlan()).address, PHONE);
  const current = page.locator('.todo[data-status="in_progress"]');
  await eventually(() => isInSight(current)).toBe(true);
  await page.locator('.todo[data-status="in_progress"]:focus').waitFor();
  expect(await todos.count()).toBe(61);
  await page.keyboard.press("Tab");
  expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Reorder todo 138");
  await page.getByText("Changes so far").click();
  expect((await page.locator(".patch").boundingBox())?.width).toBeGreaterThan(320);

  await press("Rules");
  expect(await isInSight(panel("Rules"))).toBe(true);
  await press("Deck 1 20/20");
  await eventually(() => todos.count()).toBe(81);
  await press("Current step");
  expect(await isInSight(current)).toBe(true);
  expect(await axeViolations(page)).toEqual([]);

  await press("Actions for todo 150");
  const block = page.getByRole("button", { name: "Block", exact: true });
  await block.evaluate((button) => button.scrollIntoView({ block: "end" }));
  await block.click();
  await page.getByText("Blocked “Fit plank 150”").waitFor();
  await eventually(() => isInSight(block)).toBe(true);
  await page.keyboard.press("Tab");
  expect(await isInSight(page.locator(":focus"))).toBe(true);
});

it("names the plan file, follows it as it is saved, and says when a box cannot be ticked", async () => {
  const { address, folder, save } = await longPlan();
  const { page, press } = await visit(address);
  await page.getByText("Plan file PLAN.md").waitFor();
  await textOf(page.locator(".file-tabs")).toBe("ResearchDesignNotesWork orderProgress logState");
  const plan = `${readFile(folder, "PLAN.md")}- [ ] Launch\n`;
  save({ "PLAN.md": plan });
  await page.getByText("Launch", { exact: true }).waitFor();

  rmSync(join(folder, "PLAN.md"));
  await press("Actions for todo 139");
  await press("Complete");
  await textOf(page.locator('.todo[data-id="139"]')).toContain("Box not updated");
  await textOf(page.getByRole("alert")).toMatch(/out of date for 1 step\. There is no file/);
  save({ "PLAN.md": plan });
  await page.getByText("Box not updated").waitFor({ state: "detached" });
  expect(readFile(folder, "PLAN.md")).toContain("[x] Fit plank 139");
});

it("shows a slow save, takes a second change meanwhile, and undoes a rollback", async () => {
  const agent = await workingAgent();
  await agent.list("checkpoint", { checkpoint_name: "early" });
  const { page, press } = await open(agent.root);
  const release = await holdPosts(page);
  await press("Actions for todo 3");
  await press("Start");
  await press("Block");
  await page.getByText("Saving…").waitFor();
  release();
  await page.getByText("Blocked “Paint”").waitFor();

  await press("Roll back to early");
  await press("Roll back");
  await page.getByText("Rolled back to early", { exact: true }).waitFor();
  await press("Undo");
  await eventually(() => agent.statuses()).toBe("pending pending blocked");
  expect(await page.getByRole("alert").count()).toBe(0);
});

it("shows a slow save of the mode, of a dialog and of Reopen, and sends a double click once", async () => {
  const agent = await workingAgent();
  await agent.list("complete");
  const { page, press, field, dialog } = await open(agent.root, "#/archive?slug=a");
  const saving = page.getByRole("banner").getByText("Saving…");
  const posts: string[] = [];
  page.on("request", (request) => request.method() === "POST" && posts.push(new URL(request.url()).pathname));
  async function slowly(act: () => Promise<unknown>) {
    const release = await holdPosts(page);
    await act();
    await saving.waitFor();
    release();
    await saving.waitFor({ state: "hidden" });
  }

  await slowly(() => press("Plan"));
  await slowly(() => page.getByRole("button", { name: "Reopen" }).dblclick());
  await press("Save checkpoint");
  await field("Name").fill("dry");
  await slowly(async () => {
    await dialog.getByRole("button", { name: "Save" }).dblclick();
    await dialog.getByText("Saving…").waitFor();
  });
  expect(posts).toEqual(["/api/mode", "/api/reopen", "/api/checkpoint"]);
});

it("names a field in the page's language when it is over a limit", async () => {
  const { press, field, dialog } = await open((await workingAgent()).root, "#/task?lang=zh");
  await press("编辑规则");
  await field("规则").fill("长".repeat(301));
  await press("保存");
  await textsOf(dialog.getByRole("alert")).toEqual(["“规则”超过了 300 个字符的上限。"]);
});
