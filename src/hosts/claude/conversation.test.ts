import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch, writeFiles } from "../../../test/support/scratch.js";
import { claudeTranscripts } from "./conversation.js";

const time = (second: number) => new Date(second * 1000).toISOString();
const user = (content: unknown, more = {}) => ({ type: "user", message: { content }, ...more });
const agent = (content: object[], more = {}) => ({ type: "assistant", message: { content }, ...more });
const says = (text: string, more = {}) => agent([{ type: "text", text }], more);
const calls = (id: string, name: string, input: object) => agent([{ type: "tool_use", id, name, input }]);
const result = (id: string, block: object, more = {}) =>
  user([{ type: "tool_result", tool_use_id: id, ...block }], more);

/** Line n has the id `line-n`, the time n and the line before it for a parent. A hook comes after each line. */
function transcript(...lines: object[]) {
  const file = join(scratch(), "session.jsonl");
  let offset = 0;
  const live = lines.flatMap((line, n) => {
    const place = { uuid: `line-${n}`, parentUuid: n ? `line-${n - 1}` : null, timestamp: time(n), sessionId: "s" };
    appendFileSync(file, `${JSON.stringify({ ...place, cwd: "/app", ...line })}\n`);
    const { events, end } = claudeTranscripts.read(file, offset);
    offset = end;
    return events;
  });
  const imported = claudeTranscripts.read(file, 0, true).events;
  expect(imported.filter(({ isHooked }) => !isHooked)).toEqual(live);
  return { file, live, imported };
}

it("reads the agent's words, a summary and an error, and not thoughts or a subagent's words", () => {
  const summary =
    "This session is being continued from before.\n\n<system-reminder>\nx\n</system-reminder>\nSummary:\nHalf done.";
  const { live } = transcript(
    agent([{ type: "thinking", thinking: "Hm." }]),
    says("缓存过期了。"),
    says("Aside.", { isSidechain: true }),
    user(`${summary}\n\nIf you need specific details from before compaction, read it.`, { isCompactSummary: true }),
    says("Rate limit", { isApiErrorMessage: true }),
  );
  expect(live).toEqual([
    { type: "model_replied", text: "缓存过期了。", at: time(1) },
    { type: "summarized", text: "Half done.", at: time(3) },
    { type: "turn_aborted", error: "Rate limit", at: time(4) },
  ]);
});

it("skips bad lines, and stops before a line that is half written", () => {
  const { file } = transcript(says("é".repeat(300_000)));
  appendFileSync(file, `null\nnot json\n${JSON.stringify({ timestamp: time(1), message: { content: [null] } })}\n`);
  const { size } = statSync(file);
  appendFileSync(file, '{"type":"assi');
  expect(claudeTranscripts.read(file, 0)).toMatchObject({ events: [{ text: "é".repeat(300_000) }], end: size });
});

it("imports each prompt once, as it was typed", () => {
  const queue = (operation: string, content: string) => ({ type: "queue-operation", operation, content });
  const { imported } = transcript(
    user(
      "<command-message>review</command-message>\n<command-name>/review</command-name>\n<command-args>42</command-args>",
    ),
    user("Review a pull request.", { isMeta: true }),
    user("<command-name>/model</command-name>"),
    queue("enqueue", "Be brief"),
    { type: "attachment", attachment: { type: "queued_command", prompt: "Be brief" } },
    queue("enqueue", "Taken back"),
    queue("popAll", "Taken back"),
    queue("enqueue", "And test it"),
  );
  expect(imported).toMatchObject(["/review 42", "Be brief", "And test it"].map((text) => ({ text, isHooked: true })));
});

it("reads a refusal's words, a subagent's result and the end of a command in the background", () => {
  const folder = scratch();
  writeFiles(folder, { "b1.output": "1 failed" });
  const notice = (body: string) => user(`<task-notification>\n${body}\n</task-notification>`);
  const refusal =
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nKeep it";
  const { live } = transcript(
    calls("call-a", "Bash", { command: "npm test" }),
    result("call-a", {}, { toolUseResult: { backgroundTaskId: "task-b1" } }),
    calls("call-b", "Bash", { command: "rm a" }),
    result("call-b", { is_error: true, content: refusal }),
    calls("call-c", "Agent", {}),
    result("call-c", {}, { toolUseResult: { agentId: "a1", content: [{ type: "text", text: "Found it." }] } }),
    notice("<status>completed</status><result>a &lt; b</result>"),
    notice(`<task-id>task-b1</task-id><output-file>${folder}/b1.output</output-file><status>failed</status>`),
  );
  expect(live).toMatchObject([
    { type: "tool_refused", tool: { command: "rm a" }, text: "Keep it" },
    { type: "subagent_reported", text: "Found it." },
    { type: "subagent_reported", text: "a < b" },
    {
      type: "tool_finished",
      tool: { command: "npm test" },
      outcome: "failure",
      output: "1 failed",
      started_at: time(0),
    },
  ]);
});

it.each([
  ["a message in the place of the second", user("Other", { parentUuid: "line-1" }), 2],
  ["a message in the place of the first", user("Other", { parentUuid: null }), 0],
  ["a compaction after a rewind", { subtype: "compact_boundary", parentUuid: null, logicalParentUuid: "line-1" }, 2],
  ["a compaction", { subtype: "compact_boundary", parentUuid: null, logicalParentUuid: "line-4" }, undefined],
  ["a message after parallel calls", user("Next", { parentUuid: "line-3" }), undefined],
  ["a missing parent", user("Next", { parentUuid: "gone" }), undefined],
  ["a line that is written again", user("Two", { uuid: "line-2", parentUuid: "line-1" }), undefined],
])("tells whether %s withdraws a prompt", (_name, line, since) => {
  const { live } = transcript(
    user("One"),
    says("Done."),
    user("Two"),
    calls("a", "Read", {}),
    calls("b", "Read", {}),
    line,
  );
  const expected = since === undefined ? [] : [{ type: "rewound", since: time(since), at: time(5) }];
  expect(live.filter(({ type }) => type === "rewound")).toEqual(expected);
});

it("finds a project's sessions, and no subagent's", () => {
  const home = scratch();
  const own = ["projects/-my-app/a.jsonl", "projects/-my-app-web/b.jsonl"];
  const others = ["projects/-other/c.jsonl", "projects/-my-app/a/subagents/agent-1.jsonl"];
  writeFiles(home, Object.fromEntries([...own, ...others].map((name) => [name, ""])));
  expect(claudeTranscripts.find?.("/my app", { CLAUDE_CONFIG_DIR: home })).toEqual(own.map((name) => join(home, name)));
  expect(claudeTranscripts.head?.(transcript(user("Hi")).file)).toEqual({ session: "s", cwd: "/app" });
  expect(claudeTranscripts.head?.(transcript(user("Hi", { isSidechain: true })).file)).toBeUndefined();
});
