import axe from "axe-core";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { startServer } from "../support/server.js";
import { step, supervised } from "../support/supervised.js";
import { launchBrowser } from "./browser.js";

const PATIENCE = { timeout: 15_000 };

/** A workspace whose agent has started the task `a`. */
export async function workingAgent(config = "") {
  const agent = await supervised(undefined, config);
  await agent.list("start", {
    workspace_slug: "a",
    title: "Mend the pier",
    cwd: "/srv/harbour",
    tags: ["timber"],
    rules: ["Keep the ferry running"],
    todos: [step("Survey", "npm test", "in_progress"), { ...step("Build", "npm run lint"), priority: "high" }, "Paint"],
  });
  return agent;
}

/** Shares one browser among a file's tests. Each page fails its test if a script on it throws. */
export function dashboards() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function visit(url: string, options: BrowserContextOptions = {}) {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error)).setDefaultTimeout(PATIENCE.timeout);
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(url);
    return {
      page,
      title: page.getByTestId("task-title"),
      todos: page.locator(".todo .text p"),
      dialog: page.getByRole("dialog"),
      panel: (name: string) => page.getByRole("region", { name, exact: true }),
      field: (name: string) => page.getByRole("dialog").getByLabel(name, { exact: true }),
      press: (name: string) => page.getByRole("button", { name, exact: true }).last().click(),
    };
  }

  async function open(root: string, hash = "", options?: BrowserContextOptions) {
    const server = await startServer(["serve", "--root", root]);
    return { server, ...(await visit(server.address + hash, options)) };
  }

  /** Tabs of one browser, which share its connections and its storage. All are in view. */
  async function manyTabs(url: string, count: number, script?: string) {
    const context = await browser.newContext();
    context.setDefaultTimeout(PATIENCE.timeout);
    if (script) await context.addInitScript(script);
    onTestFinished(() => context.close());
    const tabs: Page[] = [];
    while (tabs.length < count) {
      const tab = await context.newPage();
      await tab.goto(url);
      await tab.getByRole("heading", { level: 1 }).waitFor();
      tabs.push(tab);
    }
    return tabs;
  }

  return { visit, open, manyTabs };
}

/** A headless browser shows every tab, so this tells one that it is in the background. */
export const hide = (tab: Page) =>
  tab.evaluate(`Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"))`);

/** Keeps the page's changes from the server, until the function that it gives is called. */
export async function holdPosts(page: Page): Promise<() => void> {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/api/**", async (route) => {
    if (route.request().method() === "POST") await held;
    await route.continue();
  });
  return release;
}

export const eventually = <Value>(read: () => Value | Promise<Value>) => expect.poll(read, PATIENCE);
export const textOf = (locator: Locator) => eventually(() => locator.textContent());
export const textsOf = (locator: Locator) => eventually(() => locator.allTextContents());

export async function axeViolations(page: Page): Promise<string[]> {
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
