import { join } from "node:path";
import { expect, it } from "vitest";
import { coded } from "../support/coded.js";
import { taskkeel } from "../support/run.js";
import { scratch } from "../support/scratch.js";
import { startServer } from "../support/server.js";
import { step } from "../support/supervised.js";
import { STATE, testWorkspace } from "../support/workspace.js";
import { axeViolations, dashboards, textOf, textsOf, workingAgent } from "./dashboard.js";

const { open, visit } = dashboards();

it("shows the task, and tells verified from claimed", async () => {
  const agent = await workingAgent();
  await agent.run("npm test");
  await agent.list("advance", { id: 1 });
  await agent.list("advance", { id: 2 });
  const { page, title, panel } = await open(agent.root);

  await textOf(title).toBe("Mend the pier");
  await textOf(page.locator(".task-heading")).toMatch(/\/srv\/harbour.*timber.*2 of 3 done/);
  await textOf(panel("Rules")).toContain("Keep the ferry running");
  await textsOf(page.locator(".marks")).toEqual([
    expect.stringMatching(/^Verified\d+s/),
    expect.stringMatching(/^HighClaimed\d+s/),
    expect.stringMatching(/^\d+[dhms]/),
  ]);
});

it("goes from the empty state to a task that another process starts and an editor changes", async () => {
  const root = scratch();
  const { page, title, todos } = await open(root);
  await textOf(page.locator(".vacant")).toMatch(/No task is open.*taskkeel init.*taskkeel demo/);
  await textOf(page.locator(".vacant")).toContain(root);

  const start = { action: "start", title: "Dredge", todos: ["Hire a barge"] };
  await taskkeel(["call", "task_list", JSON.stringify(start), "--root", root]);
  await textsOf(todos).toEqual(["Hire a barge"]);
  testWorkspace({}, { root }).editState((state) => Object.assign(state, { title: "Dredge deeper" }));
  await textOf(title).toBe("Dredge deeper");
});

it("shows activity, notes and the context as they come", async () => {
  const agent = await workingAgent();
  const { page, panel } = await open(agent.root);
  await textOf(panel("Files")).toContain("Nothing has been written");

  await agent.note({ file: "research", text: "The piles are **rotten**." });
  await textOf(panel("Files").locator("strong")).toBe("rotten");

  await agent.run("npm test", "failure");
  await agent.run("npm test");
  await agent.event("model_replied", { text: "On to the build." });
  await textOf(panel("Activity")).toMatch(/Reply.*On to the build.*Advanced/);
  await textOf(panel("Activity")).toMatch(/Bash.*npm test/);

  const report = (input: number) =>
    agent.event("usage_reported", { compact_at: 100_000, responses: [{ model: "skipper-1", input, output: 0 }] });
  await report(90_000);
  await textOf(panel("Context")).toMatch(/skipper-1.*90%90K of 100K tokens70%85%/);
  await agent.event("session_started", { source: "compact" });
  await report(20_000);
  await page.getByRole("img", { name: "Context over 2 responses, with 1 compaction" }).waitFor();
  await textOf(panel("Context")).toContain("Session tokens110K");
});

it("picks among parallel tasks and scopes", async () => {
  const agent = await workingAgent();
  await agent.as({ session: "t" }).list("start", { title: "Paint the buoy", todos: ["Sand"], parallel: true });
  await agent.service.inScope("north").call("task_list", { action: "start", title: "Chart the reef", todos: ["Dive"] });
  const { page, title } = await open(agent.root);

  await page.getByRole("link", { name: "Paint the buoy" }).click();
  await textOf(title).toBe("Paint the buoy");
  await page.getByLabel("Scope").selectOption("north");
  await textOf(title).toBe("Chart the reef");
});

it("stays on one parallel task and its gauge while agents work on others", async () => {
  const agent = await workingAgent();
  const [b, c] = [agent.as({ session: "b" }), agent.as({ session: "c" })];
  await b.list("start", { title: "Buoy", todos: ["Sand", "Paint"] });
  await c.list("start", { title: "Chart", todos: ["Dive", "Draw"] });
  await agent.list("complete");
  await c.event("usage_reported", { responses: [{ model: "for-chart", input: 9, output: 0 }] });
  await b.event("usage_reported", { responses: [{ model: "for-buoy", input: 9, output: 0 }] });
  const { page, title, panel } = await open(agent.root);

  await b.list("advance", { id: 1 });
  await textsOf(page.locator(".task-chips a")).toEqual([
    expect.stringMatching(/^Buoy 1\/2/),
    expect.stringMatching(/^Chart 0\/2/),
  ]);
  await textOf(title).toBe("Chart");
  await textOf(panel("Context")).toContain("for-chart");
  await page.getByRole("link", { name: "Buoy" }).click();
  await textOf(panel("Context")).toContain("for-buoy");
});

it("stays on a task that finishes, and offers the way on", async () => {
  const agent = await workingAgent();
  const { page, title } = await open(agent.root);
  await textOf(title).toBe("Mend the pier");
  await agent.as({ session: "t" }).list("start", { title: "Paint the buoy", todos: ["Sand"], parallel: true });
  for (const id of [1, 2, 3]) await agent.list("advance", { id });

  await textOf(page.getByRole("note")).toContain("has finished");
  await textOf(title).toBe("Mend the pier");
  await page.getByRole("link", { name: "Go to Paint the buoy" }).click();
  await textOf(title).toBe("Paint the buoy");
});

it("shows the context of the task's own session, and says whose activity is, and of which day", async () => {
  const agent = await workingAgent();
  const other = agent.agent({ session: "other" });
  await agent.event("usage_reported", { compact_at: 100, responses: [{ input: 91, output: 0 }] });
  await other.event("usage_reported", { compact_at: 100, responses: [{ input: 6, output: 0 }] });
  await agent.run("make");
  await other.run("ls");
  const { page, panel } = await open(agent.root);

  await textOf(page.locator(".gauge strong")).toBe("91%");
  await textOf(panel("Context").locator("figcaption")).toContain("Mar 14");
  await textOf(panel("Activity")).toMatch(/Mar 14.*Bash.*other.*ls.*Bash.*s.*make/);
});

it("gives a new task no other session's gauge", async () => {
  const agent = await workingAgent();
  await agent.event("usage_reported", { compact_at: 100, responses: [{ input: 90, output: 0 }] });
  await agent.list("complete");
  await agent.event("session_ended");
  await agent.as({ session: "t" }).list("start", { title: "Paint the buoy", todos: ["Sand"] });
  const { title, panel } = await open(agent.root);
  await textOf(title).toBe("Paint the buoy");
  await textOf(panel("Context")).toContain("has not reported its token use");
  expect(await panel("Context").textContent()).not.toContain("%");
});

it("carries out a click on the mode that comes while the last is on its way", async () => {
  const agent = await workingAgent();
  const { page } = await open(agent.root);
  await page.getByRole("button", { name: "Build", pressed: true }).waitFor();
  await page.locator(".mode-switch button").evaluateAll((buttons: HTMLElement[]) => {
    for (const button of buttons) button.click();
  });
  await textsOf(page.locator(".activity [data-kind=mode] p")).toEqual(["Build", "Plan"]);
});

it("follows the config, broken or mended, and any file of the task", async () => {
  const agent = await workingAgent();
  agent.write("current/tides.md", "- [x] High");
  agent.write("config.yaml", "context_limit: abc");
  const { page, press, panel } = await open(agent.root);
  await textOf(page.getByRole("alert").first()).toContain("context_limit");

  await agent.event("usage_reported", { responses: [{ input: 90, output: 0 }] });
  agent.write("config.yaml", "context_limit: 5000");
  await textOf(panel("Context")).toContain("of 5K tokens");
  agent.write("config.yaml", "context_limit: 6000");
  await textOf(panel("Context")).toContain("of 6K tokens");
  await press("tides.md");
  await textOf(panel("Files")).toContain("☑ High");
  agent.write("current/tides.md", "- [ ] Low, says setup.py at https://example.org/");
  await textOf(panel("Files")).toContain("☐ Low");
  await textsOf(panel("Files").getByRole("link")).toEqual(["https://example.org/"]);
});

it("shows why a damaged task cannot be read", async () => {
  const agent = await workingAgent();
  agent.write(STATE, "{ not json");
  const { page } = await open(agent.root);
  await textOf(page.getByRole("alert").first()).toContain("00_task_state.json");
  expect(await page.getByText("No task is open").count()).toBe(0);
});

it("says that the demo's agent is scripted", async () => {
  const { page } = await visit((await startServer(["demo"])).address);
  await textOf(page.getByRole("note")).toContain("scripted");
});

it("shows what a step changed, and that the code has changed since it was verified", async () => {
  const { start, save, run, folder } = await coded();
  await start(step("Fix", "make", "in_progress"), "Ship");
  save({ "app/a.txt": "<b>two</b>\n" });
  await run("make");
  const { page, panel } = await open(join(folder, ".taskkeel"));
  await page.getByText("Changed app/a.txt").click();
  await textOf(page.locator(".patch")).toContain("-one\n+<b>two</b>");
  expect(await axeViolations(page)).toEqual([]);

  save({ "app/a.txt": "three\n" });
  await page.evaluate('dispatchEvent(new Event("focus"))');
  await textOf(panel("Todos")).toContain("Verified, code changed since");
});
