import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, it } from "vitest";
import { userStatePath } from "../src/files/user-files.js";
import { createApp } from "../src/http/app.js";
import { INSTANCE_HEADER, passFor } from "../src/http/proof.js";
import { processMark } from "../src/process/process-mark.js";
import { startServer } from "./support/server.js";
import { squatter } from "./support/squatter.js";
import { user } from "./support/user.js";
import { testWorkspace } from "./support/workspace.js";

function person(files?: Record<string, string>) {
  const { home, env, projectAt } = user(files);
  return { home, env, file: userStatePath(home, "token"), ...projectAt("api") };
}

it.each(["serve", "demo"])("%s answers no route without its token", async (command) => {
  const { env, cwd } = person();
  const { url, address, token, get } = await startServer([command], env, cwd);
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\da-f]{64}$/);
  expect(await get("ping")).toEqual({ ok: true });

  const { routes } = createApp({ workspace: testWorkspace().service, token });
  const guarded = routes.filter(({ path }) => path !== "/*");
  expect(guarded.map(({ path }) => path)).toEqual(expect.arrayContaining(["/mcp", "/api/trail", "/api/stream"]));
  const strangers: Record<string, string>[] = [{}, { authorization: "Bearer x" }, { cookie: `token=${token}` }];
  for (const { method, path } of guarded) {
    for (const headers of strangers) {
      const response = await fetch(new URL(path, url), { method: method === "ALL" ? "POST" : method, headers });
      expect([path, response.status, await response.json()]).toMatchObject([path, 401, { code: "unauthorized" }]);
    }
  }
  expect((await fetch(address)).headers.get("set-cookie")).toBeNull();
});

it("gives each user one token, which servers that start together share and a restart keeps", async () => {
  const { serve, file } = person();
  const first = await Promise.all(["a", "b", "c"].map((scope) => serve("--scope", scope)));
  await Promise.all(first.map(({ stop }) => stop()));
  const token = readFileSync(file, "utf8").trim();
  expect([...first, await serve()].map((server) => server.token)).toEqual(Array(4).fill(token));
  expect((await person().serve()).token).not.toBe(token);
});

it.runIf(process.platform !== "win32")(
  "keeps the token from others, and refuses one that they could read",
  async () => {
    const { serve, cli, file } = person();
    await (await serve()).stop();
    expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
    chmodSync(file, 0o644);
    expect(await cli("serve", "--port", "0")).toMatchObject({ code: 1, stderr: expect.stringContaining("no secret") });
  },
);

it("does not start when the token's file is empty or cannot be made, and names it", async () => {
  const emptied = person();
  await (await emptied.serve()).stop();
  writeFileSync(emptied.file, "");
  for (const { cli, file } of [emptied, person({ ".local": "Not a folder" })])
    expect(await cli("serve", "--port", "0")).toMatchObject({ code: 1, stderr: expect.stringContaining(file) });
});

it("neither prints nor signs with a token that the user chose, and makes no default one for it or for the demo", async () => {
  const { serve, file, env } = person();
  const { url, printed, request } = await serve("--token", "sesame");
  expect((await request("ping?token=sesame")).status).toBe(200);
  expect(printed.join()).not.toContain("sesame");
  expect(await passFor(url, "sesame")).toBeUndefined();
  await startServer(["demo"], env);
  expect(existsSync(file)).toBe(false);
});

it("sends a second serve to the first when both were given the same token", async () => {
  const { serve, json } = person();
  const { url } = await serve("--token", "sesame", "--all");
  expect((await json("serve", "--token", "sesame", "--all")).url).toContain(`${url}#/task`);
});

it("does not take another program on the port for its own server, even one that asks a real server", async () => {
  const { serve, cli, home } = person();
  const [first, real] = [await serve(), await serve("--scope", "other")];
  const { port } = new URL(first.url);
  const file = userStatePath(home, "servers", `${port}.json`);
  const note = JSON.parse(readFileSync(file, "utf8"));
  await first.stop();
  // Outside Linux, a dead server seems to run once another process has its number.
  writeFileSync(file, JSON.stringify({ ...note, process: processMark() }));
  const { heard } = await squatter(Number(port), real.url);

  const second = await cli("serve", "--port", port);
  expect(second).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(`${port}.*--port 0`) });
  expect(heard).toHaveLength(1);
  expect(heard.join()).not.toContain(first.token);
  expect(await passFor(real.url, first.token)).toMatch(/^[\da-f]{64}$/);
});

it("accepts its own pass, and neither another server's nor any answer to a challenge", async () => {
  const { serve } = person();
  const [own, other] = [await serve(), await serve("--scope", "other")];
  const instance = (await fetch(`${own.url}proof`)).headers.get(INSTANCE_HEADER);
  const answer = await (await fetch(`${own.url}proof?challenge=pass ${instance}`)).text();
  const given = [await passFor(own.url, own.token), await passFor(other.url, own.token), answer];
  const replies = await Promise.all(given.map((pass) => fetch(`${own.url}api/ping?token=${pass}`)));
  expect(replies.map(({ status }) => status)).toEqual([200, 401, 401]);
});
