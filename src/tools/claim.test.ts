import { expect, it } from "vitest";
import { step, supervised } from "../../test/support/supervised.js";
import { failure, todos } from "../../test/support/workspace.js";

async function shared(list: unknown[] = ["Rig", "Fuel", { content: "Sail", after: [1, 2] }]) {
  let time = Date.UTC(2026, 2, 14);
  const world = await supervised(list, "", { clock: () => new Date(++time) });
  return {
    ...world,
    one: world.agent({ session: "a" }),
    two: world.agent({ session: "b" }),
    helper: (agent: string) => world.agent({ session: "s", subagent: true, agent }),
    wait: (minutes: number) => {
      time += minutes * 60_000;
    },
  };
}

const holding = (id: number) => ({ action: "claimed", todo: { id, status: "in_progress" } });

it("gives each worker one ready step, the same one again, and the next when it is done", async () => {
  const { one, two, agent } = await shared();
  expect(await one.list("claim")).toMatchObject(holding(1));
  expect(await two.list("claim")).toMatchObject(holding(2));
  expect(await one.list("claim")).toMatchObject(holding(1));
  expect(await one.list("advance", { id: 1 })).toMatchObject({
    text: "📋 [1/3]\nNo step is ready. Waiting for: #2 (in progress: b).",
  });
  expect(await agent({ session: "c" }).list("claim")).toMatchObject({ action: "waiting" });
  expect(await two.list("advance", { id: 2 })).toMatchObject({ text: "📋 [2/3]\nCurrent step: #3 Sail" });
  await two.list("advance", { id: 3 });
  expect(await one.list("claim")).toMatchObject({
    action: "archived",
    todos: [{ worker: "a" }, { worker: "b" }, { worker: "b" }],
  });
});

it("keeps others off a claimed step, but not a person", async () => {
  const { one, two, as } = await shared();
  await one.list("claim");
  await two.list("claim");
  for (const [action, args] of [
    ["advance", { id: 1 }],
    ["edit", { todos: [{ id: 1, status: "pending" }] }],
    ["edit", { remove: [1] }],
    ["complete", {}],
    ["update", todos("[-] Fuel", "Sail")],
  ] as const)
    expect(await two.list(action, args)).toEqual(failure("claimed", "#1 is claimed by a"));
  expect(await two.list("update", todos("[-] Rig", "[-] Fuel", "Sail", "Moor"))).toMatchObject({
    in_progress: 2,
    count: 4,
  });
  expect(await as({}).list("claim")).toEqual(failure("invalid_argument", "--session"));
  expect(await as({}).list("advance", { id: 1 })).toMatchObject({ completed: 1, in_progress: 1 });
});

it("lets a silent worker's claim lapse, and keeps that of one who only reads", async () => {
  const { one, two, agent, wait } = await shared();
  await one.list("claim");
  await two.list("claim");
  for (const _ of [1, 2]) {
    wait(20);
    await one.look();
  }
  expect(await agent({ session: "c" }).list("claim")).toMatchObject(holding(2));
  expect(await two.list("advance", { id: 2 })).toEqual(failure("claimed", "by c"));
});

it("does not hand out the step that a session began without a claim", async () => {
  const { one, list } = await shared(["[-] Rig", "Fuel"]);
  expect(await one.list("claim")).toMatchObject(holding(2));
  expect(await list("claim")).toMatchObject(holding(1));
});

it("lets a subagent work on its own step and no other, and signs what it writes", async () => {
  const { helper, list, read, log, restored } = await shared([step("Rig", "make rig"), "Fuel", "Sail"]);
  const [one, two] = [helper("one"), helper("two")];
  expect([await one.list("claim"), await two.list("claim")]).toMatchObject([holding(1), holding(2)]);
  expect(await two.restored()).toContain("Current step: #2 Fuel");
  expect(await restored()).toContain("#2 Fuel (in progress: s/two)");
  for (const [action, args] of [
    ["advance", { id: 3 }],
    ["edit", todos("More")],
    ["advance", { id: 2, title: "Mine" }],
    ["complete", {}],
  ] as const)
    expect(await two.list(action, args)).toEqual(failure("subagent"));

  await one.note({ file: "note", text: "The mast is bent" });
  await one.edit();
  expect(await one.run("make rig")).toEqual({ context: "[Taskkeel] #1 is completed: its check passed." });
  expect(await two.list("edit", { todos: [{ id: 2, status: "blocked", reason: "Pump is dry" }] })).toMatchObject({
    in_progress: 0,
  });
  expect(read("current/04_note.md")).toBe("The mast is bent\n— s/one\n");
  expect(read("current/progress.log")).toContain("in_progress → blocked (Pump is dry) (by s/two)");
  expect(log("activity").at(-1)).toMatchObject({ session: "s", worker: "s/one" });

  await one.list("claim");
  expect(await list("advance", { id: 3 })).toMatchObject({ completed: 2 });
});

it("does not tell each worker of the others' progress", async () => {
  const { one, two } = await shared();
  await one.list("claim");
  await two.list("claim");
  await two.list("advance", { id: 2 });
  expect(await one.look()).toEqual({});
});

it("hands a claim on to the conversation that follows a clear", async () => {
  const { agent } = await shared();
  await agent({ session: "old", process: "p" }).list("claim");
  expect(await agent({ session: "new", process: "p" }).restored("clear")).toContain("Current step: #1 Rig");
});
