import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Page } from "playwright-core";
import { launchBrowser } from "../test/web/browser.js";
import { START, writeArchive } from "./corpus.js";
import { CLI, connect, median, taskkeel } from "./measure.js";
import { line } from "./table.js";

/** The page in Chromium, on a root with an open task and 10,000 archived ones. */
export async function dashboard(root: string): Promise<void> {
  writeArchive(root, 10_000);
  const server = spawn(process.execPath, [CLI, "serve", "--root", root, "--port", "0", "--json"]);
  const browser = await launchBrowser();
  const agent = await connect(taskkeel(root, "mcp"));
  await agent.call("task_list", START);
  await agent.call("task_archive", { action: "list" });
  try {
    const { url } = JSON.parse(String(await once(server.stdout, "data"))) as { url: string };
    const page = await browser.newPage({ bypassCSP: true });
    await page.goto(url);
    await page.getByTestId("task-title").waitFor();
    const shown = await untilPainted(page, 30, (run) => ({
      act: () => agent.call("task_list", { action: "update", title: `Title ${run}` }),
      done: `document.querySelector("[data-testid=task-title]").textContent === "Title ${run}"`,
    }));
    line("Dashboard shows another process's change", `${shown.toFixed(0)} ms`);

    await page.goto(new URL("/#/archive", url).href);
    await page.getByRole("button", { name: "Load more" }).waitFor();
    const loaded = await untilPainted(page, 20, (run) => ({
      act: () => page.evaluate(`[...document.querySelectorAll("button")].at(-1).click()`),
      done: `document.querySelectorAll(".archive-rows li").length >= ${50 * (run + 2)}`,
    }));
    line("Dashboard shows the next 50 archived tasks", `${loaded.toFixed(0)} ms`);
  } finally {
    server.kill();
    await Promise.all([browser.close(), agent.client.close()]);
  }
}

/** The median time from the start of `act` to the first frame in which `done` holds. */
async function untilPainted(
  page: Page,
  runs: number,
  step: (run: number) => { act(): Promise<unknown>; done: string },
): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const { act, done } = step(run);
    const seen = page.waitForFunction(`${done} && Date.now()`);
    await page.waitForTimeout(200 + 7 * run); // Out of step with the store's polling.
    const began = Date.now();
    await act();
    times.push(Number(await (await seen).jsonValue()) - began);
  }
  return median(times);
}
