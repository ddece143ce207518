import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request as rawRequest } from "node:http";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { taskkeel } from "./support/run.js";
import { scratch } from "./support/scratch.js";
import { startServer } from "./support/server.js";
import { step, supervised } from "./support/supervised.js";
import { failure, STATE, todos } from "./support/workspace.js";

async function served(...flags: string[]) {
  const world = await supervised([{ ...step("Fix", "make", "in_progress"), priority: "high" }, "Ship"]);
  return { ...world, ...(await startServer(["serve", "--root", world.root, ...flags])) };
}

describe("irmia's routes", () => {
  it("answer for a root that does not exist, and do not create it", async () => {
    const folder = scratch();
    const { get, request } = await startServer(["serve", "--root", join(folder, "root")]);
    expect(await Promise.all(["ping", "current", "archives", "mode", "stats", "activity", "status"].map(get))).toEqual([
      { ok: true },
      { active: false, open: [], open_count: 0 },
      { items: [], total: 0, has_more: false },
      { mode: "build" },
      { this_week: 0, total_archived: 0 },
      [],
      {
        provider: "—",
        tokens: {
          context_limit: 200_000,
          ctx_size: 0,
          month_total: 0,
          session_in: 0,
          session_cached: 0,
          session_out: 0,
          session_total: 0,
        },
        history: [],
      },
    ]);
    expect(await request("current/file/04_note.md")).toEqual({ status: 404, body: "file not found" });
    expect(readdirSync(folder)).toEqual([]);
  });

  it("show the current task and its files, or why it cannot be read", async () => {
    const { get, request, note, write } = await served();
    await note({ file: "note", text: "<script>" });
    expect(await get("current")).toMatchObject({
      active: true,
      slug: "a",
      count: 2,
      completed: 0,
      todos: [{ content: "Fix" }, {}],
      files: { length: 6 },
    });
    expect(await get("current/file/04_note.md")).toBe("<script>\n");
    for (const name of ["a:b", "..%2Fconfig.yaml"])
      expect(await request(`current/file/${name}`)).toEqual({ status: 400, body: "invalid name" });
    write(STATE, "{");
    expect(await request("current")).toEqual({ status: 500, body: failure("damaged_file", "00_task_state.json") });
  });

  it("page, filter, search and open the archive", async () => {
    const { get, post, note, list } = await served();
    await note({ file: "note", text: "A lighthouse" });
    await list("complete");
    await post("tools/task_list", {
      action: "start",
      workspace_slug: "港口",
      tags: ["Sea"],
      ...todos("[x] Lighthouse repairs"),
    });

    expect(await get("archives?limit=1")).toMatchObject({
      total: 2,
      has_more: true,
      items: [{ slug: "港口", completed: 1, summary: "Lighthouse repairs" }],
    });
    expect(await get("archives?limit=x&offset=1")).toMatchObject({ items: [{ slug: "a" }], has_more: false });
    expect(await get("archives?q=light")).toMatchObject({
      items: [{ slug: "港口" }, { file: "04_note.md", snippet: "A lighthouse", count: 2 }],
    });
    expect(await get("archives?q=light&tag=sea")).toMatchObject({ total: 1 });
    expect([await get("tags"), await get("stats")]).toEqual([
      [{ tag: "sea", count: 1 }],
      { this_week: 1, total_archived: 2 },
    ]);
    expect(await get("archive/港口/summary")).toMatchObject({ slug: "港口", tags: ["Sea"], files: { length: 6 } });
    expect(await get("archive/a/file/note")).toBe("A lighthouse\n");
    expect([await get("archive/nope/summary"), await get("archive/a:b/summary")]).toEqual([
      failure("not_found"),
      failure("invalid_name"),
    ]);
  });

  it("show activity, old and new, and the tokens with their compactions", async () => {
    const { get, run, event, write } = await served();
    write(
      "state/activity.jsonl",
      '{"ts": "09:12:04", "agent": "Agent", "status": "待命中", "detail": "—", "tool": null}\n',
    );
    await run("ls");
    const report = (input: number) =>
      event("usage_reported", { responses: [{ model: "m", input, cached: 10, output: 5 }], window: 1000 });
    await report(600);
    await event("session_started", { source: "compact" });
    await report(400);

    expect(await get("activity")).toMatchObject([
      { ts: "09:12:04", status: "待命中", tool: null },
      {
        kind: "tool",
        agent: "Agent",
        status: "执行中",
        tool: "Bash",
        task_summary: "ls",
        ts: expect.stringMatching(/^12:00:\d\d$/),
      },
    ]);
    expect(await get("status")).toMatchObject({
      provider: "m",
      tokens: {
        context_limit: 1000,
        ctx_size: 415,
        session_in: 1000,
        session_cached: 20,
        session_out: 10,
        session_total: 1030,
      },
      history: [
        { context: 615, compacted: false },
        { context: 415, compacted: true },
      ],
    });
  });

  it("switch the mode", async () => {
    const { get, post } = await served();
    for (const body of ["not json", { mode: "turbo" }, {}])
      expect((await post("mode", body)).body).toEqual(failure("invalid_argument"));
    expect([(await post("mode", { mode: "plan" })).body, await get("mode")]).toEqual([
      { ok: true, mode: "plan" },
      { mode: "plan" },
    ]);
  });
});

describe("steering", () => {
  it("edits by id, can take things away, and the model is told", async () => {
    const { get, post, look, list } = await served();
    await list("update", { rules: ["Old"] });
    const { revision } = await get("current");
    const edit = {
      task: "a",
      revision,
      rules: [],
      todos: [
        { content: "Fix", status: "pending" },
        { id: 2, content: "Ship", status: "blocked" },
        { id: 1, content: "Mend", status: "in_progress" },
      ],
    };
    expect(await post("edit", edit)).toEqual({ status: 200, body: { ok: true } });

    const current = await get("current");
    expect(current).toMatchObject({
      rules: [],
      todos: [{ id: 3 }, { id: 2, status: "blocked" }, { id: 1, content: "Mend" }],
    });
    expect([current.todos[2].check, current.todos[2].priority]).toEqual([undefined, undefined]);
    expect((await look()).context).toMatch(/added #3 Fix.*reordered.*rule removed: Old/);
    expect(await post("edit", edit)).toEqual({ status: 409, body: failure("stale") });
  });

  it("refuses a note that has changed meanwhile, and keeps the text that it replaces", async () => {
    const { post, note, read } = await served();
    await note({ file: "design", text: "The model's" });
    expect((await post("note", { task: "a", file: "design", text: "Mine", base: "" })).body).toEqual(failure("stale"));
    await post("note", { task: "a", file: "design", text: "", base: "The model's\n" });
    expect([read("current/02_design.md"), read("current/02_design.replaced-1.md")]).toEqual(["", "The model's\n"]);
  });
});

describe("for other programs", () => {
  it("runs tools and events in the scope and session that the address names", async () => {
    const { get, post } = await served();
    const where = "?scope=qq%3Agroup%3A1&session=s";
    await post(`tools/task_list${where}`, { action: "start", ...todos("[-] Chat") });
    expect((await post(`events${where}`, { type: "session_started", source: "compact" })).body.context).toContain(
      "Current step: #1 Chat",
    );
    expect([await get("current"), await get("info")]).toMatchObject([{ title: "Fix" }, { scopes: ["", "qq:group:1"] }]);

    await post(`mode${where}`, { mode: "plan" });
    expect(
      (await post(`events${where}`, { type: "tool_requested", tool: { name: "write_file" } })).body,
    ).toHaveProperty("deny");
  });

  it.each<[string, unknown, number, string, string]>([
    ["tools/task_list", "{", 400, "invalid_argument", "JSON object"],
    ["tools/task_fly", {}, 404, "unknown_tool", "task_list"],
    ["tools/task_list", { action: "start", todos: ["A"] }, 409, "task_open", "still open"],
    ["tools/task_note", { file: "note", text: "x".repeat(2 ** 21) }, 413, "limit_exceeded", "2 MiB"],
    ["events", { type: "teleport" }, 400, "invalid_argument", "type must be one of"],
    ["events", { type: "tool_finished", tool: {} }, 400, "invalid_argument", "event.tool.name"],
    ["nowhere", {}, 404, "not_found", "POST /api/nowhere"],
  ])("answers a bad POST to %s (%#) clearly", async (path, body, status, code, words) => {
    const { post, get } = await served();
    expect(await post(path, body)).toEqual({ status, body: failure(code, words) });
    expect(await get("ping")).toEqual({ ok: true });
  });

  it("keeps a connection usable after a body past the limit", async () => {
    const { post } = await served();
    const statuses = [];
    for (const size of [3e6, 1, 1, 1])
      statuses.push((await post("tools/task_note", { file: "note", text: "x".repeat(size) })).status);
    expect(statuses).toEqual([413, 200, 200, 200]);
  });

  it("never answers for a named task with another's file", async () => {
    const { request, list, note } = await served();
    await list("start", { workspace_slug: "old", todos: ["A"], parallel: true });
    await note({ workspace_slug: "old", file: "design", text: "Its own" });
    await list("complete", { workspace_slug: "old" });
    expect(await request("current/file/design?task=old")).toEqual({ status: 200, body: "Its own\n" });
    expect(await request("current/file/design?task=nope")).toEqual({ status: 404, body: "file not found" });
  });

  it("refuses a time that it cannot read", async () => {
    const { request } = await served();
    expect(await request("archives?before=soon")).toEqual({ status: 400, body: failure("invalid_argument", "before") });
  });

  it("serves MCP, without the tool for hooks", async () => {
    const { url } = await served("--token", "sesame");
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { authorization: "Bearer sesame" } };
    await client.connect(new StreamableHTTPClientTransport(new URL(`${url}mcp?session=s`), { requestInit }));
    onTestFinished(() => client.close());

    expect((await client.listTools()).tools).toHaveLength(3);
    expect(await client.callTool({ name: "task_list", arguments: { action: "advance", id: 1 } })).toMatchObject({
      content: [{ text: expect.stringContaining("[1/2]") }],
    });
    await expect(client.callTool({ name: "hook", arguments: { host: "claude" } })).rejects.toMatchObject({
      code: -32602,
    });
  });

  it("announces changes by any process or editor", async () => {
    const { url, headers, list, write, look } = await served();
    const events = (await fetch(`${url}api/stream`, { headers })).body
      ?.pipeThrough(new TextDecoderStream())
      .getReader();
    onTestFinished(() => events?.cancel());
    for (const change of [
      () => undefined,
      () => write("current/04_note.md", "Edited"),
      () => list("advance", { id: 1 }),
      look,
    ]) {
      await change();
      expect((await events?.read())?.value).toContain("data: changed");
    }
  });
});

describe("the guard", () => {
  async function statusWith(url: string, headers: Record<string, string>) {
    const [response] = await once(
      rawRequest(`${url}api/mode`, { method: "POST", headers }).end('{"mode": "plan"}'),
      "response",
    );
    return response.resume().statusCode;
  }

  it("lets no other page flip the mode", async () => {
    const { url, get, headers: own } = await served();
    const foreign: Record<string, string>[] = [
      { origin: "http://evil.example" },
      { origin: "null" },
      { origin: "http://127.0.0.1:1" },
      { "sec-fetch-site": "cross-site" },
    ];
    for (const headers of foreign) expect(await statusWith(url, { ...own, ...headers })).toBe(403);
    // A page that points its own name at this address has no token.
    expect(await statusWith(url, { host: "evil.example", origin: "http://evil.example" })).toBe(401);
    expect(await statusWith(url, { host: "localhost.evil.example" })).toBe(401);
    expect(await get("mode")).toEqual({ mode: "build" });
    expect(await statusWith(url, { ...own, origin: url.slice(0, -1) })).toBe(200);
  });

  it("with a token, wants that of every caller and takes any name", async () => {
    const { url, request } = await served("--token", "sesame");
    expect(await request("current")).toEqual({ status: 401, body: failure("unauthorized", "Bearer") });
    expect([(await request("ping?token=sesam")).status, (await request("ping?token=sesame")).status]).toEqual([
      401, 200,
    ]);
    expect((await fetch(`${url}mcp`, { method: "POST" })).status).toBe(401);
    expect(await statusWith(url, { host: "tasks.example", authorization: "Bearer sesame" })).toBe(200);
  });

  it("takes a token with a plus sign and Chinese in it, however a client has to write it", async () => {
    const token = "a+芝麻%41";
    const { url, request } = await served("--token", token);
    for (const written of [encodeURIComponent(token), Buffer.from(token).toString("latin1")])
      expect((await request("ping", { headers: { authorization: `Bearer ${written}` } })).status).toBe(200);
    expect((await request("ping?token=a+芝麻%2541")).status).toBe(200);
    expect(await statusWith(url, { authorization: "Bearer a%" })).toBe(401);
  });

  it("does not start on a port that is taken, or that does not exist", async () => {
    const { url, root } = await served();
    const serve = (...flags: string[]) => taskkeel(["serve", "--root", root, ...flags]);
    expect(await serve("--port", new URL(url).port)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`${new URL(url).port}.*--port 0`),
    });
    expect(await serve("--port", "99999")).toMatchObject({ code: 1, stderr: expect.stringContaining("Cannot listen") });
  });
});

it("demo says that it is scripted, runs the real engine, and cleans up", async () => {
  const temporary = scratch();
  const { get, child, printed } = await startServer(["demo"], { TMPDIR: temporary, TEMP: temporary, TMP: temporary });
  await vi.waitFor(
    async () => expect(await get("activity")).toContainEqual(expect.objectContaining({ kind: "denial" })),
    { timeout: 60_000, interval: 500 },
  );
  expect([await get("info"), await get("stats"), printed[1]]).toMatchObject([
    { demo: true },
    { total_archived: 7 },
    expect.stringContaining("scripted"),
  ]);
  expect(readdirSync(temporary)).toHaveLength(1);

  child.kill();
  await once(child, "close");
  // Windows ends a process without telling it.
  if (process.platform !== "win32") expect(readdirSync(temporary)).toEqual([]);
});
