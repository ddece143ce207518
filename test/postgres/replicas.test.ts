import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { openWorkspace } from "../../src/index.js";
import { postgresStore } from "../../src/postgres.js";
import { expectPlanDrained } from "../support/drain-plan.js";
import { project } from "../support/project.js";
import { run, taskkeel } from "../support/run.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { startServer } from "../support/server.js";
import { PASSWORD, sql, startCluster } from "./cluster.js";

const cluster = await startCluster();
afterAll(cluster.remove);

const PATIENCE = { timeout: 60_000 };
const START = { action: "start", workspace_slug: "job", todos: [{ content: "Step", status: "in_progress" }] };
const WRITE = { hook_event_name: "PreToolUse", session_id: "s", tool_name: "Write", tool_input: { file_path: "a" } };

async function twoReplicas() {
  const env = { TASKKEEL_DATABASE_URL: await cluster.newDatabase() };
  const root = join(scratch(), "root");
  const replica = () => startServer(["serve", "--root", root], env);
  const [one, other] = await Promise.all([replica(), replica()]);
  return { env, root, one, other };
}

/** Counts what a dashboard's event stream says. */
async function changesHeard(url: string) {
  const heard = { count: 0 };
  const reader = (await fetch(url)).body?.pipeThrough(new TextDecoderStream());
  const write = (text: string) => {
    heard.count += text.split("changed").length - 1;
  };
  reader?.pipeTo(new WritableStream({ write })).catch(() => undefined);
  await expect.poll(() => heard.count, PATIENCE).toBeGreaterThanOrEqual(2); // On opening, and once it listens.
  return heard;
}

it("loses no acknowledged write of 16 clients on two replicas, through a crash of the database", async () => {
  const { env, root, one, other } = await twoReplicas();
  await one.post("tools/task_list", START);
  const heard = await changesHeard(`${other.url}api/stream?token=${other.token}`);

  const acknowledged: string[] = [];
  const errors: { code: string; error: string }[] = [];
  let running = true;
  const clients = Array.from({ length: 16 }, async (_, client) => {
    for (let n = 0; running; n++) {
      const text = `entry-${client}-${n}`;
      const { body } = await (client % 2 ? one : other).post("tools/task_note", { file: "note", text });
      if (body.ok) acknowledged.push(text);
      else errors.push(body);
    }
  });

  await expect.poll(() => acknowledged.length, PATIENCE).toBeGreaterThan(200);
  expect(errors).toEqual([]);
  await cluster.crash();
  await expect.poll(() => errors.length, PATIENCE).toBeGreaterThan(32);
  const hook = await taskkeel(["hook", "claude", "--root", root], { env, input: JSON.stringify(WRITE) });
  expect(hook).toMatchObject({ code: 0, stdout: "" });

  await cluster.start();
  const [before, heardBefore] = [acknowledged.length, heard.count];
  await expect.poll(() => acknowledged.length, PATIENCE).toBeGreaterThan(before + 200);
  await expect.poll(() => heard.count, PATIENCE).toBeGreaterThan(heardBefore + 10);
  running = false;
  await Promise.all(clients);

  const entries = (await other.get("current/file/04_note.md")).match(/entry-\S+/g);
  expect(entries).toEqual(expect.arrayContaining(acknowledged));
  expect(new Set(entries).size).toBe(entries.length);
  expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(["storage_error"]));
  expect(JSON.stringify(errors)).not.toContain(PASSWORD);
  expect(existsSync(root)).toBe(false);
});

it("shows nothing of one scope in another, by any route", async () => {
  const { one, other } = await twoReplicas();
  const heard = await changesHeard(`${other.url}api/stream?scope=b&token=${other.token}`);
  const inA = (tool: string, args: object) => one.post(`tools/${tool}?scope=a&session=s`, args);
  await inA("task_list", { ...START, workspace_slug: "old", title: "secret", tags: ["secret"] });
  await inA("task_list", { action: "complete" });
  await inA("task_list", { ...START, title: "secret" });
  await one.post("mode?scope=a", { mode: "plan" });
  expect(heard.count).toBe(2);

  const everything = async (scope: string) => {
    const query = `scope=${encodeURIComponent(scope)}&session=s`;
    const routes = ["current?", "activity?", "archives?", "archives?q=secre&", "tags?", "mode?"];
    const calls = [
      ["task_list", { action: "status", workspace_slug: "job" }],
      ["task_archive", { action: "read", slug: "old" }],
    ] as const;
    const replies = [
      ...routes.map((route) => other.get(route + query)),
      ...calls.map(async ([tool, args]) => (await other.post(`tools/${tool}?${query}`, args)).body),
    ];
    return (await Promise.all(replies)).map((reply) => /secret|plan/.test(JSON.stringify(reply)));
  };
  expect(await everything("a")).not.toContain(false);
  await one.post("tools/task_list?scope=b", START);
  for (const scope of ["b", "", "A", "a ", "%", "a' OR ''='"]) expect(await everything(scope)).not.toContain(true);
});

it("serves the hooks, the MCP server and the library from the database", async () => {
  const url = await cluster.newDatabase();
  const { cwd, env: own } = await project();
  const env = { ...own, TASKKEEL_DATABASE_URL: url };
  await taskkeel(["init", "claude"], { cwd, env });
  await taskkeel(["mode", "plan"], { cwd, env });
  const { stdout } = await taskkeel(["doctor"], { cwd, env });
  expect(stdout).toMatch(/MCP server starts and answers.*sound: postgres:\/\/127/s);
  expect((await taskkeel(["hook", "claude"], { cwd, env, input: JSON.stringify(WRITE) })).stdout).toContain("deny");

  // The process has to end by itself, though nothing closes the store.
  const script = `
    import { openWorkspace } from "taskkeel";
    import { postgresStore } from "taskkeel/postgres";
    await openWorkspace({ store: postgresStore(process.argv[1]), scope: "t" }).call("task_list", ${JSON.stringify(START)});`;
  expect(await run(process.execPath, ["--input-type=module", "--eval", script, url])).toMatchObject({ code: 0 });
  expect(await sql(url, "SELECT location FROM taskkeel.tasks")).toEqual([{ location: "current" }]);
  expect(existsSync(join(cwd, ".taskkeel"))).toBe(false);
});

it("fails clearly, and without the password, if the URL is wrong or the server never answers", async () => {
  const silent = createServer().listen(0, "127.0.0.1");
  await once(silent, "listening");
  onTestFinished(() => void silent.close());
  const url = await cluster.newDatabase();
  const wrong = {
    "password authentication failed": url.replace(PASSWORD, `${PASSWORD}x`),
    "Percent-encode": url.replace(PASSWORD, `1/${PASSWORD}`),
    "password must be": url.replace(`:${PASSWORD}`, ""),
    "URL must": `${url.replace(`:${PASSWORD}`, "")}&password=${PASSWORD}`,
    "must look like": url.replace("postgres", "mysql"),
    timeout: url.replace(/:\d+\//, `:${(silent.address() as AddressInfo).port}/`),
  };
  for (const [words, TASKKEEL_DATABASE_URL] of Object.entries(wrong)) {
    const options = { cwd: scratch(), env: { TASKKEEL_DATABASE_URL }, input: JSON.stringify(WRITE) };
    const [status, hook] = await Promise.all([taskkeel(["status"], options), taskkeel(["hook", "claude"], options)]);
    expect(status).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
    expect(status.stderr).not.toContain(PASSWORD);
    expect(hook).toEqual({ code: 0, stdout: "", stderr: "" });
  }
});

it("has eight workers drain a plan of 200 steps, none twice and none early", async () => {
  await expectPlanDrained({ TASKKEEL_DATABASE_URL: await cluster.newDatabase() });
});

it("refuses none of 80 advances from four workspaces on one scope in a git project", async () => {
  const url = await cluster.newDatabase();
  const { cwd } = await project();
  const workspaces = Array.from({ length: 4 }, () => {
    const store = postgresStore(url);
    onTestFinished(() => store.close());
    return openWorkspace({ store, root: join(cwd, ".taskkeel"), project: cwd });
  });
  const workers = Array.from({ length: 80 }, (_, n) => {
    return (args: object) =>
      workspaces[n % 4]?.call("task_list", { ...args, workspace_slug: `job-${n}` }, { session: `s${n}` });
  });
  for (const list of workers)
    expect(await list({ action: "start", parallel: true, todos: ["[-] One", "[ ] Two"] })).toMatchObject({ ok: true });

  writeFiles(cwd, { "src/a.ts": "changed" });
  const replies = await Promise.all(workers.map((list) => list({ action: "advance", id: 1 })));
  expect(replies.filter((reply) => !reply?.ok)).toEqual([]);
  expect(existsSync(join(cwd, ".git/taskkeel.snapshots"))).toBe(true);
  for (const list of workers) expect(await list({ action: "status" })).toMatchObject({ ok: true, completed: 1 });
});
