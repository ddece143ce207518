import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { supervised } from "../../test/support/supervised.js";
import { todos } from "../../test/support/workspace.js";
import { namedTask } from "../task/binding.js";
import type { TodoPatch } from "../task/rules/todo.js";
import type { Caller } from "../tools/rules/api.js";
import { applyUserEdit, patchTask, USER_EDITS } from "./user-edits.js";

const OLD = ["[-] Fix", "[ ] Lint", "[ ] Test", "[ ] Ship"];
const LONG = `Ship on Monday, ${"but only once the release notes are read, ".repeat(4)}and tag it`;

async function world(caller: Caller, list: unknown[] = OLD) {
  const all = await supervised(undefined);
  const agent = all.agent(caller);
  await agent.list("start", { workspace_slug: "a", todos: list });
  const person = (patches: TodoPatch[], remove: number[] = []) =>
    all.service.within({}, async (context) => patchTask(context, await namedTask(context, "a"), patches, remove));
  const shown = () => {
    const state: { todos: { content: string; status: string }[] } = JSON.parse(all.read("current/00_task_state.json"));
    return state.todos.map(({ content, status }) => `${content}: ${status}`);
  };
  return { ...all, ...agent, agent: all.agent, person, shown };
}

const textOf = (reply: object) => ("text" in reply ? String(reply.text) : JSON.stringify(reply));

describe.each<[string, Caller]>([
  ["a session", { session: "s" }],
  ["a plain MCP client", { agent: "mcp-1" }],
  ["a script", {}],
])("a person's edits, against %s", (_name, caller) => {
  async function edited() {
    const made = await world(caller);
    await made.person([
      { id: 4, content: LONG, before: 2, priority: "high" },
      { id: 3, status: "cancelled" },
    ]);
    return made;
  }
  const EDITED = ["Fix: in_progress", `${LONG}: pending`, "Lint: pending", "Test: cancelled"];

  it("are told in full, and survive the old list however often it comes", async () => {
    const { list, shown } = await edited();
    const first = textOf(await list("update", { todos: OLD }));
    for (const part of [LONG, "priority: high", "pending → cancelled", "reordered to #1 Fix, #4 Ship on"])
      expect(first).toContain(part);
    for (const _again of [1, 2, 3]) {
      await list("status");
      expect(textOf(await list("update", { todos: OLD }))).toContain("Your list lacks changes by others");
      expect(shown()).toEqual(EDITED);
    }
  });

  it("leave the agent its own progress, but not on a cancelled todo", async () => {
    const { list, shown } = await edited();
    await list("update", todos("[x] Fix", "[-] Lint", "[ ] Test", "[ ] Ship", "Announce"));
    await list("update", todos("[x] Fix", "[x] Lint", "[-] Test", "[ ] Ship", "Announce"));
    await list("update", todos("[x] Fix", "[x] Lint", "[x] Test", "[-] Ship", "Announce"));
    expect(shown()).toEqual([
      "Fix: completed",
      `${LONG}: in_progress`,
      "Lint: completed",
      "Test: cancelled",
      "Announce: pending",
    ]);
  });

  it("are the agent's to change once it has taken them in, and then cost no words", async () => {
    const { list, shown } = await edited();
    await list("update", { todos: OLD });
    const current = ["[-] Fix", LONG, "Lint", { content: "Test", status: "cancelled" }];
    expect(textOf(await list("update", { todos: current }))).not.toContain("[Taskkeel]");
    await list("update", todos("[-] Fix", "[ ] Test", LONG));
    expect(shown()).toEqual(["Fix: in_progress", "Test: pending", `${LONG}: pending`]);
  });

  it("keep a text that the agent sends back cut short", async () => {
    const { list, shown } = await edited();
    for (const cut of [`${LONG.slice(0, 79)}…`, LONG.slice(0, 60)]) {
      await list("update", todos("[-] Fix", cut, "Lint"));
      expect(shown()).toEqual(EDITED);
    }
  });

  it("keep what was added, where it was added, and what was removed", async () => {
    const { list, person, shown } = await world(caller);
    await person([{ content: "Review", before: 2 }], [3]);
    expect(textOf(await list("update", { todos: OLD }))).toContain("added #5 Review (before #2)");
    await list("update", { todos: OLD });
    await list("update", { todos: [...OLD, "Review"] });
    expect(shown()).toEqual(["Fix: in_progress", "Review: pending", "Lint: pending", "Ship: pending"]);
  });

  it("leave a todo that the agent adds after all that it had put before it", async () => {
    const { list, person, shown } = await world(caller);
    await person([{ id: 4, before: 2 }]);
    for (const _again of [1, 2]) {
      await list("update", todos("[-] Fix", "Lint", "Mend what lint found", "Test", "Ship", "Announce"));
      const order = shown().map((line) => line.split(":")[0]);
      expect(order).toEqual(["Fix", "Ship", "Lint", "Mend what lint found", "Test", "Announce"]);
    }
  });

  it("stop complete while they hold work that the agent has not heard of", async () => {
    const { list, person } = await world(caller, ["[x] Fix", "[-] Lint"]);
    await person([{ id: 1, status: "pending" }, { content: "Review" }]);
    expect(await list("complete")).toMatchObject({
      code: "stale",
      error: expect.stringContaining("added or reopened #1 Fix; #3 Review"),
    });
    await list("edit", { todos: [{ id: 3, status: "cancelled" }] });
    expect(await list("complete")).toMatchObject({ action: "completed" });
  });

  it("include an undo of a change that the agent had been told of", async () => {
    const { list, note, person, shown } = await world(caller);
    await person([{ id: 2, content: "Format" }, { content: "Review" }]);
    await note({ file: "note", text: "Heard" });
    await person([{ id: 2, content: "Lint" }], [5]);
    await list("update", todos("[-] Fix", "Format", "Test", "Ship", "Review"));
    expect(shown()).toEqual(["Fix: in_progress", "Lint: pending", "Test: pending", "Ship: pending"]);
  });

  it("stop advance on a blocked todo, until the agent unblocks it on purpose", async () => {
    const { list, person, shown } = await world(caller);
    await person([{ id: 1, status: "blocked", reason: "Wait for the key" }]);
    await list("edit", { todos: [{ id: 1, status: "completed" }] });
    for (const _again of [1, 2])
      expect(textOf(await list("advance", { id: 1 }))).toContain("has blocked #1 Fix (Wait for the key)");
    expect(shown()[0]).toBe("Fix: blocked");
    await list("edit", { todos: [{ id: 1, status: "in_progress" }] });
    await list("edit", { todos: [{ id: 2, status: "blocked" }] });
    for (const id of [1, 2]) await list("advance", { id });
    expect(shown().slice(0, 2)).toEqual(["Fix: completed", "Lint: completed"]);
  });

  it("keep their text against a patch that only carries the old one along", async () => {
    const { list, shown } = await edited();
    for (const status of ["in_progress", "completed"])
      await list("edit", { todos: [{ id: 4, content: "Ship", status }] });
    expect(shown()[1]).toBe(`${LONG}: completed`);
    await list("edit", { todos: [{ id: 4, content: "Ship" }] });
    expect(shown()[1]).toBe("Ship: completed");
  });

  it("keep a title and a rule's removal", async () => {
    const { list, editState } = await world(caller);
    const sent = { todos: OLD, title: "Release", rules: ["No force push"] };
    await list("update", sent);
    editState((state) => Object.assign(state, { title: "Release 2", rules: [] }));
    await list("update", sent);
    expect(await list("update", sent)).toMatchObject({ title: "Release 2", rules: [] });
  });

  it("keep a note from being replaced until the agent has read it", async () => {
    const { note, write, read } = await world(caller);
    await note({ file: "design", text: "Use a queue" });
    write("current/02_design.md", "Use a queue\n\nNot Redis\n");
    const replace = () => note({ file: "design", text: "Use a stream", replace: true });
    for (const _again of [1, 2]) expect(textOf(await replace())).toContain("read it first");
    expect(read("current/02_design.md")).toBe("Use a queue\n\nNot Redis\n\nUse a stream\n");
    await note({ file: "design" });
    await replace();
    expect(read("current/02_design.md")).toBe("Use a stream\n");
  });

  it("include a rollback, which is named as one", async () => {
    const { list, service, shown } = await world(caller);
    await list("checkpoint", { checkpoint_name: "first" });
    const later = todos("[x] Fix", "[-] Lint", "Test", "Ship", "Announce");
    await list("update", later);
    await service.within({}, (context) =>
      applyUserEdit(context, USER_EDITS.rollback, { task: "a", checkpoint: "first" }),
    );
    expect(textOf(await list("update", later))).toContain("rolled back to first");
    await list("update", later);
    expect(shown()).toEqual(["Fix: in_progress", "Lint: pending", "Test: pending", "Ship: pending"]);
  });

  it("survive whatever they are, and whatever the agent hears between its lists", async () => {
    const id = fc.integer({ min: 1, max: 4 });
    const change = fc.oneof(
      fc.record({ id, content: fc.constantFrom("Paint", "Sand", "Oil") }),
      fc.record({ id, status: fc.constantFrom("pending", "in_progress", "blocked", "cancelled", "completed") }),
      fc.record({ id, before: id }),
      fc.record({ content: fc.constantFrom("Review", "Lint"), before: id }),
    );
    const round = fc.record({
      changes: fc.array(change, { maxLength: 3 }),
      hears: fc.constantFrom("prompt", "restored", ""),
    });
    const property = fc.asyncProperty(fc.array(round, { minLength: 1, maxLength: 3 }), async (rounds) => {
      const sent = [...OLD, "[ ] Rest"];
      const made = await world(caller, sent);
      for (const { changes, hears } of rounds) {
        for (const each of changes) await made.person([each as TodoPatch]);
        const wanted = made.shown();
        if (hears && caller.session) await made[hears]();
        for (const _again of [1, 2]) await made.list("update", { todos: sent });
        expect(made.shown()).toEqual(wanted);
      }
    });
    await fc.assert(property, { seed: 18, numRuns: 15 });
  });
});

it("holds a person's edit against a restarted MCP server, and against each of two workers", async () => {
  const { agent, person, shown } = await world({ agent: "mcp-1" });
  const [restarted, other] = [agent({ agent: "mcp-2" }), agent({ session: "other" })];
  await other.list("status");
  await person([{ id: 2, status: "cancelled" }]);
  await restarted.list("update", { todos: OLD });
  await restarted.list("update", { todos: OLD.with(1, { content: "Lint", status: "cancelled" } as never) });
  await other.list("update", { todos: OLD, workspace_slug: "a" });
  expect(shown()[1]).toBe("Lint: cancelled");
});

it("holds a person's edit against a script that has only read the task so far", async () => {
  const { agent, person, shown } = await world({ session: "s" });
  await agent({}).list("status");
  await person([{ id: 2, status: "cancelled" }]);
  expect(textOf(await agent({}).list("update", { todos: OLD }))).toContain("#2 Lint: pending → cancelled");
  expect(shown()[1]).toBe("Lint: cancelled");
});

it("holds a person's edits against a host's own list, which can never take a cancellation in", async () => {
  const { finished, prompt, service, list } = await supervised(undefined);
  const send = (...statuses: string[]) =>
    finished({ name: "Todo", kind: "meta" }, "success", {
      todos: ["Fix", "Lint", "Ship"].map((content, index) => ({ content, status: statuses[index] ?? "pending" })),
    });
  await send("in_progress");
  const { slug } = (await list("status")) as { slug: string };
  const patches: TodoPatch[] = [
    { id: 3, content: "Ship on Monday", before: 2 },
    { id: 2, status: "cancelled" },
  ];
  await service.within({}, async (context) => patchTask(context, await namedTask(context, slug), patches, []));
  await prompt();
  expect([await send("in_progress"), await send("in_progress")]).toEqual([{}, {}]);
  expect(await send("completed", "in_progress")).toEqual({ context: expect.stringContaining("#2 Lint") });
  expect(await send("completed", "in_progress")).toEqual({});
  expect(await list("status")).toMatchObject({
    todos: [{ status: "completed" }, { content: "Ship on Monday" }, { content: "Lint", status: "cancelled" }],
  });
});

it("gives the new order of a long list by its ids", async () => {
  const { person, look } = await world(
    { session: "s" },
    Array.from({ length: 40 }, (_, n) => `Step ${n}`),
  );
  await person([{ id: 40, before: 2 }]);
  expect((await look()).context).toMatch(/reordered to #1, #40, #2-#39$/);
});
