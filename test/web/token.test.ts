import { chmodSync, existsSync, rmSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Route } from "playwright-core";
import { expect, it } from "vitest";
import { userStatePath } from "../../src/files/user-files.js";
import { readFile, scratch } from "../support/scratch.js";
import { startServer } from "../support/server.js";
import { squatter } from "../support/squatter.js";
import { user } from "../support/user.js";
import { dashboards, eventually, textOf, workingAgent } from "./dashboard.js";

const { open, visit, manyTabs } = dashboards();

it("opens from a bookmark after one visit, across a restart and a link with a wrong token", async () => {
  const { root } = await workingAgent();
  const { address, url, stop } = await startServer(["serve", "--root", root]);
  const [first] = await manyTabs(`${address}#/task?theme=dark`, 1);
  if (!first) throw new Error("No tab opened");
  expect(first.url().replace(/project=\w+&/, "")).toBe(`${url}#/task?theme=dark`);
  await first.goto(`${url}?token=wrong`);
  await textOf(first.getByRole("alert")).toContain("did not accept");

  await stop();
  await startServer(["serve", "--root", root, "--port", new URL(url).port]);
  const tab = await first.context().newPage();
  await tab.goto(url);
  await textOf(tab.getByTestId("task-title")).toBe("Mend the pier");
});

it("sends the token neither to another port, nor from an open tab to a program that takes its own", async () => {
  const { page, title, press, server } = await open((await workingAgent()).root);
  await title.waitFor();
  await server.stop();
  const successor = await squatter(Number(new URL(server.url).port));
  await press("Plan");
  await page.getByText("The server did not answer").waitFor();
  await eventually(() => successor.heard.length).toBeGreaterThan(2);

  const neighbour = await squatter(0);
  await page.goto(neighbour.url);
  expect(await page.evaluate("localStorage.length + document.cookie")).toBe("0");
  expect([...successor.heard, ...neighbour.heard].join()).not.toContain(server.token);
});

it("gives a program that takes the port between a proof and its request only a pass that is void", async () => {
  const { root } = await workingAgent();
  const { page, title, press, server } = await open(root);
  await title.waitFor();
  const asked = new Promise<Route>((resolve) => page.route("**/proof?*", resolve, { times: 1 }));
  await press("Plan");
  const held = await asked;
  const response = await held.fetch();
  await server.stop();
  const successor = await squatter(Number(new URL(server.url).port));
  await held.fulfill({ response });

  const sent = () => /Bearer (\w+)/.exec(successor.heard.join())?.[1];
  await eventually(sent).toBeDefined();
  expect(successor.heard.join()).not.toContain(server.token);
  const next = await startServer(["serve", "--root", root]);
  expect((await fetch(`${next.url}api/ping?token=${sent()}`)).status).toBe(401);
});

it("keeps the token to itself although its first question to the server went unanswered", async () => {
  const { address, token } = await startServer(["serve", "--root", (await workingAgent()).root]);
  const { page, title } = await visit("about:blank");
  await page.route("**/proof?*", (route) => route.abort(), { times: 1 });
  const sent: string[] = [];
  page.on(
    "request",
    (request) => request.url().includes("/api/") && sent.push(request.url(), request.headers().authorization ?? ""),
  );
  await page.goto(address);
  await textOf(title).toBe("Mend the pier");
  expect(sent.join()).toContain("Bearer");
  expect(sent.join()).not.toContain(token);
});

it("says in an open tab that the token has changed, and keeps an address on its project across a restart in another", async () => {
  const { projectAt, home } = user();
  const [api, web] = [projectAt("api"), projectAt("web")];
  await Promise.all([api.start("Mend the pier"), web.start("Paint the hull")]);
  const first = await api.serve();
  const { page, title } = await visit(first.address);
  await textOf(title).toBe("Mend the pier");

  await first.stop();
  rmSync(userStatePath(home, "token"));
  const second = await web.serve("--port", new URL(first.url).port);
  await textOf(page.getByRole("alert")).toContain("token has changed");
  await page.goto(second.address + new URL(page.url()).hash);
  await textOf(title).toBe("Mend the pier");
});

it("opens the browser with no token on its command line, for a first serve, a second and the demo", async () => {
  const opener = '#!/bin/sh\nprintf %s "$*" > "$0.new" && mv "$0.new" "$(dirname "$0")/opened"\n';
  const bin = scratch({ "xdg-open": opener, open: opener, "terminal.cjs": "process.stdout.isTTY = true;" });
  for (const name of ["xdg-open", "open"]) chmodSync(join(bin, name), 0o755);
  const env = { PATH: bin + delimiter + process.env.PATH, NODE_OPTIONS: `--require ${join(bin, "terminal.cjs")}` };
  async function opened() {
    await eventually(() => existsSync(join(bin, "opened"))).toBe(true);
    const file = readFile(bin, "opened");
    rmSync(join(bin, "opened"));
    expect(file).toMatch(/^\/[^?]+\/open\.html$/);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    return (await visit(pathToFileURL(file).href)).title;
  }

  const { projectAt } = user();
  const [api, web] = [projectAt("api", env), projectAt("web", env)];
  await Promise.all([api.start("Mend the pier"), web.start("Paint the hull")]);
  await api.serve("--open");
  await textOf(await opened()).toBe("Mend the pier");
  await web.cli("serve");
  await textOf(await opened()).toBe("Paint the hull");
  await startServer(["demo"], env);
  await (await opened()).waitFor();
});
