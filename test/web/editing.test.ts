import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { supervised } from "../support/supervised.js";
import { STATE } from "../support/workspace.js";
import { axeViolations, dashboards, eventually, textOf, textsOf, workingAgent } from "./dashboard.js";

const { open } = dashboards();
const RESEARCH = "current/01_research.md";

const plan = () =>
  supervised([
    { id: 1, content: "Hull", phase: "Yard" },
    { id: 2, content: "Scrape", phase: "Yard", parent: 1 },
    { id: 3, content: "Caulk", phase: "Yard", parent: 1 },
    { id: 4, content: "Keel", phase: "Yard" },
    { id: 5, content: "Launch", phase: "Water" },
  ]);

async function pointOn(page: Page, id: number, fromTop = 0.5) {
  const box = await page.getByRole("button", { name: `Reorder todo ${id}` }).boundingBox();
  if (!box) throw new Error(`Todo ${id} has no handle`);
  return { x: box.x + box.width / 2, y: box.y + box.height * fromTop };
}

it("drags a todo with its subtasks into another phase, and undoes that but not the agent's work", async () => {
  const agent = await plan();
  const { page, press, todos } = await open(agent.root);
  const dragTo = async (id: number, target: number) => {
    const [from, to] = [await pointOn(page, id), await pointOn(page, target, 0.9)];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.locator("[data-drop]").waitFor();
  };
  await dragTo(4, 5);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await dragTo(1, 5);
  await page.mouse.up();
  await textsOf(todos).toEqual(["Keel", "Launch", "Hull", "Scrape", "Caulk"]);
  await textsOf(page.locator(".phase b")).toEqual(["Yard", "Water"]);
  await page.getByText("Moved “Hull”").waitFor();
  expect(await axeViolations(page)).toEqual([]);

  await agent.list("edit", { todos: [{ id: 2, status: "completed" }, { content: "Sail" }] });
  await page.reload();
  await press("Undo");
  await textsOf(todos).toEqual(["Hull", "Scrape", "Caulk", "Keel", "Launch", "Sail"]);
  expect(await agent.statuses()).toBe("pending completed pending pending pending pending");
});

it("drags by touch, and keeps a subtask under its parent", async () => {
  const phone = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } };
  const { page, todos } = await open((await plan()).root, "", phone);
  const [from, to] = [await pointOn(page, 2), await pointOn(page, 5)];
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await textsOf(todos).toEqual(["Hull", "Caulk", "Scrape", "Keel", "Launch"]);
  expect(await page.locator(".grip").first().boundingBox()).toMatchObject({ width: 44, height: 44 });
});

it("reorders and undoes by keyboard, and says when the agent has overtaken a change", async () => {
  const agent = await plan();
  const { page, press, todos } = await open(agent.root);
  await page.getByRole("button", { name: "Reorder todo 4" }).press("ArrowUp");
  await textsOf(todos).toEqual(["Keel", "Hull", "Scrape", "Caulk", "Launch"]);
  // The list may show a change before its reply has come, and only then can it be undone.
  await page.getByText("Moved “Keel”").waitFor();
  await page.keyboard.press("Control+z");
  await textsOf(todos).toEqual(["Hull", "Scrape", "Caulk", "Keel", "Launch"]);
  await page.keyboard.press("ArrowDown");
  await textsOf(page.locator(".phase")).toEqual(["Yard 0/3", "Water 0/2"]);

  await press("Actions for todo 4");
  await press("Start");
  await page.getByText("Started “Keel”").waitFor();
  await agent.list("advance", { id: 4 });
  await press("Undo");
  await textOf(page.getByRole("alert")).toContain("Not undone");
  expect(await agent.statuses()).toMatch(/completed pending$/);
});

it("shows the text that a save would overwrite, each time that it changes", async () => {
  const agent = await workingAgent();
  await agent.note({ file: "research", text: "Six." });
  const { press, field, todos, title, dialog, panel } = await open(agent.root);
  async function overwrite(label: string, agentWrites: (text: string) => Promise<unknown>) {
    await field(label).fill("Mine");
    for (const [text, button] of [
      ["Theirs", "Save"],
      ["Theirs again", "Save mine anyway"],
    ] as const) {
      await agentWrites(text);
      await press(button);
      await eventually(async () => (await dialog.getByRole("alert").getByRole("textbox").inputValue()).trim()).toBe(
        text,
      );
    }
    await press("Save mine anyway");
  }

  await press("Actions for todo 3");
  await press("Edit");
  await overwrite("What to do", (content) => agent.list("edit", { todos: [{ id: 3, content, priority: "low" }] }));
  await textsOf(todos).toEqual(["Survey", "Build", "Mine"]);
  expect(JSON.parse(agent.read(STATE)).todos[2].priority).toBe("low");
  await press("Rename");
  await overwrite("Title", (text) => agent.list("edit", { title: text }));
  await textOf(title).toBe("Mine");
  await press("Edit note");
  await overwrite("Research", (text) => agent.note({ file: "research", text, replace: true }));
  await textOf(panel("Files")).toContain("Mine");
  await press("Undo");
  await eventually(() => agent.read(RESEARCH)).toBe("Theirs again\n");
});

it("names its task in a dialog, and saves into no other, even one with the same slug", async () => {
  const agent = await workingAgent();
  const { press, field, dialog } = await open(agent.root);
  await press("Add todo");
  await textOf(dialog).toContain("Task: Mend the pier");
  await field("What to do").fill("Varnish");
  await agent.list("complete");
  await press("Save");
  await textOf(dialog.getByRole("alert")).toContain("has finished");
  await press("Reopen it and save");
  await eventually(() => agent.statuses()).toBe("in_progress pending pending pending");

  await press("Edit note");
  await field("Research").fill("For the pier");
  for (const folder of ["current", "open"]) rmSync(join(agent.root, folder), { recursive: true, force: true });
  await agent.agent({ session: "other" }).list("start", { workspace_slug: "a", todos: ["Dredge"] });
  await press("Save");
  await textOf(dialog.getByRole("alert")).toContain("no longer exists");
  expect(await field("Research").inputValue()).toBe("For the pier");
  expect(agent.read(RESEARCH)).toBe("");
});

it("brings typing back after a reload, and adds a todo once however often its reply is lost", async () => {
  const agent = await workingAgent();
  const { page, press, field, todos, dialog } = await open(agent.root);
  await press("Edit note");
  await field("Research").fill("Low tide is at six.");
  await agent.note({ file: "research", text: "Bring boots." });
  await page.reload();
  await press("Save");
  await eventually(() => agent.read(RESEARCH)).toBe("Low tide is at six.\n\nBring boots.\n");
  await dialog.waitFor({ state: "detached" });

  await page.route("**/api/change*", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press("Add todo");
  await field("What to do").fill("Paint");
  await agent.list("advance", { id: 1 });
  await press("Save");
  await textsOf(todos).toEqual(["Survey", "Build", "Paint", "Paint"]);
  await page.reload();
  await field("What to do").press("End");
  await page.keyboard.type(" again");
  await press("Save");
  await textsOf(todos).toEqual(["Survey", "Build", "Paint", "Paint again"]);
  await dialog.waitFor({ state: "detached" });
  await page.reload();
  await press("Undo");
  await textsOf(todos).toEqual(["Survey", "Build", "Paint"]);
});

it("has the browser ask before a reload if typing cannot be stored", async () => {
  const { page, press, field } = await open((await workingAgent()).root);
  await page.evaluate(`Object.defineProperty(window, "sessionStorage", { get() { throw new Error("denied"); } })`);
  await press("Rename");
  await field("Title").pressSequentially("!");
  const asked = page.waitForEvent("dialog");
  await page.evaluate("setTimeout(() => location.reload())");
  await (await asked).dismiss();
  expect(await field("Title").inputValue()).toContain("!");
});

it("edits a note of 1.2 MB, and does not fetch it again when something else changes", async () => {
  const agent = await workingAgent();
  const text = `${"tide ".repeat(199)}mark\n`.repeat(1200);
  agent.write(RESEARCH, text);
  const { page, press, field, panel } = await open(agent.root);
  await panel("Files").getByRole("button", { name: "Edit note" }).waitFor();
  const reply = page.waitForResponse("**/api/file?*");
  await agent.list("advance", { id: 1 });
  expect(await (await reply).json()).not.toHaveProperty("text");

  await press("Edit note");
  await field("Research").press("Control+End");
  await page.keyboard.press("x");
  await press("Save");
  await eventually(() => agent.read(RESEARCH) === `${text}x\n`).toBe(true);

  const shown = () => page.locator(".markdown").evaluate((note) => note.textContent?.trim().length);
  expect(await shown()).toBeLessThanOrEqual(100_000);
  await press("Show all 1,200,002 characters");
  await eventually(shown).toBe(1_200_001);
});

it("leaves a task open when its last todo is cancelled, says so, and offers to archive it", async () => {
  const agent = await supervised(["Paint"]);
  const { press, panel } = await open(agent.root);
  await press("Actions for todo 1");
  await press("Cancel");
  await textOf(panel("Todos")).toContain("stays open");
  await press("Archive it");
  await eventually(() => agent.archive("list")).toMatchObject({ total: 1 });
});

it("says what is wrong with a text that is too long, and with an id that no todo has", async () => {
  const { press, field, dialog } = await open((await workingAgent()).root);
  await press("Add todo");
  await field("What to do").fill("x".repeat(2001));
  expect(await field("What to do").evaluate((box) => Reflect.get(box, "validationMessage"))).toBe(
    "Please shorten this to 2,000 characters.",
  );
  await field("What to do").fill("Oil");
  await dialog.getByText("Place in the plan").click();
  await field("Waits for").fill("77");
  await press("Save");
  await textOf(dialog.getByRole("alert")).toContain("“Waits for” has an id that no todo of this task has");
});
