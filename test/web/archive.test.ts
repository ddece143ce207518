import { expect, it } from "vitest";
import { writeArchive } from "../../bench/corpus.js";
import { scratch } from "../support/scratch.js";
import { dashboards, eventually, textOf, textsOf, workingAgent } from "./dashboard.js";

const { open, visit } = dashboards();

it("filters by tag, searches with highlights, and shows every file of a task", async () => {
  const agent = await workingAgent();
  await agent.note({ file: "design", text: "Use larch for the deck. 甲板用落叶松。" });
  await agent.list("complete");
  agent.write("archive/a/tides.txt", "High at noon");
  const { page, press, panel, title } = await open(agent.root, "#/archive");
  const rows = page.locator(".archive-rows b");
  await textsOf(rows).toEqual(["Mend the pier"]);

  await agent.list("start", { title: "Paint the buoy", tags: ["paint"], todos: ["Sand"] });
  await agent.list("complete");
  await textsOf(rows).toEqual(["Paint the buoy", "Mend the pier"]);
  await page.getByLabel("Tag").selectOption("paint");
  await textsOf(rows).toEqual(["Paint the buoy"]);
  await page.getByRole("searchbox").pressSequentially("LARCH 落叶");
  await page.getByText("No task or session matches").waitFor();
  await page.getByLabel("Tag").selectOption("");
  await textsOf(page.locator("mark")).toEqual(["larch", "落叶"]);

  await rows.click();
  await textOf(title).toBe("Mend the pier");
  await textOf(panel("Files")).toContain("Use larch");
  await press("State");
  await textOf(panel("Files")).toContain('"todos"');
  await press("tides.txt");
  await textOf(panel("Files")).toContain("High at noon");
  await page.reload();
  await textOf(panel("Files")).toContain("High at noon");
});

it("loads a large archive a page at a time, and renders nothing of a folded group", async () => {
  const root = scratch({ "config.yaml": "archive_list_limit: 30" });
  writeArchive(root, 1000);
  const { page, press } = await open(root, "#/archive");
  const rows = () => eventually(() => page.locator(".archive-rows li").count());

  await rows().toBe(30);
  await press("Load more");
  await rows().toBe(60);
  await page.getByText("60 of 1,000 shown").waitFor();
  for (const level of ["day", "week", "month", "year"]) {
    const group = page.locator(`[data-level=${level}]`).first();
    await group.getByRole("button").first().click();
    await eventually(() => group.locator("li").count()).toBe(0);
  }
  await rows().toBe(0);
});

it("goes straight to a day in the past", async () => {
  const finished = (time: string) => JSON.stringify({ todos: [], finished_at: time });
  const root = scratch({
    "archive/then/00_task_state.json": finished("2024-05-01T23:30:00+08:00"),
    "archive/later/00_task_state.json": finished("2024-05-02T00:30:00+08:00"),
  });
  const { page, server } = await open(root, "#/archive", { timezoneId: "Asia/Shanghai" });
  const rows = page.locator(".archive-rows b");
  await textsOf(rows).toEqual(["later", "then"]);
  await page.getByLabel("Up to").fill("2024-05-01");
  await textsOf(rows).toEqual(["then"]);

  const abroad = await visit(`${server.address}${new URL(page.url()).hash}`, { timezoneId: "America/Los_Angeles" });
  await textsOf(abroad.page.locator(".archive-rows b")).toEqual(["then"]);
  expect(await abroad.page.getByLabel("Up to").inputValue()).toBe("2024-05-01");
});

it("keeps to the date in a search, and keeps the date's box in step with the address", async () => {
  const finished = (time: string) => JSON.stringify({ title: "Dredge", todos: [], finished_at: time });
  const root = scratch({
    "archive/then/00_task_state.json": finished("2024-05-01T12:00:00Z"),
    "archive/later/00_task_state.json": finished("2024-06-01T12:00:00Z"),
  });
  const { page } = await open(root, "#/archive?q=dredge&until=2024-05-10");
  await textOf(page.locator(".archive-head span")).toBe("1 task");
  await page.getByLabel("Up to").fill("2024-04-01");
  await textOf(page.locator(".archive-head span")).toBe("0 tasks");
  await page.evaluate("location.hash = '#/archive?q=dredge'");
  await textOf(page.locator(".archive-head span")).toBe("2 tasks");
  expect(await page.getByLabel("Up to").inputValue()).toBe("");
});

it("shows a task's checkpoints, and says where the task went once it is reopened", async () => {
  const agent = await workingAgent();
  await agent.list("checkpoint", { checkpoint_name: "dry" });
  await agent.list("complete");
  const { page, panel } = await open(agent.root, "#/archive?slug=a");
  await textOf(panel("Checkpoints")).toMatch(/dry.*3 todos/);

  await agent.list("resume", { workspace_slug: "a" });
  await textOf(page.getByRole("note")).toContain("has been reopened");
  await page.getByRole("link", { name: "Go to Mend the pier" }).click();
  await page.getByRole("button", { name: "Add todo" }).waitFor();
});

it("gives a task of irmia's one time in any time zone, and keeps the lines of its work order", async () => {
  const drawing = "┌──────┐\n│ Tide │\n└──────┘";
  const root = scratch({
    "archive/old/00_task_state.json": JSON.stringify({ todos: [], updated_at: "2025-05-01T08:00:00" }),
    "archive/old/progress.log": "[2025-05-01T09:30:00] archived\n",
    "archive/old/03_work_order.md": `${drawing}\n\n## Steps\n\n│ One\n│ Two\n`,
  });
  const { page } = await open(root, "#/archive?slug=old&file=03_work_order.md", { timezoneId: "Asia/Kathmandu" });
  const listed = (await page.locator(".archive-rows small").textContent())?.slice(-5) ?? "";
  await textOf(page.locator(".facts time")).toContain(listed);
  await textsOf(page.locator(".markdown pre")).toEqual([drawing, "│ One\n│ Two"]);
});
