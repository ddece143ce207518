import { expect, it } from "vitest";
import { planOf, runnable } from "../support/runner.js";
import { writeFiles } from "../support/scratch.js";
import { startServer } from "../support/server.js";
import { axeViolations, dashboards, eventually, textOf } from "./dashboard.js";

const { visit } = dashboards();

/** The failure is far from the end of what the runner prints. */
const TESTS = `const { test } = require("node:test");
test("piles", () => require("node:assert").equal(3, 4, "the pier needs four piles"));
for (let n = 0; n < 40; n++) test("plank " + n, () => {});`;

async function served({ cwd, home }: { cwd: string; home: string }) {
  const server = await startServer(["serve"], { HOME: home, USERPROFILE: home }, cwd);
  return { ...server, ...(await visit(server.address)) };
}

it("shows a run's attempts as they come, and at its end the failing assertion, the log and that it needs the user", async () => {
  const project = await runnable(
    planOf(2, { 2: " (check: `node --test --test-reporter=tap pier.test.cjs`)" }),
    "2.2) await go; echo again >2.txt ;;",
  );
  writeFiles(project.cwd, { "pier.test.cjs": TESTS });
  const { page, url, request } = await served(project);
  const { ended } = project.start("--attempts", "2");
  const [first, second] = [page.locator(".todo").first(), page.locator(".todo").last()];
  await textOf(second).toContain("Attempt 2 · The agent is at work");
  await textOf(page.getByRole("list", { name: "Agents" })).toMatch(/^Working.*taskkeel run$/);
  await textOf(second.locator(".holder")).toBe("taskkeel run");

  project.release("go");
  const { task } = await ended;
  await textOf(second.locator("details[open]")).toMatch(/^Attempt 2 failed.*the pier needs four piles/s);
  await textOf(first).toContain("Attempt 1 · Its check passed on this code.");
  await second.getByText("Log 2 of 2").click();
  await textOf(second.locator("details[open]").last()).toContain("Do this one step now");
  expect(await axeViolations(page)).toEqual([]);
  expect((await request(`run/log?task=${task}&name=../../token`)).status).toBe(404);

  await page.goto(`${url}#/overview`);
  await textOf(page.locator(".archive-head")).toContain("1 agent needs you");
  await page.getByRole("link", { name: /^Blocked.*Pier.*taskkeel run/ }).click();
  await textOf(second).toContain("the pier needs four piles");
  await page.getByRole("button", { name: "中文" }).click();
  await textOf(second.locator("summary", { hasText: "失败" })).toBe("第 2 次尝试失败：检查未通过");
});

it("reads a killed run as stopped, and stops its step's clock", async () => {
  const project = await runnable(planOf(1), "1.1) touch ~/began; await never ;;");
  const { child } = project.start();
  await project.reaches("began");
  const { page } = await served(project);
  await textOf(page.locator(".spent")).toMatch(/\ds/);
  // The project's own files hold nothing of the agent's yet.
  expect(await page.getByText("Changes so far").count()).toBe(0);

  child.kill("SIGKILL");
  await textOf(page.getByRole("list", { name: "Agents" })).toMatch(/^Stopped/);
  await textOf(page.locator(".step-run")).toContain("Attempt 1 · Stopped");
  await textOf(page.locator(".spent")).toBe("");
});

it("shows an agent's error in its own words, until the agent is started again", async () => {
  const project = await runnable(planOf(1), "1.1) echo 'No such model. Try again in 50 minutes.' >&2; exit 3 ;;");
  const { page } = await served(project);
  project.start();
  await textOf(page.locator(".step-run")).toMatch(/ended in an error.*No such model/);

  await page.clock.install();
  await page.reload();
  await textOf(page.locator(".step-run")).toContain("No such model");
  await page.clock.fastForward("51:00");
  await textOf(page.locator(".step-run")).toMatch(/^Attempt 1 · The agent is at work\s*$/);
});

it("opens a long plan at its next step, although the attempts above it load later", async () => {
  const project = await runnable(planOf(60), "*.1) seq 30; echo 'CANNOT, because the tide is in' ;;");
  await project.run();
  const { page } = await served(project);
  await page.route(/\/run\?/, async (route) => {
    await page.locator(".todo").first().waitFor();
    await route.continue();
  });
  await page.setViewportSize({ width: 390, height: 600 });
  await page.reload();
  await eventually(() => page.locator(".step-run").count()).toBe(3);
  // The page moves the focus as it scrolls.
  await page.locator('.todo[data-id="4"]:focus').waitFor();
  const next = await page.locator('.todo[data-id="4"]').boundingBox();
  expect(next?.y).toBeGreaterThan(0);
  expect(next?.y).toBeLessThan(550);
});
