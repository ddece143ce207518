import { expect, it } from "vitest";
import { coded } from "../../test/support/coded.js";
import { step } from "../../test/support/supervised.js";
import { diffOf } from "../proof/diff.js";
import { planRewind } from "../proof/rewind.js";
import { namedTask } from "../task/binding.js";
import { applyUserEdit, USER_EDITS } from "./user-edits.js";

/** The agent has changed a file for step 1. */
async function working(status: string) {
  const world = await coded();
  await world.start(step("Survey", undefined, status), "Build", "Paint");
  world.save({ "app/a.txt": "two\n" });
  const { service } = world;
  return {
    ...world,
    set: (id: number, to: string) =>
      service.within({}, (context) =>
        applyUserEdit(context, USER_EDITS.change, {
          task: "a",
          change: { todo: { id, from: {}, to: { status: to } } },
        }),
      ),
    changed: (id: number) =>
      service.within({}, async (context) =>
        (await diffOf(context, await namedTask(context, "a"), id)).files.map(({ path }) => path),
      ),
    rewinds: (id: number) =>
      service.within(
        {},
        async (context) => (await planRewind(context, await namedTask(context, "a"), String(id))).files.changes.length,
      ),
  };
}

it.each(["in_progress", "pending"])(
  "leaves the changes with the agent's %s step when others are ticked and cancelled",
  async (status) => {
    const { set, list, changed, rewinds } = await working(status);
    await set(3, "completed");
    await set(2, "cancelled");
    await set(2, "pending");
    await list("advance", { id: 1 });
    expect([await changed(1), await changed(3)]).toEqual([["app/a.txt"], []]);
    expect([await rewinds(1), await rewinds(3)]).toEqual([1, 0]);
  },
);

it("gives the changes to the next step when a person ticks that one", async () => {
  const { set, changed } = await working("pending");
  await set(1, "completed");
  expect(await changed(1)).toEqual(["app/a.txt"]);
});

it("gives a step that was ticked and reset none of what was done before it began", async () => {
  const { set, save, list, changed } = await working("in_progress");
  await set(2, "completed");
  await set(2, "pending");
  save({ "app/a.txt": "three\n" });
  await list("advance", { id: 1 });
  save({ "app/b.txt": "" });
  expect(await changed(2)).toEqual(["app/b.txt"]);
});

it("gives a box that is ticked out of turn in the plan file none of the work on an earlier one", async () => {
  const plan = (boxes: string) => ({ "PLAN.md": [...boxes].map((box, n) => `- [${box}] Part ${n + 1}\n`).join("") });
  const { list, save, service } = await coded(plan("   "));
  await list("start", { plan_file: "PLAN.md", workspace_slug: "a" });
  save({ "one.txt": "" });
  for (const boxes of ["  x", "x x"]) {
    save(plan(boxes));
    await list("status");
  }
  const { todos } = await service.within({}, (context) => namedTask(context, "a"));
  expect(todos.map(({ files }) => files)).toEqual([["one.txt"], undefined, undefined]);
});
