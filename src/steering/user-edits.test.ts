import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { step, supervised } from "../../test/support/supervised.js";
import { failure, STATE } from "../../test/support/workspace.js";
import { LIMITS } from "../errors/limits.js";
import { namedTask } from "../task/binding.js";
import { decodeTask } from "../task/rules/state-format.js";
import { editableFields, STATUSES } from "../task/rules/todo.js";
import { markOf } from "./rules/note-mark.js";
import { WAYS } from "./rules/reorder.js";
import { listEditOf, undone } from "./rules/undo.js";
import { applyUserChange, type UserChange } from "./rules/user-change.js";
import { applyUserEdit, patchTask, USER_EDITS } from "./user-edits.js";

async function steered(todos: unknown[] = [step("Survey", undefined, "in_progress"), "Build", "Paint"]) {
  const agent = await supervised(todos);
  const send = (route: keyof typeof USER_EDITS, body: object) =>
    agent.service.within({}, (context) => applyUserEdit(context, USER_EDITS[route], { task: "a", key: "k", ...body }));
  const task = () => agent.service.within({}, (context) => namedTask(context, "a"));
  return {
    ...agent,
    task,
    send,
    change: (change: unknown, key = "k") => send("change", { change, key }),
    undo: () => send("undo", {}),
    save: (text: string, base: string) => send("note", { file: "note", text, mark: markOf(base) }),
    texts: async () => (await task()).todos.map(({ content }) => content),
  };
}

const status = (id: number, to: string) => ({ todo: { id, from: {}, to: { status: to } } });

describe("undo", () => {
  it("gives back the list after any one change", () => {
    const todos = [
      { content: "A", phase: "One", status: "in_progress" },
      { content: "B", phase: "One" },
      { content: "B", phase: "One", parent: 2, status: "blocked", reason: "Rain" },
      { content: "C", phase: "One", parent: 2, after: [1] },
      { content: "D", phase: "Two", status: "completed", priority: "low" },
      { content: "E", status: "in_progress", worker: "w" },
    ];
    const task = decodeTask(JSON.stringify({ todos }), "current");
    const id = fc.integer({ min: 1, max: todos.length });
    const values = fc.record(
      {
        status: fc.constantFrom(...STATUSES),
        content: fc.constant("X…"),
        priority: fc.constantFrom("high", null),
        after: fc.constant(null),
        parent: fc.constant(null),
      },
      { requiredKeys: [] },
    );
    const changes = fc.oneof(
      fc.record({ move: fc.record({ id, to: fc.constantFrom(...WAYS) }) }),
      fc.record({ todo: fc.record({ id, from: fc.constant({}), to: values }) }),
      fc.record({ add: fc.record({ content: fc.constant("B"), parent: fc.option(id) }) }),
    );
    const property = fc.property(changes, (change: UserChange) => {
      const after = applyUserChange(task, change, "now");
      const back = undone(after, listEditOf(task, after, change.move?.id), "now");
      expect(back.todos.map(editableFields)).toEqual(task.todos.map(editableFields));
      expect(back.todos.at(-1)?.worker).toBe("w");
    });
    fc.assert(property, { seed: 18, numRuns: 500 });
  });

  it("does not restart a step while the agent is on another", async () => {
    const { change, list, undo, statuses } = await steered();
    await change(status(1, "cancelled"));
    await list("edit", { todos: [{ id: 2, status: "in_progress" }] });
    await undo();
    await undo();
    expect(await statuses()).toBe("pending in_progress pending");
  });

  it.each([
    [{ add: { content: "Oil" } }, { todos: [{ id: 4, status: "in_progress" }] }],
    [{ title: { from: "Survey", to: "Mine" } }, { title: "Theirs" }],
    [{ move: { id: 3, to: "first" } }, { todos: [{ id: 3, before: 2 }] }],
  ])("leaves %j once the agent has built on it", async (mine, theirs) => {
    const { change, list, undo } = await steered();
    await change(mine);
    await list("edit", theirs);
    await expect(undo()).rejects.toMatchObject({ code: "stale" });
  });

  it("keeps the agent's later rules and entries", async () => {
    const { change, list, undo, task, save, note, read } = await steered();
    await change({ rules: { to: ["Mine"] } });
    await list("edit", { rules: ["Theirs"] });
    await undo();
    expect((await task()).rules).toEqual(["Theirs"]);
    await save("Mine", "");
    await note({ file: "note", text: "Theirs" });
    await undo();
    expect(read("current/04_note.md")).toBe("Theirs\n");
  });
});

it("carries out a repeated request once, and goes on if its history is damaged", async () => {
  const { change, texts, write } = await steered();
  for (const _ of [1, 2]) await change({ move: { id: 1, to: "down" } }, "move");
  write("current/undo/edits.json", "{");
  for (const _ of [1, 2]) await change({ add: { content: "Paint" } });
  expect(await texts()).toEqual(["Build", "Survey", "Paint", "Paint"]);
});

it.each([
  [{ add: { content: " " } }, "invalid_argument"],
  [{ add: {} }, "invalid_argument"],
  [{ ad: { content: "Paint" } }, "invalid_argument"],
  [{ add: { content: "x".repeat(LIMITS.todo + 1) } }, "limit_exceeded"],
  [{ rules: { to: ["x".repeat(LIMITS.rule + 1)] } }, "limit_exceeded"],
  [{ move: { id: 1, to: "sideways" } }, "invalid_argument"],
  [{ move: { id: 1, to: { side: "after", sibling: 1 } } }, "stale"],
  [status(9, "completed"), "stale"],
])("refuses bad change %#", async (bad, code) => {
  await expect((await steered()).change(bad)).rejects.toMatchObject({ code });
});

it("saves a note up to the limit, and does not take a changed last line for an appended one", async () => {
  const { save, note, read } = await steered();
  await note({ file: "note", text: "At six thirty" });
  await expect(save("At seven", "At six")).rejects.toMatchObject({ code: "stale" });
  await expect(save("x".repeat(LIMITS.noteBytes), "At six thirty")).rejects.toMatchObject({ code: "limit_exceeded" });
  await save("x".repeat(LIMITS.noteBytes - 1), "At six thirty");
  expect(read("current/04_note.md").length).toBe(LIMITS.noteBytes);
});

it("tells two todos with the same text apart in a list without ids", async () => {
  const { list, task } = await steered(["Build", step("Test", undefined, "completed"), "Paint", "Test"]);
  await list("update", { todos: ["Build", "Paint", "Test"] });
  expect((await task()).todos.at(-1)).toMatchObject({ id: 4, status: "pending" });
});

describe("a task with no step left", () => {
  it.each([
    [[{ id: 2, status: "cancelled" as const }], [], "current"],
    [[], [2], "current"],
    [[{ id: 2, status: "completed" as const }], [], "archive"],
  ])("after the todo command's %j and removal of %j is in %s", async (patches, remove, place) => {
    const { service, task, list } = await steered([step("Survey", undefined, "completed"), "Paint"]);
    await service.within({}, async (context) => patchTask(context, await namedTask(context, "a"), patches, remove));
    await list("status");
    expect((await task()).place).toBe(place);
  });

  it("stays open through edits once reopened, and is archived when another step is completed", async () => {
    const { list, change, task } = await steered(["Paint"]);
    await list("advance", { id: 1 });
    await list("resume", { workspace_slug: "a" });
    await change({ todo: { id: 1, from: {}, to: { content: "Painted" } } }, "reword");
    await change({ add: { content: "Oil" } });
    await list("advance", { id: 2 });
    expect(await task()).toMatchObject({ place: "archive", todos: [{}, { status: "completed" }] });
  });
});

describe("checkpoints", () => {
  it("take any line as a name, and a rollback to one keeps the title and is recorded", async () => {
    const names = ["v1.2: done.", "v1.2/ done.", "..", "../x", "a\\b", "NUL", ".git", "修好了？*", ":".repeat(255)];
    const { list, task, texts } = await steered();
    for (const name of names) {
      await list("edit", { todos: [{ id: 3, content: name }] });
      await list("checkpoint", { checkpoint_name: name });
    }
    const { checkpoints } = (await list("list_checkpoints")) as { checkpoints: { name: string }[] };
    expect(checkpoints.map(({ name }) => name).sort()).toEqual(names.toSorted());
    await list("edit", { title: "Renamed" });
    for (const name of names) {
      await list("rollback", { checkpoint_name: name.toLowerCase() });
      expect((await texts())[2]).toBe(name);
      expect(await task()).toMatchObject({ title: "Renamed", rolled_back: { checkpoint: name } });
    }
    expect(await list("checkpoint", { checkpoint_name: "a\nb" })).toEqual(failure("invalid_name"));
  });

  it.skipIf(process.platform === "win32")("open from a folder whose name only some systems allow", async () => {
    const { list, write, read } = await steered();
    write("current/checkpoints/12:30/00_task_state.json", read(STATE));
    expect(await list("rollback", { checkpoint_name: "12:30" })).toMatchObject({ ok: true });
  });
});

describe("a change that is corrected after its reply was lost", () => {
  it.each(["", "Old"])("takes the first one's place in the note %j, and is undone whole", async (old) => {
    const { save, note, read, undo } = await steered();
    if (old) await note({ file: "note", text: old });
    const start = old && `${old}\n\n`;
    await save(`${start}At sex`, old);
    await note({ file: "note", text: "Theirs" });
    await save(`${start}At six`, old);
    expect(read("current/04_note.md")).toBe(`${start}At six\n\nTheirs\n`);
    await undo();
    expect(read("current/04_note.md")).toBe(`${start}Theirs\n`);
  });

  it("does so for a rule, the title and a todo", async () => {
    const { change, task } = await steered();
    for (const to of ["Typo", "Right"]) {
      await change({ rules: { from: [], to: [to] } }, "rules");
      await change({ title: { from: "Survey", to } }, "title");
      await change({ todo: { id: 2, from: { content: "Build" }, to: { content: to } } }, "second");
      await change({ todo: { id: 3, from: { content: "Paint" }, to: to === "Typo" ? { content: to } : {} } }, "third");
    }
    expect(await task()).toMatchObject({
      rules: ["Right"],
      title: "Right",
      todos: [{}, { content: "Right" }, { content: "Paint" }],
    });
  });
});

it("lets an editor build on its own changes before it has seen them, but not on another's", async () => {
  const { send, statuses } = await steered();
  const set = (id: number, from: string, to: string, editor = "tab") =>
    send("change", {
      key: `${id} ${to}`,
      editor,
      change: { todo: { id, from: { status: from }, to: { status: to } } },
    });
  await set(2, "pending", "in_progress");
  await set(2, "pending", "completed");
  await set(1, "in_progress", "blocked");
  await send("undo", { key: "2 completed" });
  await set(2, "completed", "cancelled");
  expect(await statuses()).toBe("blocked cancelled pending");
  await expect(set(2, "pending", "blocked", "another tab")).rejects.toMatchObject({ code: "stale" });
});

it("undoes a rollback and then the edit before it, unless the agent has built on the rollback", async () => {
  const { send, list, change, note, read, texts, undo } = await steered();
  await list("checkpoint", { checkpoint_name: "early" });
  await change({ add: { content: "Oil" } });
  await note({ file: "note", text: "Later" });
  for (const _ of [1, 2]) await send("rollback", { checkpoint: "early", key: "back" });
  await send("undo", { key: "back" });
  expect([await texts(), read("current/04_note.md")]).toEqual([["Survey", "Build", "Paint", "Oil"], "Later\n"]);
  await undo();
  expect(await texts()).toEqual(["Survey", "Build", "Paint"]);

  await send("rollback", { checkpoint: "early", key: "again" });
  await note({ file: "note", text: "Theirs" });
  await expect(send("undo", { key: "again" })).rejects.toMatchObject({ code: "stale" });
});
