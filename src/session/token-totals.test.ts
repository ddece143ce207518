import { expect, it } from "vitest";
import { supervised } from "../../test/support/supervised.js";
import { usageOf } from "./token-totals.js";

async function metered(config = "", limits: object = { window: 2000, compact_at: 1000 }) {
  const world = await supervised(["[-] Fix"], config);
  let responses = 0;
  const report = (input: number, more: object = {}) =>
    world.event("usage_reported", { responses: [{ id: `r${responses++}`, input, output: 0, ...more }], ...limits });
  return {
    ...world,
    report,
    usage: () => world.service.within({ session: "s" }, usageOf),
    /** What the model is told once its context has this size. */
    at: async (size: number, more: object = {}) => [await report(size, more), await world.look()][1]?.context,
  };
}

it("warns once at 70% and once at 85%, naming the empty notes, and again after a compaction", async () => {
  const { at, note, event } = await metered();
  await note({ file: "design", text: "Chosen" });
  expect(await at(699)).toBeUndefined();
  expect(await at(700)).toMatch(/at 70% .* \(still empty: research, note\)/);
  expect(await at(800)).toBeUndefined();
  expect(await at(860)).toContain("at 86%");
  expect(await at(990)).toBeUndefined();

  await event("session_started", { source: "compact" });
  expect(await at(995, { at: "2026-01-01T00:00:00Z" })).toBeUndefined();
  expect(await at(900)).toContain("at 90%");
  expect(await at(910)).toBeUndefined();
});

it("takes a context that has halved for compacted", async () => {
  const { at } = await metered();
  expect([await at(720), await at(100), await at(720)].map(Boolean)).toEqual([true, false, true]);
});

it.each([
  ["compact_at: 500", { window: 9000, compact_at: 8000 }, 350, true],
  ["context_limit: 9000", { window: 500 }, 350, true],
  ["context_limit: 500", {}, 350, true],
  ["", {}, 199_000, false],
])("with %j and %j, warns at %d: %s", async (config, limits, size, warns) => {
  expect(Boolean(await (await metered(config, limits)).at(size))).toBe(warns);
});

it("counts each response once, a subagent's too", async () => {
  const { report, usage, log, agent } = await metered();
  for (let n = 0; n < 20; n++) await report(10, { id: `id${n >> 1}`, cached: 5, output: 1 });
  await agent({ session: "s", subagent: true }).event("usage_reported", { responses: [{ input: 900, output: 0 }] });
  await agent({ session: "other" }).event("usage_reported", { responses: [{ input: 7, output: 0 }] });

  expect(log("tokens")).toHaveLength(12);
  expect(await usage()).toEqual({
    month: { input: 1007, cached: 50, output: 10 },
    session: { input: 1000, cached: 50, output: 10, context: 16, limit: 1000 },
  });
});

it("goes on from the month in irmia's log", async () => {
  const { write, report, usage } = await metered();
  write(
    "state/tokens.jsonl",
    '{"ts": "2026-02-20T09:00:00", "i": 500}\n{"ts": "2026-03-02T09:00:00", "i": 30, "c": 2, "o": 1}\n',
  );
  await report(10);
  expect((await usage()).month).toEqual({ input: 40, cached: 2, output: 1 });
});
