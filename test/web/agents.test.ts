import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Page } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import type { Overview } from "../../src/projects/routes/wire.js";
import { CLI } from "../support/run.js";
import { user } from "../support/user.js";
import { axeViolations, dashboards, eventually, hide, textOf, textsOf, workingAgent } from "./dashboard.js";

const { open, visit, manyTabs } = dashboards();
const ASK = { type: "input_requested", reason: "permission", tool: { name: "Bash", command: "rm -r <b>build</b>" } };

/** The agents `a` and `b` work in the server's own project, `api`, and `w` works in `web`. */
async function threeAgents() {
  const person = user();
  const [api, web] = [person.projectAt("api"), person.projectAt("web")];
  await Promise.all([api.start("Mend the API", "--session", "a"), web.start("Style the page", "--session", "w")]);
  const { address, url, get, post } = await api.serve();
  await post("tools/task_list?session=b", { action: "start", title: "Mend the API", todos: ["A"], parallel: true });
  const { projects }: Overview = await get("overview");
  const project = (session: string) => projects.find(({ name }) => name === (session === "w" ? "web" : "api"))?.id;
  const send = (session: string, event: object) => post(`events?project=${project(session)}&session=${session}`, event);
  for (const session of ["w", "a", "b"]) await send(session, { type: "prompt_submitted" });
  return { address, url, send, webId: project("w") };
}

/** A process that stands for Claude Code: it runs the hook of a prompt, and stays. */
async function hostAtWork(cwd: string, env: object, session_id: string) {
  const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id, prompt: "Go" });
  const script = `child_process.execFileSync(process.execPath, ${JSON.stringify([CLI, "hook", "claude"])}, ${JSON.stringify({ input })});
    console.log("ready"); process.stdin.resume()`;
  const host = spawn(process.execPath, ["--eval", script], { cwd, env: { PATH: process.env.PATH, ...env } });
  onTestFinished(() => void host.kill());
  await once(host.stdout, "data");
  return host;
}

it("shows three agents in two projects, and first the one that waits for permission", async () => {
  const { address, url, send, webId } = await threeAgents();
  const { page, title, press } = await visit(address);
  await page.getByRole("link", { name: "Overview" }).click();
  const rows = page.locator(".project li");
  await textsOf(page.getByRole("heading", { level: 2 })).toEqual(["api", "web"]);
  await textsOf(rows).toEqual(Array(3).fill(expect.stringMatching(/^Working \d+s/)));

  await send("w", ASK);
  await textOf(rows.first()).toMatch(/^Needs permission \d+sStyle the page 0\/2.*rm -r <b>build<\/b>$/);
  await eventually(() => page.title()).toBe("● Needs permission · 1 agent needs you · Taskkeel");
  expect(await axeViolations(page)).toEqual([]);

  await rows.first().click();
  await textOf(page.locator(".session-heading")).toMatch(/Needs permission.*rm -r/);
  expect(page.url()).toContain(`#/session?project=${webId}&session=w`);
  await page.locator(".session-links a").click();
  await textOf(title).toBe("Style the page");
  expect(page.url()).toContain(`#/task?project=${webId}`);
  await textOf(page.getByRole("list", { name: "Agents" })).toMatch(/^Needs permission.*rm -r/);
  await eventually(() => page.title()).toBe("● Needs permission · 0/2 Style the page · Taskkeel");
  await press("Plan");
  await page.getByRole("button", { name: "Plan", pressed: true }).waitFor();

  await page.goto(`${url}#/task`);
  await page.getByRole("button", { name: "Build", pressed: true }).waitFor();
  await send("b", { type: "turn_aborted", error: "Overloaded" });
  await textsOf(page.locator(".task-chips a")).toEqual([
    expect.stringMatching(/^Mend the API 0\/2Working \d+s.*mend-the-api$/i),
    expect.stringMatching(/^Mend the API 0\/1Failed \d+s.*mend-the-api.+/i),
  ]);
  expect(await axeViolations(page)).toEqual([]);
});

it("tells a task's page of a new project, of an agent there that needs the user, and of its own host's death", async () => {
  const person = user();
  const [api, web] = [person.projectAt("api"), person.projectAt("web")];
  await api.start("Mend the API", "--session", "a");
  const host = await hostAtWork(api.cwd, person.env, "a");
  const { page, title } = await visit((await api.serve()).address);
  await title.waitFor();
  await textsOf(page.locator(".header nav a")).toEqual(["Task", "Archive"]);

  await web.hook("UserPromptSubmit", "w", { prompt: "Go" });
  await web.hook("PermissionRequest", "w", { tool_name: "Bash", tool_input: { command: "make" } });
  await page.getByRole("link", { name: "Overview 1 agent needs you" }).waitFor();
  await eventually(() => page.title()).toBe("(1) Working · 0/2 Mend the API · Taskkeel");
  expect(await axeViolations(page)).toEqual([]);

  // The other project changes no more, so only the server's own look at the process can bring this.
  host.kill("SIGKILL");
  await textOf(page.getByRole("list", { name: "Agents" })).toMatch(/^Ended/);
});

it("offers no overview of a single project", async () => {
  const { page, title } = await open((await workingAgent()).root);
  await title.waitFor();
  await textsOf(page.locator(".header nav a")).toEqual(["Task", "Archive"]);
});

it("notifies once of each change after it is asked to, whichever tabs are open or in view", async () => {
  const { address, send } = await threeAgents();
  // The browser's own notifications are made. This only notes them.
  const tabs = await manyTabs(
    `${address}#/overview`,
    2,
    `window.shown = [];
    window.Notification = class extends Notification {
      constructor(title, options) { super(title, options); shown.push(title + ": " + options.body); }
    }`,
  );
  const [first, second] = tabs as [Page, Page];
  const shown = (tab: Page) => tab.evaluate<string[]>("shown");
  /** Resolves once `tab` has opened its stream for notifications, and read how things stand. */
  const watching = async (tab: Page) => {
    await tab.waitForResponse(/api\/stream/, { timeout: 0 });
    await (await tab.waitForResponse(/api\/overview/)).finished();
    return tab;
  };
  await first.context().grantPermissions(["notifications"]);
  await send("a", ASK);
  await textOf(first.locator(".project li").first()).toContain("Needs permission");

  const leading = new Map(tabs.map((tab) => [tab, watching(tab)]));
  await first.getByRole("button", { name: "Notify me" }).click();
  const leader = await Promise.race(leading.values());
  const other = leader === first ? second : first;
  await second.getByRole("button", { name: "Notify me", pressed: true }).waitFor();
  await hide(leader);
  await send("w", ASK);
  await send("w", ASK);
  await send("b", { type: "turn_aborted", error: "Overloaded" });
  await eventually(async () => (await shown(leader)).sort()).toEqual([
    "Failed · api: Mend the API\nOverloaded",
    "Needs permission · web: Style the page\nrm -r <b>build</b>",
  ]);
  await send("w", { type: "input_given" });
  await textOf(other.getByRole("region", { name: /web$/ })).toContain("Working");

  await leader.close();
  await leading.get(other);
  await send("w", { type: "stop_requested", planning: true });
  await eventually(() => shown(other)).toEqual(["Finished · web: Style the page"]);
});
