import { expect, it, vi } from "vitest";
import { scratch, writeFiles } from "../../test/support/scratch.js";
import { call, type Dialect, scriptedModel } from "../../test/support/scripted-model.js";
import { logged } from "../../test/support/session-logs.js";
import { openWorkspace } from "../workspace/workspace.js";
import type { AdapterOptions } from "./options.js";

export type Tools = Record<string, (input: Record<string, string>) => unknown>;

/** What every adapter must do. `runAgent` runs the library's own loop against the model at `url` until it stops. */
export function adapterContract(
  dialect: Dialect,
  runAgent: (url: string, options: AdapterOptions, tools: Tools) => Promise<unknown>,
) {
  async function setUp(files: Record<string, string> = {}) {
    const { url, scripts, requests } = await scriptedModel(dialect);
    const root = scratch(files);
    const workspace = openWorkspace({ root });
    const written: unknown[] = [];
    let commandRuns = false;
    const until = (holds: () => void) => vi.waitFor(holds, { timeout: 60_000, interval: 10 });
    const tools: Tools = {
      read_file: ({ path }) => (path === "missing" ? Promise.reject(new Error("No such file")) : "contents"),
      write_file: ({ path }) => String(written.push(path)),
      // An edit that begins after the command does, and is reported before the command ends.
      run_command: async () => {
        commandRuns = true;
        await until(() => expect(JSON.stringify(logged(root, "activity"))).toContain("edit_file"));
        return { exitCode: 0 };
      },
      edit_file: () => until(() => expect(commandRuns).toBe(true)).then(() => "edited"),
      look_up: () => ({ ok: false, exitCode: 0 }),
      bash: ({ command }) =>
        command === "make" ? { exitCode: written.length > 0 ? 0 : 2 } : "output with no exit code",
    };
    const status = () => workspace.call("task_list", { action: "status" });
    const log = (kind: string) => logged(root, kind);
    const run = (options: Partial<AdapterOptions> = {}) => runAgent(url, { workspace, ...options }, tools);
    return { root, script: scripts.main, requests, written, status, log, run };
  }
  const start = (todos: unknown) => call("task_list", { action: "start", rules: ["No wake"], todos }, 500);

  it("reads arguments leniently, and gives the brief once", async () => {
    const { script, requests, run } = await setUp();
    script.push(
      start("- [-] Rig\n- [ ] Sail"),
      call("task_list", { action: "advance", id: 7 }),
      call("task_list", { action: "advance", id: 1 }),
    );
    await run();
    expect(requests[0]?.tools).toEqual(expect.arrayContaining(["read_file", "task_list", "task_note", "task_archive"]));
    expect(requests[2]?.latest).toContain("There is no todo with id 7");
    expect(requests.map(({ text }) => text.match(/\[Taskkeel brief/g)?.length)).toEqual([undefined, 1, 1, 1]);
    expect(requests[1]?.latest).toMatch(/\[Taskkeel brief.*Current step: #1.*No wake/s);
    expect(requests[3]?.latest).toContain("Current id: 2");
  });

  it("records a trail only if asked to, and adds none to a request that has its whole history", async () => {
    for (const config of ["", "trail: true"]) {
      const { script, requests, run, root } = await setUp({ "config.yaml": config });
      script.push(call("write_file", { path: "a.c" }), call("bash", { command: "make" }));
      await run();
      const trail = await openWorkspace({ root }).call("task_archive", { action: "read", slug: "trail" });
      expect(trail).toMatchObject({
        text: config ? expect.stringMatching(/User: \w.*Edited a\.c.*Ran `make`: passed/s) : "(empty)",
      });
      expect(requests.at(-1)?.text).not.toContain("[Taskkeel");
    }
  });

  it("does not count a check that an edit overtook", async () => {
    const { script, requests, run } = await setUp();
    const check = { name: "run_command", input: { command: "make" } };
    const edit = { name: "edit_file", input: { path: "a.c" } };
    script.push(
      start([{ content: "Rig", status: "in_progress", check: "make" }, "Sail"]),
      { calls: [check, edit] },
      { calls: [check] },
    );
    await run();
    expect(requests.map(({ latest }) => latest.includes("its check passed"))).toEqual([false, false, false, true]);
  });

  it("removes write tools in Plan mode, judges shell commands, and follows a switch within the run", async () => {
    const { root, script, requests, written, run } = await setUp({ "state/mode.json": '{"mode": "plan"}' });
    const switchToBuild = () => {
      writeFiles(root, { "state/mode.json": '{"mode": "build"}' });
      return call("read_file", {});
    };
    script.push(
      call("write_file", { path: "a" }),
      call("bash", { command: "rm a" }),
      call("bash", { command: "ls" }),
      switchToBuild,
      call("write_file", { path: "b" }),
    );
    await run({ toolKinds: { look_up: "read" } });

    expect(requests[0]?.tools.sort()).toEqual([
      "bash",
      "look_up",
      "read_file",
      "run_command",
      "task_archive",
      "task_list",
      "task_note",
    ]);
    expect(requests.map(({ latest }) => latest.includes("not known to be read-only"))).toEqual([
      false,
      true,
      true,
      false,
      false,
      false,
    ]);
    const told = requests.map(({ latest }) => /\[Taskkeel\] (\w+) mode is on/.exec(latest)?.[1] ?? "-");
    expect(told.join(" ")).toBe("Plan - - - Build -");
    expect(requests[4]?.tools).toContain("write_file");
    expect(written).toEqual(["b"]);
  });

  it("advances on a check that passes after failing, and logs activity and usage", async () => {
    const { script, requests, status, log, run } = await setUp();
    const make = call("bash", { command: "make" }, 600);
    script.push(
      start([{ content: "Rig", status: "in_progress", check: "make" }, "Sail"]),
      make,
      call("write_file", { path: "a" }, 600),
      make,
      { text: "Rigged.", inputTokens: 700 },
    );
    await run({ contextWindow: 800 });

    expect(requests.map(({ text }) => text.includes("#1 is completed"))).toEqual([false, false, false, false, true]);
    expect(requests.filter(({ latest }) => latest.includes("where it gets compacted"))).toHaveLength(1);
    expect(await status()).toMatchObject({ todos: [{ verified: true }, { status: "in_progress" }] });
    expect(log("activity").map((entry) => entry.outcome ?? entry.action)).toEqual([
      "success",
      "failure",
      "success",
      "success",
      "advance",
      "reply",
    ]);
    expect(log("tokens").map(({ input }) => input)).toEqual([600, 600, 600, 700]);
  });

  it("with any_tool, takes no error, refusal or bare output for a success", async () => {
    const { script, requests, status, run } = await setUp({ "config.yaml": "auto_advance: any_tool" });
    script.push(
      start(["[-] Rig", "Sail", "Moor"]),
      call("read_file", { path: "missing" }),
      call("look_up", {}),
      call("bash", { command: "ls" }),
      call("read_file", {}),
    );
    await run();
    expect(requests[2]?.latest).toContain("No such file");
    expect(await status()).toMatchObject({ completed: 1 });
  });

  it("goes on beside a damaged task, and tells the model", async () => {
    const { script, requests, written, run } = await setUp({ "current/00_task_state.json": "{" });
    script.push(call("write_file", { path: "a" }));
    await run();
    expect(requests[1]?.text).toContain("00_task_state.json");
    expect(written).toEqual(["a"]);
  });
}
