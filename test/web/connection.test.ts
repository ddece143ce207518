import { expect, it } from "vitest";
import { startServer } from "../support/server.js";
import { dashboards, eventually, hide, textOf, textsOf, workingAgent } from "./dashboard.js";

const { open, visit, manyTabs } = dashboards();

it("works with more tabs than a browser has connections, in view or not", async () => {
  const agent = await workingAgent();
  const { address } = await startServer(["serve", "--root", agent.root]);
  const tabs = await manyTabs(address, 7);
  await tabs[0]?.getByRole("button", { name: "Plan" }).click();
  await eventually(() => agent.read("state/mode.json")).toContain("plan");

  await Promise.all(tabs.slice(3).map(hide));
  await agent.list("update", { title: "Mend the jetty" });
  for (const tab of tabs) await eventually(() => tab.title()).toContain("0/3 Mend the jetty · Taskkeel");
});

it("says that it is reconnecting, and catches up after a restart", async () => {
  const agent = await workingAgent();
  const { page, press, title, server } = await open(agent.root);
  await title.waitFor();

  await server.stop();
  await textOf(page.getByRole("status")).toBe("Reconnecting…");
  await textOf(title).toBe("Mend the pier");
  await press("Plan");
  await page.getByText("The server did not answer").waitFor();
  await agent.list("update", { title: "Mend the jetty" });
  await startServer(["serve", "--root", agent.root, "--port", new URL(server.url).port]);
  await textOf(page.getByRole("status")).toBe("Live");
  await textOf(title).toBe("Mend the jetty");
  await textsOf(page.getByRole("alert")).toEqual([]);
});

it("asks for the token when it has none or a wrong one, and does not blame the server", async () => {
  const agent = await workingAgent();
  const token = "a+b/芝麻 100%&=";
  const { url } = await startServer(["serve", "--root", agent.root, "--token", token]);
  await textOf((await visit(url)).page.getByRole("heading")).toBe("This server needs its token");

  const { page, title, press } = await visit(`${url}?token=wrong#/task?theme=dark`);
  await textOf(page.getByRole("alert")).toContain("did not accept");
  expect(await page.getByText("Reconnecting").count()).toBe(0);
  await page.getByLabel("Token").fill(token);
  await press("Open");
  await title.waitFor();
  await agent.list("update", { title: "Mend the jetty" });
  await textOf(title).toBe("Mend the jetty");
  expect(page.url()).toContain("theme=dark");
});

it("takes a token as it was pasted into the address", async () => {
  const { url } = await startServer(["serve", "--root", (await workingAgent()).root, "--token", "a+芝麻="]);
  await textOf((await visit(`${url}?token=a+芝麻=`)).title).toBe("Mend the pier");
});

it("words errors for a person, in the page's language", async () => {
  const agent = await workingAgent();
  const { page } = await open(agent.root, "#/archive?slug=gone&lang=zh");
  await textOf(page.getByRole("alert")).toBe("找不到这项内容，它可能已被删除或改名。");
  agent.write("config.yaml", "context_limit: abc");
  await page.getByRole("link", { name: "任务", exact: true }).click();
  await textOf(page.getByRole("alert").first()).toMatch(/无法读取.*context_limit/);
});
