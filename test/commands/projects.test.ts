import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { LIMITS } from "../../src/errors/limits.js";
import type { Overview } from "../../src/projects/routes/wire.js";
import { run } from "../support/run.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { startServer } from "../support/server.js";
import { user } from "../support/user.js";

const names = ({ projects }: Overview) => projects.map(({ name }) => name);
const ASK = { type: "input_requested", reason: "permission", tool: { name: "sh", command: "mysql -phunter2 shop" } };

async function twoProjects() {
  const person = user();
  const [api, web] = [person.projectAt("api"), person.projectAt("web")];
  await Promise.all([api.start("Mend the API", "--session", "a"), web.start("Style the page", "--session", "w")]);
  return { ...person, api, web };
}

it("serves every project, with the one that needs the user first, and tells the stream", async () => {
  const { api, web, projectAt } = await twoProjects();
  const { get, post, request, url, headers } = await api.serve();
  const first: Overview = await get("overview");
  expect(names(first)).toEqual(["api", "web"]);
  const [own, other] = first.projects.map(({ id }) => id);
  expect(first.project).toBe(own);

  const stream = (await fetch(`${url}api/stream?all=1`, { headers })).body?.getReader();
  onTestFinished(() => stream?.cancel().catch(() => undefined));
  await stream?.read();
  await web.hook("UserPromptSubmit", "w", { prompt: "Go" });
  await stream?.read();
  await post(`events?project=${other}&session=w`, ASK);
  const waiting = { session: "w", state: "waiting", waiting_for: "permission", detail: "mysql -p*** shop" };
  expect((await get("overview")).projects).toMatchObject([
    { name: "web", folder: web.cwd, agents: [waiting], open: [{ title: "Style the page" }], open_count: 1 },
    { name: "api", agents: [] },
  ]);
  expect(await get(`agents?project=${other}`)).toMatchObject([waiting]);
  expect(await get("agents")).toEqual([]);
  expect(JSON.stringify(await get(`current?project=${other}`))).toContain("Style the page");
  expect(JSON.stringify(await get("current"))).toContain("Mend the API");
  expect((await api.cli("status", "--all")).stdout).toMatch(/^web .*\n {2}needs permission .*mysql -p\*\*\* shop\n/);
  expect(await web.json("status")).toMatchObject({ agents: [waiting], text: expect.not.stringContaining("mysql") });

  for (const id of [web.cwd, `../projects/${other}`, "x"])
    expect((await request(`current?project=${encodeURIComponent(id)}`)).status).toBe(404);
  await projectAt("docs").start("Write");
  expect(names(await get("overview"))).toContain("docs");
});

it("lists a repository once, and drops what is gone", async () => {
  const { home, env, api, web, projectAt } = await twoProjects();
  const shop = projectAt("shop");
  const git = (...args: string[]) =>
    run("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: shop.cwd,
      env: { ...process.env, ...env },
    });
  await git("init");
  await git("commit", "--allow-empty", "-m", "Begin");
  await git("worktree", "add", "../feature");
  await projectAt("feature").start("In the worktree");
  await shop.start("In the main checkout", "--session", "m");
  await projectAt("unused").cli("status");
  await api.start("A trial", "--root", scratch());
  const all = () => projectAt("unused").json("status", "--all");
  expect((await all()).projects).toMatchObject([{ name: "api" }, { name: "shop", open_count: 2 }, { name: "web" }]);

  await git("worktree", "remove", "--force", "../feature");
  rmSync(api.cwd, { recursive: true });
  renameSync(web.cwd, join(home, "site"));
  expect(names(await all())).toEqual(["shop"]);
  await projectAt("site").cli("status");
  writeFiles(shop.cwd, { ".taskkeel/config.yaml": "auto_advance: sometimes" });
  expect((await all()).projects).toMatchObject([
    { name: "site", open_count: 1 },
    { name: "shop", error: expect.stringContaining("auto_advance") },
  ]);
});

it("lists nothing for a library", async () => {
  const { home, env, projectAt } = user();
  const library = JSON.stringify(new URL("../../dist/index.js", import.meta.url));
  const script = `const workspace = (await import(${library})).openWorkspace();
    console.log((await workspace.call("task_list", { action: "start", todos: ["A"] })).ok);`;
  const options = { cwd: projectAt("app").cwd, env: { ...process.env, ...env } };
  expect((await run(process.execPath, ["--input-type=module", "-e", script], options)).stdout).toBe("true\n");
  expect(existsSync(join(home, ".local"))).toBe(false);
});

it("shows other projects only where the user meant to", async () => {
  const { api, env } = await twoProjects();
  const other = (await api.json("status", "--all")).projects[1].id;
  const servers = await Promise.all([
    api.serve("--root", ".taskkeel"),
    api.serve("--scope", "team"),
    api.serve("--token", "t"),
    startServer(["demo", "--no-open"], env, api.cwd),
  ]);
  for (const { get, request } of servers) {
    expect((await get("overview?token=t")).projects).toHaveLength(1);
    expect((await request(`current?project=${other}&token=t`)).status).toBe(404);
  }
  const { get, request } = await api.serve("--token", "t", "--all");
  expect(names(await get("overview?token=t"))).toEqual(["api", "web"]);
  for (const id of [other, "x"]) expect((await request(`current?project=${id}`)).status).toBe(401);
});

it("sends a second serve to the running one, on its own project", async () => {
  const { api, projectAt } = await twoProjects();
  const { url, address, get } = await api.serve();
  const second = await projectAt("new").cli("serve", "--json");
  const { id } = (await get("overview")).projects.find(({ name }: { name: string }) => name === "new");
  expect(second.code).toBe(0);
  expect(JSON.parse(second.stdout).url).toBe(`${address}#/task?project=${id}`);
  // One that is given a token must not settle for a server with another.
  expect(await api.cli("serve", "--port", new URL(url).port, "--token", "t", "--all")).toMatchObject({ code: 1 });
});

it("answers in the language that a request names, and reads the body of the largest note", async () => {
  const { get, post } = await user().projectAt("api").serve();
  expect((await get("agents?project=x&lang=zh")).error).toContain("项目");
  expect((await get("nothing?lang=zh")).error).toMatch(/\p{Script=Han}/u);
  expect((await get("nothing")).error).not.toMatch(/\p{Script=Han}/u);
  const body = { file: "note", content: "\u0001".repeat(LIMITS.noteBytes) };
  expect((await post("note", body)).status).not.toBe(413);
  expect((await post("mode", { mode: "x".repeat(LIMITS.httpBodyBytes) })).status).toBe(413);
});
