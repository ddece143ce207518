import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch, writeFiles } from "../../../test/support/scratch.js";
import { codexTranscripts } from "./conversation.js";

const time = (second: number) => new Date(second * 1000).toISOString();
const meta = (more = {}) => ({ type: "session_meta", payload: { id: "s", cwd: "/app", source: "cli", ...more } });
const event = (type: string, more = {}) => ({ type: "event_msg", payload: { type, ...more } });
const item = (type: string, more = {}) => ({ type: "response_item", payload: { type, ...more } });
const prompt = (message: string) => event("user_message", { message });
const exchange = (call_id: string, name: string, input: object | string, output: string) => [
  item("function_call", {
    call_id,
    name,
    ...(typeof input === "string" ? { input } : { arguments: JSON.stringify(input) }),
  }),
  item("function_call_output", { call_id, output }),
];
const command = (id: string) =>
  event("item_completed", { item: { type: "CommandExecution", id, command: ["bash", "-lc", id], exit_code: 1 } });

/** Line n has the time n. */
function write(lines: object[], name = "s.jsonl", folder = scratch()) {
  const text = lines.map((line, n) => `${JSON.stringify({ timestamp: time(n), ...line })}\n`).join("");
  writeFiles(folder, { [name]: text });
  return join(folder, name);
}

it("reads the agent's words once, a summary and an error, with the branch", () => {
  const file = write([
    meta({ git: { branch: "fix" } }),
    event("agent_message", { message: "Found it." }),
    item("message", { role: "assistant", content: [{ text: "Found it." }] }),
    item("message", { role: "assistant", content: [{ text: "Half done." }] }),
    { type: "compacted", payload: { message: "Another language model started on this:\nHalf done." } },
    event("task_complete", { last_agent_message: "Found it.", error: { message: "Rate limit" } }),
  ]);
  expect(codexTranscripts.read(file, 0).events).toEqual([
    { type: "model_replied", text: "Found it.", at: time(2), branch: "fix" },
    { type: "summarized", text: "Half done.", at: time(4), branch: "fix" },
    { type: "turn_aborted", error: "Rate limit", at: time(5), branch: "fix" },
  ]);
});

it("reads a subagent's result in both of its forms", () => {
  const notice = '<subagent_notification>\n{"status":{"completed":"One"}}\n</subagent_notification>';
  const file = write([
    item("message", { role: "user", content: [{ text: notice }] }),
    item("agent_message", { content: [{ text: "Message Type: FINAL_ANSWER\nSender: /root/a\nPayload:\nTwo" }] }),
  ]);
  expect(codexTranscripts.read(file, 0).events).toMatchObject(
    ["One", "Two"].map((text) => ({ type: "subagent_reported", text })),
  );
});

it("follows an older version's commands through polls and scripts", () => {
  const file = write([
    meta(),
    ...exchange("a", "exec_command", { cmd: "make" }, "Wall time: 1\nProcess running with session ID 7\nOutput:\n"),
    ...exchange("b", "write_stdin", { session_id: 7 }, "Wall time: 1\nProcess exited with code 2\nOutput:\nbroken"),
    ...exchange(
      "c",
      "exec",
      'text(await tools.exec_command({cmd:"echo (a: b)"}))',
      "Script running with cell ID 3\nWall time 1\n",
    ),
    ...exchange(
      "d",
      "wait",
      { cell_id: "3" },
      'Script completed\nWall time 1\nOutput:\n{"exit_code":0,"output":"fine"}',
    ),
    event("patch_apply_end", { success: true, stdout: "Success.\nM a.rs\nA b.rs\n" }),
  ]);
  expect(codexTranscripts.read(file, 0, true).events).toMatchObject([
    { tool: { command: "make", cwd: "/app" }, outcome: "failure", output: "broken", isHooked: true },
    { tool: { command: "echo (a: b)" }, outcome: "success", output: "fine" },
    { tool: { kind: "edit", paths: ["a.rs", "b.rs"] } },
  ]);
});

it("gives each command once, and knows that no hook follows one that outlives its call", () => {
  const [call = {}, output = {}] = exchange("quick", "exec_command", { cmd: "quick" }, "Wall time: 1\nOutput:\n");
  const slow = exchange(
    "slow",
    "exec_command",
    { cmd: "slow" },
    "Wall time: 1\nProcess running with session ID 7\nOutput:\n",
  );
  const file = write([call, command("quick"), output, ...slow, command("slow")]);
  expect(codexTranscripts.read(file, 0, true).events).toMatchObject([
    { tool: { id: "quick" } },
    { tool: { id: "slow" } },
  ]);
  expect(codexTranscripts.read(file, 0).events).toMatchObject([{ tool: { command: "slow" }, outcome: "failure" }]);
});

it("reads a rewind, in the same file or as a new one", () => {
  const back = event("thread_rolled_back", { num_turns: 1 });
  const older = write([prompt("One"), prompt("Two"), back, back]);
  expect(codexTranscripts.read(older, 0).events).toMatchObject([{ since: time(1) }, { since: time(0) }]);

  const home = scratch();
  write([meta(), prompt("One"), prompt("Two")], "sessions/2026/01/01/rollout-s.jsonl", home);
  const history_base = { thread_id: "s", end_byte_offset: statSync(write([meta(), prompt("One")])).size };
  const next = write([meta({ history_base })], "sessions/2026/01/02/rollout-s_t.jsonl", home);
  expect(codexTranscripts.read(next, 0).events).toMatchObject([{ type: "rewound", since: time(2) }]);
  expect(codexTranscripts.find?.("/app", { CODEX_HOME: home })).toHaveLength(2);
});

it("takes no subagent's file for a session", () => {
  expect(codexTranscripts.head?.(write([meta()]))).toEqual({ session: "s", cwd: "/app" });
  expect(codexTranscripts.head?.(write([meta({ source: { subagent: "review" } })]))).toBeUndefined();
});
