import { expect, it } from "vitest";
import type { AgentEvent, Decision } from "../../events/agent-event.js";
import { nextState, type Progress } from "./next-state.js";
import { type AgentRecord, isAgentRecord } from "./record.js";
import { byUrgency, recentAgents, statusOf } from "./status-of.js";

const NOW = "2026-03-14T12:00:00.000Z";
const test = { name: "Bash", kind: "shell", command: "npm test" } as const;
const read = { name: "Read", kind: "read", path: "a.ts" } as const;
const ask = { name: "ask", kind: "meta", input: { questions: [{ question: "Which port?" }] } } as const;
const child = { subagent: true, agent: "x" };

const EVENTS = {
  start: { type: "session_started", source: "startup" },
  compact: { type: "session_started", source: "compact" },
  prompt: { type: "prompt_submitted" },
  request: { type: "model_requested" },
  call: { type: "tool_requested", tool: test },
  result: { type: "tool_finished", tool: test, outcome: "success" },
  otherCall: { type: "tool_requested", tool: read },
  otherResult: { type: "tool_finished", tool: read, outcome: "success" },
  permission: { type: "input_requested", reason: "permission", tool: test },
  unnamedPermission: { type: "input_requested", reason: "permission", text: "Edit a.ts" },
  granted: { type: "input_given" },
  ask: { type: "tool_requested", tool: ask },
  answer: { type: "tool_finished", tool: ask, outcome: "success" },
  childPermission: { type: "input_requested", reason: "permission", tool: test, ...child },
  childCall: { type: "tool_requested", tool: read, ...child },
  childRequest: { type: "model_requested", ...child },
  childStop: { type: "stop_requested", ...child },
  stop: { type: "stop_requested", reply: "Done." },
  heldStop: { type: "stop_requested" },
  question: { type: "stop_requested", reply: "Done. Shall I deploy it?" },
  interrupt: { type: "turn_aborted" },
  error: { type: "turn_aborted", error: "529" },
  exit: { type: "session_ended" },
  quit: { type: "session_ended", by_user: true },
} satisfies Record<string, AgentEvent>;

function after(story: string, from?: Progress): Progress | undefined {
  return story.split(" ").reduce((state, name) => {
    const decision: Decision = name === "heldStop" ? { keep_going: "Go on." } : {};
    return nextState(state, EVENTS[name as keyof typeof EVENTS], decision, NOW);
  }, from);
}
const record = (story: string): AgentRecord => ({ session: "s", ...(after(story) as Progress) });

it.each([
  ["start", "idle"],
  ["prompt start compact", "working"],
  ["result", "working"],
  ["prompt call permission", "permission npm test"],
  ["prompt call permission otherCall otherResult childRequest", "permission npm test"],
  ["prompt call permission result", "working"],
  ["prompt permission call", "working"],
  ["prompt call permission granted", "working"],
  ["prompt call permission request", "working"],
  ["prompt call permission interrupt", "idle"],
  ["prompt call permission prompt", "working"],
  ["prompt unnamedPermission", "permission Edit a.ts"],
  ["prompt unnamedPermission otherResult", "working"],
  ["prompt ask unnamedPermission", "question Which port?"],
  ["prompt ask answer", "working"],
  ["prompt childPermission result request stop", "permission npm test"],
  ["prompt stop childPermission childRequest childCall", "idle"],
  ["prompt childStop heldStop", "working"],
  ["prompt stop result request", "idle"],
  ["prompt stop call", "working"],
  ["prompt question interrupt", "question Shall I deploy it?"],
  ["prompt error interrupt exit", "failed 529"],
  ["prompt error quit", "ended"],
  ["prompt error prompt", "working"],
  ["prompt permission exit", "ended"],
  ["prompt exit start", "idle"],
])("after %s, an agent is: %s", (story, expected) => {
  const { state, waiting_for = state, detail = "" } = statusOf(record(story), "running");
  expect(`${waiting_for} ${detail}`.trim()).toBe(expected);
});

it("has nothing to store for an ordinary call", () => {
  const working = after("prompt");
  expect(after("request call result otherCall otherResult childCall compact", working)).toBe(working);
});

it("is never left working or at a prompt by a host that has gone", () => {
  const names = Object.keys(EVENTS);
  for (const first of names)
    for (const second of names)
      expect(statusOf(record(`prompt ${first} ${second}`), "ended").state).toMatch(/^(ended|failed)$/);
});

it("puts those that need the user first", () => {
  const all = ["prompt exit", "start", "prompt", "error", "permission"].map((story) =>
    statusOf(record(story), "running"),
  );
  expect(all.sort(byUrgency).map(({ state }) => state)).toEqual(["waiting", "failed", "working", "idle", "ended"]);
});

it("keeps a long wait through any number of short sessions, and forgets what it cannot see after a day", () => {
  const old = { ...record("question"), since: "2026-03-01T12:00:00.000Z" };
  const kept = recentAgents([...Array(200).fill(record("prompt exit")), old], () => "running", NOW);
  expect(kept).toHaveLength(6);
  expect(kept).toContain(old);
  expect(recentAgents([old], () => "unseen", NOW)).toEqual([]);
});

it("skips stored records that are damaged", () => {
  const sound = record("permission");
  expect([null, {}, { ...sound, prompts: [1] }, { ...sound, process: 1 }, sound].filter(isAgentRecord)).toEqual([
    sound,
  ]);
});
