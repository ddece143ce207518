import { describe, expect, it } from "vitest";
import { step, supervised } from "../../test/support/supervised.js";
import { todos } from "../../test/support/workspace.js";
import { MESSAGES } from "../messages/index.js";

const LIST = ["[-] Fix", "Lint", "Ship"];

describe("the stop reminder", () => {
  it("comes again after progress, but not without any, and not for ever on one step", async () => {
    const { edit, stop, list } = await supervised(LIST);
    const reminder = (words: string) => ({ keep_going: expect.stringContaining(words) });
    for (const _round of [1, 2, 3]) {
      await edit();
      expect([await stop(), await stop()]).toEqual([reminder("#1 Fix"), {}]);
    }
    await edit();
    expect(await stop()).toEqual({});
    await list("advance", { id: 1 });
    expect(await stop()).toEqual(reminder("#2 Lint"));
  });

  it("comes when a step was finished and the next not begun, but not after a mere list", async () => {
    const { stop, list } = await supervised(["Fix", "Lint"]);
    expect(await stop()).toEqual({});
    await list("update", todos("[x] Fix", "Lint"));
    expect(await stop()).toEqual({ keep_going: expect.stringContaining("Next: #2 Lint") });
  });

  it.each([
    ["Which store?\n\n1. Files\n2. PostgreSQL\n   (needs a server)\n\nI lean towards 2.", true],
    ["Should I drop the column? That cannot be undone.", true],
    ["Two ways:\n- A\n- B\nLet me know which you prefer.", true],
    ["用哪个方案？\n- 文件\n- 数据库", true],
    ["What was wrong?\nA typo, which is fixed.", false],
    ["I changed it to `a ? b : c`.", false],
    ["Step 1 is done. Let me know if you need anything else.", false],
  ])("takes %j for a question to the user: %s", async (reply, asks) => {
    const { stop } = await supervised(LIST);
    expect("keep_going" in (await stop({ reply }))).toBe(!asks);
  });

  it("does not come after a turn that changed nothing", async () => {
    const { prompt, look, run, note, stop } = await supervised(LIST);
    await prompt();
    await look();
    await run("git status");
    await note({ file: "note", text: "Seen" });
    expect(await stop()).toEqual({});
  });

  it("does not come when stopping is right", async () => {
    const { stop, setMode, agent } = await supervised(LIST);
    for (const details of [
      { reply: "Which one?" },
      { reply: "**要继续吗？** 🙂\n" },
      { background: true },
      { planning: true },
    ])
      expect(await stop(details)).toEqual({});
    const other = agent({ session: "other" });
    await other.edit();
    expect([await other.stop(), await agent({ session: "s", subagent: true }).stop()]).toEqual([{}, {}]);
    await setMode("plan");
    expect(await stop()).toEqual({});
    await setMode("build");
    expect(await stop({ reply: "Why? Because." })).toHaveProperty("keep_going");

    expect(await (await supervised(LIST, "stop_reminder: false")).stop()).toEqual({});
    expect(await (await supervised(["[!] Fix", "Ship"])).stop()).toEqual({});
  });
});

describe("a person's edits", () => {
  async function edited() {
    const world = await supervised(LIST);
    await world.list("update", { rules: ["Old rule"] });
    world.editState((state) => {
      const [fix, , ship] = state.todos;
      state.todos = [{ ...fix }, { content: "Review" }, { ...ship, content: "Ship on Monday", status: "blocked" }];
      state.rules = ["New rule"];
    });
    return world;
  }

  it("reach the model once, in one line", async () => {
    const { look, write, prompt } = await edited();
    write("current/04_note.md", "A hint");
    const { context } = await look();
    for (const part of [
      "added #4 Review",
      "dropped #2 Lint",
      "pending → blocked",
      "rule added: New rule",
      "the note file was edited",
    ]) {
      expect(context).toContain(part);
    }
    expect(context).not.toContain("\n");
    expect(await prompt()).toEqual({});
  });

  it("are not undone by a list that was written without knowing of them", async () => {
    const { list } = await edited();
    const stale = [{ content: "Fix", status: "completed" }, "[-] Lint", "[ ] Ship", { id: 4, content: "Celebrate" }];
    expect(await list("update", { todos: stale, rules: ["Old rule"] })).toMatchObject({
      text: expect.stringContaining(MESSAGES.en.changedMeanwhile("added #4 Review")),
      rules: ["New rule"],
      todos: [
        { id: 1, status: "completed" },
        { id: 4, content: "Review" },
        { id: 3, content: "Ship on Monday", status: "blocked" },
        { id: 5, content: "Celebrate" },
      ],
    });
  });

  it("keep their order", async () => {
    const { editState, list } = await supervised(LIST);
    editState((state) => state.todos.reverse());
    expect(await list("update", todos("[x] Fix", "[-] Lint", "Ship"))).toMatchObject({
      todos: [{ id: 3 }, { id: 2 }, { id: 1 }],
      completed: 1,
    });
  });

  it("come with the reply to any other change, and include an archiving", async () => {
    const { list, as, look } = await edited();
    expect(await list("advance", { id: 1 })).toMatchObject({ text: expect.stringContaining("added #4 Review") });
    expect(await look()).toEqual({});
    await as({}).list("complete");
    expect([await look(), await look()]).toEqual([{ context: expect.stringContaining("archived meanwhile") }, {}]);
  });

  it("are not swallowed by the agent's own edit of a note", async () => {
    const { write, edit, root } = await edited();
    write("current/04_note.md", "Mine");
    const { context } = await edit(`${root}/current/04_note.md`);
    expect([context?.includes("added #4 Review"), context?.includes("note file")]).toEqual([true, false]);
  });

  it("do not include the agent's own", async () => {
    const { write, edit, root, note, look } = await supervised(LIST);
    write("current/04_note.md", "Mine");
    expect(await edit(`${root}/current/04_note.md`)).toEqual({});
    await note({ file: "design", text: "Mine too" });
    expect(await look()).toEqual({});
  });
});

describe("an auto-advance", () => {
  async function advanced() {
    const world = await supervised([step("Fix", "make", "in_progress"), "Lint", "Ship"]);
    await world.edit();
    await world.run("make");
    return world;
  }

  it.each([
    [["[-] Fix", "[ ] Lint", "[ ] Ship"], "completed✓ in_progress pending"],
    [["[x] Fix", "[x] Lint", "[-] Ship"], "completed✓ completed in_progress"],
    [["[x] Fix", "[ ] Lint", "[-] Ship"], "completed✓ in_progress pending"],
  ])("holds against %j, sent in the same response as the check", async (sent, expected) => {
    const { list, statuses } = await advanced();
    await list("update", { todos: sent });
    expect(await statuses()).toBe(expected);
  });

  it("can be taken back once the model has read of it", async () => {
    const { event, list, statuses } = await advanced();
    await event("model_requested");
    await list("update", todos("[-] Fix", "[ ] Lint", "Ship"));
    expect(await statuses()).toBe("in_progress pending pending");
  });
});
