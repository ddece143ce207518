import { expect, it } from "vitest";
import type { Effect, SessionEvent } from "./events.js";
import { reduceSession } from "./reducer.js";
import type { SessionState } from "./state.js";

const task = { id: "t", slug: "pier" };
const todo = { id: 1, content: "Survey", status: "in_progress" as const };
const snapshot = { task: "t", title: "Pier", rules: [], todos: [todo], notes: { research: 0, design: 0, note: 0 } };
const now = "2026-03-14T12:00:00.000Z";

function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** Every state and event is frozen, so a reducer that changed one in place would throw. */
function play(...events: SessionEvent[]) {
  let state: SessionState = {};
  const effects: Effect[] = [];
  for (const event of events) {
    const next = reduceSession(frozen(state), frozen(event));
    state = next.state;
    effects.push(...(next.effects ?? []));
  }
  return { state, effects, types: effects.map(({ type }) => type) };
}

it("announces a mode once, and again after a compaction but not after a resume", () => {
  const plan = { type: "mode_loaded", mode: "plan" } as const;
  expect(play(plan, plan, { type: "started", source: "resume", now }, plan).types).toEqual(["announce_mode"]);
  expect(play(plan, { type: "started", source: "compact", now }, plan).types).toHaveLength(2);
});

it("announces another's change once, and remembers what the model had read until it reads again", () => {
  const loaded = { type: "task_loaded", task, snapshot: { ...snapshot, title: "Jetty" } } as const;
  const events = [{ type: "task_sent", snapshot }, loaded, loaded] as const;
  expect(play(...events)).toMatchObject({
    state: { lastSent: { title: "Jetty" }, lastRead: { title: "Pier" } },
    effects: [{ type: "announce_changes", changes: [{ kind: "retitled", text: "Jetty" }] }],
  });
  expect(play(...events, { type: "model_read" }).state.lastRead).toBeUndefined();
});

it("reminds once, and only after work", () => {
  const stop = { type: "stop_requested", todo } as const;
  expect(play(stop).types).toEqual([]);
  expect(play({ type: "work_done" }, stop).types).toEqual([]);
  expect(play({ type: "work_done", onList: true }, stop, stop).types).toEqual(["remind"]);
});

it("hands a plan through a clear, and saves it only once the new conversation has taken up a task", () => {
  const previous = play({ type: "task_bound", task }, { type: "plan_approved", plan: "Oak" }).state;
  const cleared = [{ type: "started", source: "clear", now, previous }, { type: "task_ready" }] as const;
  expect(play(...cleared)).toMatchObject({ state: { task, cleared: true }, effects: [] });
  expect(
    play(...cleared, { type: "task_bound", task }, { type: "task_ready" }, { type: "task_ready" }).effects,
  ).toEqual([{ type: "save_plan", plan: "Oak" }]);
});
