import { describe, expect, it } from "vitest";
import { readTree } from "../../test/support/scratch.js";
import { supervised } from "../../test/support/supervised.js";
import { todos } from "../../test/support/workspace.js";
import { trailSlug } from "../trail/rules/entry.js";
import { markedPlan } from "../trail/rules/saved-plan.js";

async function native(list?: string[], config = "") {
  const world = await supervised(list, config);
  const send = (sent: unknown) => world.finished({ name: "Todo", kind: "meta" }, "success", { todos: sent });
  const whole = (...statuses: string[]) => send(statuses.map((status, n) => ({ content: `Step ${n + 1}`, status })));
  return { ...world, send, whole };
}

describe("a host's own todo list", () => {
  it("becomes a task that is restored, but neither reminded of nor advanced", async () => {
    const { whole, edit, stop, event, list } = await native(undefined, "auto_advance: any_tool");
    expect(await whole("in_progress", "in_progress")).toEqual({});
    expect([await edit(), await stop()]).toEqual([{}, {}]);
    expect(await list("status")).toMatchObject({ in_progress: 1, pending: 1 });
    expect((await event("session_started", { source: "compact" })).context).toContain("Current step: #1 Step 1");

    await whole("completed", "completed");
    await whole("completed", "completed");
    expect(await list("status")).toMatchObject({ status: "idle", recent: { length: 1 } });
  });

  it("is followed item by item", async () => {
    const { send, list } = await native();
    for (const id of ["1", "2", "3"]) await send({ id, content: `Step ${id}` });
    for (const id of ["1", "2", "9"]) await send({ id, status: "in_progress" });
    await send({ id: "3", status: "cancelled" });
    await send({ id: "1", status: "completed" });
    expect(await list("status")).toMatchObject({
      todos: [{ status: "completed" }, { status: "in_progress" }, { status: "cancelled" }],
    });

    await send({ id: "2", status: "completed" });
    await send({ id: "2", status: "in_progress" });
    expect(await list("status")).toMatchObject({ count: 3, in_progress: 1 });
    await send({ id: "2", status: "completed" });
    await send({ id: "4", content: "Other work" });
    expect(await list("status")).toMatchObject({ title: "Other work", count: 1 });
  });

  it.each(["completed", "pending"])(
    "starts a new task when ids restart after a list that was left %s",
    async (status) => {
      const { send, list, archive } = await native();
      for (const id of ["1", "2"]) await send({ id, content: `Old ${id}`, created: true });
      for (const id of ["1", "2"]) await send({ id, status });
      await send({ id: "1", content: "New 1", created: true });
      await send({ id: "2", status: "completed" });
      await send({ id: "1", status: "in_progress" });

      expect(await list("status")).toMatchObject({ todos: [{ content: "New 1", status: "in_progress" }] });
      expect(await archive("list")).toMatchObject({
        archives: [{ title: "Old 1", count: 2, completed: status === "completed" ? 2 : 0 }],
      });
    },
  );

  it("is left alone beside a task of the session's own, when switched off, and in a subagent", async () => {
    const keeping = await native(["Mine"]);
    await keeping.whole("pending");
    expect(await keeping.list("status")).toMatchObject({ title: "Mine", open: { length: 1 } });

    const off = await native(undefined, "mirror_native_todos: false");
    await off.whole("pending");
    const on = await native();
    await on
      .agent({ session: "s", subagent: true })
      .finished({ name: "Todo" }, "success", { todos: [{ content: "A", status: "pending" }] });
    for (const { root } of [off, on]) expect(Object.keys(readTree(root))).toEqual(["config.yaml"]);
  });

  it("keeps what a person has just added, and stays a mirror", async () => {
    const { whole, as, list } = await native();
    await whole("in_progress");
    await as({}).list("update", todos("Step 1", "Review"));
    await whole("completed");
    expect(await list("status")).toMatchObject({ todos: [{ status: "completed" }, { content: "Review" }] });
  });

  it("gives way to a list that the model starts through Taskkeel", async () => {
    const { whole, list, note, read } = await native();
    await whole("in_progress");
    await note({ file: "design", text: "The plan" });
    expect(await list("start", todos("Mine"))).toMatchObject({ workspace: "current/" });
    expect(read("current/02_design.md")).toBe("The plan\n");
    await whole("completed", "pending");
    expect(await list("status")).toMatchObject({ title: "Mine", count: 1, open: { length: 1 } });
  });
});

describe("an approved plan", () => {
  it.each([[["Fix"]], [undefined]])("is saved once to the design note of task %j", async (list) => {
    const world = await supervised(list);
    for (const _delivery of [1, 2])
      await world.finished({ id: "same", name: "Plan", kind: "meta" }, "success", { plan: "1. Fix it" });
    if (!list) await world.list("start", todos("Fix"));
    expect(await world.look()).toEqual({});
    expect(world.read("current/02_design.md")).toBe(`${markedPlan("1. Fix it", trailSlug("s"))}\n`);
  });
});

it("gives a new subagent the rules and nothing more", async () => {
  const { list, agent } = await supervised(["[-] Fix"]);
  const start = () => agent({ session: "s", subagent: true }).event("session_started", { source: "startup" });
  expect(await start()).toEqual({});
  await list("update", { rules: ["No force push"] });
  expect(await start()).toEqual({ context: "[Taskkeel] The user's rules for this work:\n- No force push" });
});
