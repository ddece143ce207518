import { expect, it } from "vitest";
import { writeArchive } from "../../bench/corpus.js";
import { scratch } from "../support/scratch.js";
import { dashboards, eventually, textOf, textsOf, workingAgent } from "./dashboard.js";

const { open } = dashboards();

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
  await page.getByText("No task matches").waitFor();
  await page.getByLabel("Tag").selectOption("");
  await textsOf(page.locator("mark")).toEqual(["larch", "落叶"]);

  await rows.click();
  await textOf(title).toBe("Mend the pier");
  await textOf(panel("Files")).toContain("Use larch");
  await press("State");
  await textOf(panel("Files")).toContain('"todos"');
  await press("tides.txt");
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
    expect(await group.locator("li").count()).toBe(0);
  }
  await rows().toBe(0);
});

it("goes straight to a day in the past", async () => {
  const finished = (time: string) => JSON.stringify({ todos: [], finished_at: time });
  const root = scratch({
    "archive/then/00_task_state.json": finished("2024-05-01T23:30:00+08:00"),
    "archive/later/00_task_state.json": finished("2024-05-02T00:30:00+08:00"),
  });
  const { page } = await open(root, "#/archive", { timezoneId: "Asia/Shanghai" });
  const rows = page.locator(".archive-rows b");
  await textsOf(rows).toEqual(["later", "then"]);
  await page.getByLabel("Up to").fill("2024-05-01");
  await textsOf(rows).toEqual(["then"]);
});
