import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { startServer } from "../support/server.js";
import { dashboards, textOf, workingAgent } from "./dashboard.js";

const { visit } = dashboards();

/** Stands in for a host that shows the page in a sandboxed frame, and makes its API requests for it. */
async function framingHost(upstream: string, token: string): Promise<string> {
  const host = createServer((incoming, response) => {
    const { url = "", method } = incoming;
    if (url === "/host") {
      const frame = '<iframe sandbox="allow-scripts allow-forms" src="./" width="1200" height="700"></iframe>';
      return response.writeHead(200, { "content-type": "text/html" }).end(frame);
    }
    if (url.startsWith("/api/")) {
      response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", "*");
    }
    if (method === "OPTIONS") return response.end();
    const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
    const relayed = request(upstream + url.slice(1), { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, { "content-type": reply.headers["content-type"] })),
    );
    return incoming.pipe(relayed.on("error", () => response.destroy()));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => host.close().closeAllConnections());
  return `http://127.0.0.1:${(host.address() as AddressInfo).port}/host`;
}

it("is three files, within 100 KB gzipped", () => {
  const files = readdirSync("dist/web").sort();
  expect(files).toEqual(["app.css", "app.js", "index.html"]);
  const sizes = files.map((file) => gzipSync(readFileSync(`dist/web/${file}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(100_000);
});

it("works in a sandboxed frame", async () => {
  const agent = await workingAgent();
  const { url, token } = await startServer(["serve", "--root", agent.root]);
  const frame = (await visit(await framingHost(url, token))).page.frameLocator("iframe");

  await frame.getByRole("button", { name: "Rename" }).click();
  await frame.getByLabel("Title").fill("Mend the jetty");
  await frame.getByRole("button", { name: "Save", exact: true }).click();
  await textOf(frame.getByTestId("task-title")).toBe("Mend the jetty");
  await agent.list("update", { title: "Mend the quay" });
  await textOf(frame.getByTestId("task-title")).toBe("Mend the quay");
  await frame.getByRole("button", { name: "中文" }).click();
  await frame.getByRole("link", { name: "归档" }).click();
  await frame.getByRole("searchbox").waitFor();
  expect(await frame.getByRole("button", { name: "通知" }).count()).toBe(0);
});
