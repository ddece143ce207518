import { spawn } from "node:child_process";
import { appendFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, it } from "vitest";
import { run } from "../support/run.js";
import { readFile, readTree, writeFiles } from "../support/scratch.js";
import { call } from "../support/scripted-model.js";
import { logged } from "../support/session-logs.js";
import { codex, connectCodex } from "./codex.js";
import { gemini } from "./gemini.js";
import { connectOpenCode, OPENCODE, opencode, serveOpenCode } from "./opencode.js";
import { newProject, ownTools, type Project } from "./project.js";

const ASK = { text: "Shall I go on?" };
const OUTLASTS_THE_EDIT = "until test -f a.txt; do sleep 0.1; done; sleep 2";
const START = {
  action: "start",
  rules: ["Stay ashore"],
  todos: [
    { content: "Survey", status: "in_progress", check: "test -f done" },
    { content: "Build", status: "pending" },
  ],
};

describe("Codex CLI", () => {
  const { taskList } = ownTools(codex);

  /** What Codex saves when its user accepts the hooks in /hooks. */
  async function trustAsTheUser({ home, folder, env }: Project) {
    const server = spawn("codex", ["app-server"], { cwd: folder, env });
    const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
    send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result } = JSON.parse(line);
      if (id === 1) send({ id: 2, method: "hooks/list", params: { cwds: [folder] } });
      if (id !== 2) continue;
      for (const { key, currentHash } of result.data[0].hooks)
        appendFileSync(join(home, ".codex/config.toml"), `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
      server.stdin.end();
    }
  }

  it("stores in the repository although the sandbox lets the model write nothing", async () => {
    const project = await newProject();
    const { open } = await connectCodex(project);
    await open({ sandbox: "read-only" }).prompt("Mend the pier.", taskList(START), ASK);
    expect(readFile(project.folder, ".git/taskkeel/current/03_work_order.md")).toContain("Survey");
    expect((await project.taskkeel("trail")).stdout).toContain("Mend the pier.");
  });

  it("gets a brief in Chinese whole, though its limit is in bytes", async () => {
    const project = await newProject();
    const { open } = await connectCodex(project);
    await project.taskkeel("call", "task_list", JSON.stringify(START));
    for (const file of ["research", "design", "note"])
      await project.taskkeel("call", "task_note", JSON.stringify({ file, text: "码头的桩已经腐烂。".repeat(200) }));
    const brief = (await project.taskkeel("brief")).stdout;
    expect(Buffer.byteLength(brief)).toBeGreaterThan(10_000);

    const [first] = await open().prompt("Go on.", ASK);
    const sent = /\[Taskkeel brief.*call task_list resume/s.exec(first?.text ?? "")?.[0] ?? "";
    expect(Buffer.byteLength(sent)).toBeGreaterThan(8000);
    expect(sent).not.toMatch(/truncated/i);
  });

  it("has doctor ask for the user's trust, and then works from a subfolder", async () => {
    const project = await newProject();
    const { open } = await connectCodex(project);
    expect(await project.taskkeel("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("/hooks") });
    expect(readFile(project.home, ".codex/config.toml")).not.toContain("trusted_hash");

    await trustAsTheUser(project);
    expect(await project.taskkeel("doctor")).toMatchObject({ code: 0, stdout: expect.not.stringContaining("!") });
    await project.taskkeel("mode", "plan");
    const session = open({ cwd: join(project.folder, "src"), bypassTrust: false });
    const requests = await session.prompt("Go.", codex.shell("touch x"));
    expect(requests[0]?.tools).toContain("mcp__taskkeel__task_list");
    expect(requests[0]?.text).toContain("Plan mode is on");
    expect(requests[1]?.latest).toContain("not known to be read-only");
  });

  it("sees a check pass in code mode", async () => {
    const project = await newProject();
    const session = (await connectCodex(project)).open({ args: ["-m", "gpt-6.2-sol"] });
    const script = (source: string) => call("exec", { freeform: source });
    const shell = (cmd: string) => script(`await tools.exec_command(${JSON.stringify({ cmd })})`);
    const start = script(`await tools.mcp__taskkeel__task_list(${JSON.stringify(START)})`);
    const requests = await session.prompt(
      "Go.",
      start,
      shell("test -f done"),
      shell("touch done"),
      shell("test -f done"),
      ASK,
    );
    expect(requests[3]?.text).not.toContain("#1 is completed");
    expect(requests[4]?.latest).toContain("#1 is completed: its check passed");
  });

  it("counts a check that follows an edit in one response, but not one that an edit overtook", async () => {
    const project = await newProject();
    const { model, open } = await connectCodex(project);
    const check = "sh check.sh";
    writeFiles(project.folder, { "check.sh": OUTLASTS_THE_EDIT });
    const poll = () => {
      const session_id = Number(/session ID (\d+)/.exec(model.requests.at(-1)?.text ?? "")?.[1]);
      return call("write_stdin", { session_id, chars: "", yield_time_ms: 5000 });
    };
    const slow = call("exec_command", { cmd: check, yield_time_ms: 300 });
    const both = { calls: [codex.write("b.txt", "b"), codex.shell(check)].flatMap(({ calls = [] }) => calls) };
    const start = taskList({ ...START, todos: [{ ...START.todos[0], check }, START.todos[1]] });

    const requests = await open().prompt("Go.", start, slow, codex.write("a.txt", "a"), poll, both, ASK);
    expect(requests[4]?.latest).toContain("exited with code 0");
    expect(requests.map(({ latest }) => latest.includes("#1 is completed")).indexOf(true)).toBe(5);
  });

  it("keeps an auto-advance from a list that was written in the same response", async () => {
    const project = await newProject();
    const session = (await connectCodex(project)).open();
    const turns = [codex.shell("test -f done"), taskList({ action: "update", todos: START.todos })];
    const both = { calls: turns.flatMap(({ calls = [] }) => calls) };
    await session.prompt("Go.", taskList(START), codex.shell("touch done"), both, ASK);
    expect(await project.status()).toMatchObject({ todos: [{ verified: true }, { status: "in_progress" }] });
  });

  it("lets its newest model wait and keep time in Plan mode", async () => {
    const project = await newProject();
    const session = (await connectCodex(project)).open({ args: ["-m", "gpt-6.3-astra"] });
    await project.taskkeel("mode", "plan");
    const requests = await session.prompt(
      "Go.",
      call("collaboration__list_agents", {}),
      call("clock__sleep", { duration_ms: 10 }),
    );
    expect(requests[2]?.text).not.toContain("not known to be read-only");
    expect(JSON.stringify(logged(`${project.folder}/.git/taskkeel`, "activity"))).toContain("collaborationlist_agents");
  });

  it("gives a subagent the rules, and does not let it advance", async () => {
    const project = await newProject();
    const { model, open } = await connectCodex(project);
    model.scripts.subagent.push(
      codex.shell("touch done"),
      codex.shell("test -f done"),
      taskList({ action: "advance", id: 1 }),
    );
    const waiting = async () => {
      await expect
        .poll(() => model.requests.filter(({ kind }) => kind === "subagent"), { timeout: 30_000 })
        .toHaveLength(4);
      return ASK;
    };
    const delegate = call("multi_agent_v1__spawn_agent", { message: "Look around" });
    const requests = (await open().prompt("Go.", taskList(START), delegate, waiting)).filter(
      ({ kind }) => kind === "subagent",
    );
    expect(requests[0]?.text).toContain("Stay ashore");
    expect(requests[3]?.latest).toContain("A subagent can only read");
    expect(await project.status()).toMatchObject({ completed: 0 });
  });
});

describe("Gemini CLI", () => {
  it("keeps the model's thought signatures, and stores the brief once", async () => {
    const project = await newProject();
    await project.taskkeel("call", "task_list", JSON.stringify(START));
    const session = (await gemini.connect(project)).open();
    const requests = await session.prompt(
      "Go.",
      { ...gemini.shell("true"), text: "Looking." },
      gemini.shell("ls"),
      ASK,
    );
    expect(requests.map(({ text }) => text.split("[Taskkeel brief").length - 1)).toEqual([1, 1, 1]);
    expect(requests[2]?.text).toContain("signed-8");
  });

  it("keeps the hooks and the tools in one scope where it strips their environment", async () => {
    const project = await newProject();
    const { open } = await gemini.connect(project);
    await project.taskkeel("mode", "plan", "--scope", "team");
    const session = open({ extraEnv: { GITHUB_SHA: "abc", TASKKEEL_SCOPE: "team" } });
    await session.prompt("Go.", ownTools(gemini).taskList(START), gemini.shell("touch made"), ASK);
    expect([existsSync(join(project.folder, "made")), (await project.status("--scope", "team")).status]).toEqual([
      false,
      "active",
    ]);
  });

  it("takes the argument that the host adds, and blocks no tool once Taskkeel is gone", async () => {
    const project = await newProject();
    const session = (await gemini.connect(project)).open();
    const requests = await session.prompt("Go.", ownTools(gemini).taskList({ ...START, wait_for_previous: true }), ASK);
    expect(requests[1]?.latest).toContain("Started");
    expect(await project.taskkeel("doctor")).toMatchObject({ code: 0 });

    rmSync(join(project.folder, ".gemini/taskkeel.cjs"));
    await session.prompt("On.", gemini.shell("touch made"));
    expect(existsSync(join(project.folder, "made"))).toBe(true);
    expect(await project.taskkeel("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("init gemini") });
  });
});

describe("OpenCode", () => {
  const { taskList } = ownTools(opencode);

  it("keeps its tools beside the user's own entry, and counts no check that ran beside an edit", async () => {
    const project = await newProject();
    writeFiles(project.folder, {
      "opencode.jsonc": '{"mcp": {"taskkeel": {"enabled": true}}}',
      done: "",
      "wait.sh": OUTLASTS_THE_EDIT,
    });
    const session = (await opencode.connect(project)).open();
    const check = opencode.shell("sh wait.sh && test -f done");
    const both = {
      calls: [check, opencode.write(join(project.folder, "a.txt"), "a")].flatMap(({ calls = [] }) => calls),
    };
    const requests = await session.prompt("Go.", taskList(START), both, check, ASK);
    expect(requests.map(({ latest }) => latest.includes("#1 is completed")).indexOf(true)).toBe(3);
  });

  it("records an answer given through the question tool", async () => {
    const project = await newProject();
    const { open, api } = await serveOpenCode(project);
    const options = ["Files", "A database"].map((label) => ({ label, description: label }));
    const asking = call("question", { questions: [{ question: "Which store?", header: "Store", options }] });
    const turn = open().prompt("Build it.", asking, ASK);
    await expect.poll(() => api("question"), { timeout: 30_000 }).toHaveLength(1);
    await api(`question/${(await api("question"))[0].id}/reply`, { answers: [["Files"]] });
    await turn;
    expect((await project.taskkeel("trail")).stdout).toContain('User, asked "Which store?": Files');
  });

  it("lets `opencode run` finish after the plugin's process is killed, or Taskkeel is gone, and logs no key", async () => {
    const project = await newProject();
    const { model, during, env } = await connectOpenCode(project);
    const runOnce = async () =>
      expect(await run(OPENCODE, ["run", "--title", "t", "Go."], { cwd: project.folder, env })).toMatchObject({
        code: 0,
      });
    model.scripts.subagent.push(taskList({ action: "advance", id: 1 }));
    const delegate = call("task", { description: "Look", prompt: "Look around", subagent_type: "general" });
    const killServers = opencode.shell("pkill -9 --parent $PPID --full 'taskkeel.cjs mc[p]'; touch done; sleep 0.5");

    const requests = await during(
      [taskList(START), delegate, killServers, opencode.shell("test -f done"), ASK],
      runOnce,
    );
    const ofSubagent = requests.filter(({ kind }) => kind === "subagent");
    expect(ofSubagent[0]?.text).toContain("Stay ashore");
    expect(ofSubagent[1]?.latest).toContain("A subagent can only read");
    expect(requests.at(-1)?.latest).toContain("#1 is completed: its check passed");
    expect((await project.taskkeel("trail")).stdout).toContain("User: Go.");
    expect(JSON.stringify(readTree(join(project.folder, ".git/taskkeel")))).not.toContain("dummy-key");
    expect(await project.taskkeel("doctor")).toMatchObject({ code: 0 });

    const file = ".opencode/plugins/taskkeel.js";
    writeFiles(project.folder, { [file]: readFile(project.folder, file).replace("/dist/", "/moved/") });
    await during([opencode.shell("touch made")], runOnce);
    expect(existsSync(join(project.folder, "made"))).toBe(true);
    expect((await project.taskkeel("doctor")).code).toBe(1);
  });
});
