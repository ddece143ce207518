import { appendFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { pathsOf } from "../src/hosts/claude/payload.js";
import { mcpClient } from "./support/mcp.js";
import { taskkeel } from "./support/run.js";
import { step, supervised } from "./support/supervised.js";
import { STATE } from "./support/workspace.js";

type Payload = Record<string, unknown> & { hook_event_name: string };

/** Fills in a hook's template as Claude Code does. */
function flatten(payload: Payload) {
  const entries = pathsOf(payload.hook_event_name).map((path) => {
    const value = path.split(".").reduce<unknown>((inner, key) => (inner as Payload | undefined)?.[key], payload) ?? "";
    return [path, typeof value === "string" ? value : JSON.stringify(value)];
  });
  return Object.fromEntries(entries);
}

const response = (id: string, tokens: number) =>
  `${JSON.stringify({ type: "assistant", message: { id, usage: { input_tokens: 10, cache_read_input_tokens: tokens - 20, output_tokens: 10 } } })}\n`;

describe.each(["a process", "the MCP server"])("hooks answered by %s", (route) => {
  async function setUp(
    todos: unknown[] | undefined = [step("Fix", "grep -q done log", "in_progress"), "Ship"],
    config = "",
  ) {
    const world = await supervised(todos.length > 0 ? todos : undefined, config);
    const server = route === "a process" ? undefined : await mcpClient(world.root);
    let calls = 0;
    const hook = async (hook_event_name: string, fields: object = {}) => {
      const payload = { hook_event_name, session_id: "s", cwd: tmpdir(), tool_use_id: `t${calls++}`, ...fields };
      const text = server
        ? (await server.call("hook", { host: "claude", ...flatten(payload) })).text
        : (await taskkeel(["hook", "claude"], { input: JSON.stringify(payload), env: { TASKKEEL_ROOT: world.root } }))
            .stdout;
      return text ? JSON.parse(text) : undefined;
    };
    const after = (tool_name: string, tool_input: object, tool_response: object = {}, more: object = {}) =>
      hook("PostToolUse", { tool_name, tool_input, tool_response, ...more });
    return { ...world, hook, after };
  }

  it("take only a plain exit 0 for a pass", async () => {
    const { hook, after, statuses } = await setUp();
    const check = { command: "grep -q done log" };
    await hook("PostToolUseFailure", {
      tool_name: "Bash",
      tool_input: check,
      error: "Exit code 2",
      is_interrupt: false,
    });
    for (const result of [{ exitMeaning: "no_match" }, { backgroundTaskId: "b1" }, { interrupted: true }]) {
      expect(await after("Bash", check, result)).toBeUndefined();
    }
    expect(await statuses()).toBe("in_progress pending");
    expect(await after("Bash", check, { stdout: "", interrupted: false })).toEqual({
      hookSpecificOutput: {
        hookEventName: "PostToolUse",
        additionalContext: expect.stringContaining("#1 is completed"),
      },
    });
  });

  it("deny in Plan mode, never grant, and let the host's plan file through", async () => {
    const { hook, setMode } = await setUp();
    await setMode("plan");
    const write = (file_path: string) => hook("PreToolUse", { tool_name: "Write", tool_input: { file_path } });
    expect(await write("/home/me/.claude/plans/../settings.md")).toEqual({
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        permissionDecision: "deny",
        permissionDecisionReason: expect.any(String),
      },
    });
    expect(await write("/home/me/.claude/plans/calm-sea.md")).toBeUndefined();
    expect(await hook("PreToolUse", { tool_name: "mcp__db__list_tables", tool_input: {} })).toBeUndefined();
  });

  it("say who is calling a Taskkeel tool, whatever the model claims", async () => {
    const { hook } = await setUp();
    const tool_input = { action: "status", _taskkeel_caller: { session: "other" } };
    const { hookSpecificOutput } = await hook("PreToolUse", {
      tool_name: "mcp__taskkeel__task_list",
      tool_input,
      agent_id: "a1",
    });
    expect(hookSpecificOutput).toEqual({
      hookEventName: "PreToolUse",
      updatedInput: { action: "status", _taskkeel_caller: expect.objectContaining({ session: "s", subagent: true }) },
    });
  });

  it("mirror the native todo tools", async () => {
    const { after, list } = await setUp([]);
    for (const id of ["1", "2"]) await after("TaskCreate", { subject: `Step ${id}` }, { task: { id } });
    await after("TaskUpdate", { taskId: "1", status: "in_progress" }, { success: true });
    await after("TaskUpdate", { taskId: "1", status: "completed" }, { success: false });
    await after("TaskUpdate", { taskId: "2", status: "deleted" }, { success: true });
    expect(await list("status")).toMatchObject({ in_progress: 1, cancelled: 1 });
    await after("TodoWrite", { todos: [{ content: "Other", status: "pending", activeForm: "Doing" }] });
    expect(await list("status")).toMatchObject({ todos: [{ content: "Other" }] });
  });

  it("find the usage behind a huge line, and not before a compaction", async () => {
    const { after, root } = await setUp();
    const transcript_path = join(root, "transcript.jsonl");
    const look = (added: string) => {
      appendFileSync(transcript_path, added);
      return after("Read", {}, {}, { transcript_path, context_window: { context_window_size: 1_000_000 } });
    };
    expect(await look(`${response("a", 300_000)}{"type": "system", "subtype": "compact_boundary"}\n`)).toBeUndefined();
    const warning = await look(
      `${response("b", 260_000).repeat(2)}{"type": "user", "text": "${"x".repeat(2e6)}"}\n{"usage": {"ha`,
    );
    expect(warning.hookSpecificOutput.additionalContext).toContain("at 70%");
    expect((await taskkeel(["status", "--root", root, "--session", "s"])).stdout).toContain(
      "This session: 260,000. Context: 260,000 of 367,000",
    );
  });

  it("ask once to go on, unless work runs in the background", async () => {
    const { hook } = await setUp();
    expect(await hook("Stop", { background_tasks: [{ status: "running" }] })).toBeUndefined();
    expect(await hook("Stop", { background_tasks: [], last_assistant_message: "Done." })).toEqual({
      hookSpecificOutput: { hookEventName: "Stop", additionalContext: expect.stringContaining("#1 Fix") },
    });
  });
});

it("advances once when eight processes get the same payload at once", async () => {
  const { root, statuses } = await supervised(["[-] A", "B", "C"], "auto_advance: any_tool");
  const input = JSON.stringify({
    hook_event_name: "PostToolUse",
    session_id: "s",
    tool_name: "Read",
    tool_use_id: "same",
  });
  const runs = await Promise.all(
    Array.from({ length: 8 }, () => taskkeel(["hook", "claude", "--root", root], { input })),
  );
  expect(runs.filter(({ stdout }) => stdout !== "")).toHaveLength(1);
  expect(await statuses()).toBe("completed in_progress pending");
});

it("lets the agent go on through any fault, which doctor then shows", async () => {
  const { root, write } = await supervised(["[-] Fix"]);
  const edit = { hook_event_name: "PostToolUse", session_id: "s", tool_name: "Edit" };
  const send = async (input: string) =>
    expect(await taskkeel(["hook", "claude"], { input, env: { TASKKEEL_ROOT: root } })).toEqual({
      code: 0,
      stdout: "",
      stderr: "",
    });

  for (const input of ['{"hook_ev', "", "[]", '{"hook_event_name": "Teleport"}', " ".repeat(64 * 2 ** 20 + 1)])
    await send(input);
  await send('{"hook_event_name": "PreCompact"}');
  await send(JSON.stringify({ ...edit, transcript_path: join(root, "gone.jsonl") }));
  write(STATE, "{");
  await send(JSON.stringify(edit));
  expect(await taskkeel(["hook", "nobody"])).toMatchObject({ code: 0 });

  const { code, stdout } = await taskkeel(["doctor", "--root", root], { cwd: root });
  expect(code).toBe(1);
  for (const fault of ["not valid JSON", 'Unknown event "Teleport"', "64 MiB", "gone.jsonl", "00_task_state.json"])
    expect(stdout).toContain(fault);
  expect(stdout).not.toContain("PreCompact");
});
