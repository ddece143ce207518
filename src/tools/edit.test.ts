import { join } from "node:path";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, it } from "vitest";
import { readFile, scratch } from "../../test/support/scratch.js";
import { failure, testWorkspace, todos } from "../../test/support/workspace.js";
import { MESSAGES } from "../messages/index.js";

async function started(list: unknown[], language: "en" | "zh" = "en") {
  const world = testWorkspace({}, { language });
  const session = world.as({ session: "s" });
  const reply = await session.list("start", { workspace_slug: "a", todos: list });
  return { ...world, ...session, reply };
}

const outline = (reply: object) =>
  (reply as { todos: { id: number; content: string }[] }).todos.map(({ id, content }) => `${id} ${content}`);

describe("edit", () => {
  it("changes, appends, inserts and removes, and leaves the rest", async () => {
    const { list } = await started(["[-] Rig", "Sail", "Moor", "Scrub"]);
    const reply = await list("edit", {
      todos: [
        { id: 2, status: "blocked", reason: "No wind" },
        "Log it",
        { content: "Cast off", before: 2 },
        { content: "Mast", parent: 1 },
      ],
      remove: [4],
    });
    expect(outline(reply)).toEqual(["1 Rig", "7 Mast", "6 Cast off", "2 Sail", "3 Moor", "5 Log it"]);
    expect(await list("status")).toMatchObject({
      in_progress: 1,
      text: expect.stringContaining("#2 Sail (blocked: No wind)"),
    });
    expect(await list("edit", { id: 2, status: "in_progress" })).toMatchObject({
      todos: expect.arrayContaining([expect.objectContaining({ id: 1, status: "pending" })]),
      text: expect.not.stringContaining("No wind"),
    });
  });

  it("clears a detail only where it is the one empty value, and keeps text that came back cut", async () => {
    const { list } = await started(["Rig", { content: "Sail to the far shore", check: "make", after: [1] }]);
    const filled = { id: 2, content: "Sail to the…", check: "", phase: "", after: [], parent: 0, before: 0 };
    expect(await list("edit", { todos: [filled] })).toMatchObject({
      todos: [{}, { content: "Sail to the far shore", check: "make", after: [1] }],
    });
    expect(JSON.stringify(await list("edit", { todos: [{ id: 2, content: "", after: [] }] }))).not.toContain("after");
  });

  it("ends the open todo that a patch names by its text alone", async () => {
    const { list } = await started(["Rig", "Sail"]);
    expect(await list("edit", todos("[x] Sail"))).toMatchObject({ count: 2, completed: 1 });
  });

  it("skips subtasks with their parent, and forgets links to what is removed", async () => {
    const { list } = await started(["Rig", { content: "Mast", parent: 1 }, { content: "Sail", after: [1, 4] }, "Fuel"]);
    expect(await list("edit", { todos: [{ id: 1, status: "skipped" }], remove: 4 })).toMatchObject({
      todos: [{ status: "cancelled" }, { status: "cancelled" }, { after: [1] }],
    });
  });

  it.each([
    [
      {
        todos: [
          { id: 1, status: "done" },
          { id: 9, content: "Stray" },
        ],
      },
      "not_found",
      "Open ids: 1, 2",
    ],
    [{ todos: [{ status: "done" }] }, "invalid_argument", "todos[0].content"],
    [{ todos: [{ id: 1, after: [2] }] }, "invalid_argument", "#1 → #2 → #1"],
    [{ todos: [{ id: 2, parent: 1 }] }, "invalid_argument", "#1 → #2 → #1"],
    [{ todos: [{ id: 1, parent: 1 }] }, "invalid_argument", "#1 → #1"],
    [{ todos: [{ id: 1, after: ["T9"] }] }, "not_found", "T9"],
    [{ remove: [1, 2] }, "invalid_argument", "complete"],
    [{}, "invalid_argument", "todos"],
  ])("refuses %j and changes nothing", async (args, code, words) => {
    const { list, read } = await started(["Rig", { content: "Sail", after: [1] }]);
    const before = read("current/00_task_state.json");
    expect(await list("edit", args)).toEqual(failure(code, words));
    expect(read("current/00_task_state.json")).toBe(before);
  });
});

describe("the author's own ids", () => {
  it("are kept, and accepted wherever an id is", async () => {
    const { list, reply } = await started([
      { id: "T003", content: "Rig" },
      { id: "T007", content: "Sail", after: ["T003"] },
      { id: 12, content: "Moor" },
      { id: "2.1", content: "Fender", parent: 12 },
      { id: "2.10", content: "Line" },
    ]);
    expect(reply).toMatchObject({ text: expect.stringContaining("Ids: #3 T003, #7 T007, #12, #1 2.1, #2 2.10.") });
    expect(await list("advance", { id: "t003" })).toMatchObject({ text: expect.stringContaining("Current id: 7") });
    expect(await list("advance", { id: 7 })).toMatchObject({ completed: 2 });
    expect(await list("advance", { id: 2.1 })).toEqual(failure("invalid_argument", "in quotes"));
    expect(
      outline(await list("edit", { remove: ["2.10"], todos: [{ id: "2.1", content: "Fenders" }] })).slice(2),
    ).toEqual(["12 Moor", "1 Fenders"]);
  });

  it("mean the list that they came in, when a model renumbers", async () => {
    const { list, as } = await started(["Rig", "Sail"]);
    await as({}).list("edit", todos("Added by a person"));
    const renumbered = [
      { id: 1, content: "Fuel" },
      { id: 2, content: "Rig", after: [1] },
      { id: 3, content: "Sail", after: [2] },
    ];
    expect(await list("update", { todos: renumbered })).toMatchObject({
      todos: [{ id: 4 }, { id: 1, after: [4] }, { id: 2, after: [1] }, { id: 3 }],
    });
  });
});

describe("advance", () => {
  it("goes by dependencies, takes subtasks before their parent, and says what it waits for", async () => {
    const { list } = await started([
      "[-] Plan",
      { content: "Launch", after: [3] },
      "Hull",
      { content: "Scrape", parent: 3 },
      { content: "Permit", status: "blocked", reason: "Office shut" },
      { content: "Sail", after: [5] },
    ]);
    const lastLines = [];
    for (const id of [1, 4, 3, 2])
      lastLines.push(((await list("advance", { id })) as { text: string }).text.split("\n").at(-1));
    expect(lastLines).toEqual([
      "Current id: 4",
      "Current id: 3",
      "Current id: 2",
      "No step is ready. Waiting for: #5 (blocked: Office shut).",
    ]);
    expect(await list("advance", { id: 6 })).toMatchObject({
      text: expect.stringContaining(MESSAGES.en.doneEarly(6, ["#5"])),
    });
  });
});

describe("a list that leaves todos out", () => {
  const ten = Array.from({ length: 10 }, (_, n) => `Step ${n + 1}`);

  it("is saved first, says how to undo it, and archives nothing", async () => {
    const { list } = await started(ten);
    const partial = todos("[x] Step 3");
    expect(await list("update", partial)).toMatchObject({
      action: "state_updated",
      undo_checkpoint: "before-update",
      text: expect.stringContaining('rollback with checkpoint_name "before-update"'),
    });
    await list("update", partial);
    expect(await list("status")).toMatchObject({ status: "active", count: 1 });
    expect(await list("rollback", { checkpoint_name: "before-update" })).toMatchObject({ pending: 10 });
  });

  it("archives nothing even if it leaves out only one", async () => {
    const { list } = await started(ten);
    expect(await list("update", todos(...ten.slice(1).map((step) => `[x] ${step}`)))).toMatchObject({
      action: "state_updated",
    });
  });

  it("archives nothing when it comes with an advance", async () => {
    const { list } = await started(ten);
    expect(await list("advance", { id: 3, ...todos("[x] Step 3") })).toMatchObject({ action: "state_updated" });
  });

  it("needs no checkpoint for a few, and points a bare id to edit", async () => {
    const { list } = await started(ten);
    expect(await list("update", todos(...ten.slice(2)))).not.toHaveProperty("undo_checkpoint");
    expect(await list("update", { todos: [{ id: 3, status: "done" }] })).toEqual(failure("invalid_argument", "edit"));
  });
});

describe.each([
  ["en", "Create src/api/routers/v2_statistics.py with GET /statistics/{user_uuid} and register it in main.py. "],
  ["zh", "在 `backend/src/app/服务.py` 中记录函数调用的开始、结束和全部异常信息 ✅ "],
] as const)("a plan of 1,000 steps in %s", (language, text) => {
  it("is shown by its phase, within 60 tokens a step", async () => {
    const steps = Array.from({ length: 1000 }, (_, n) => ({
      id: `${Math.floor(n / 50) + 1}.${(n % 50) + 1}`,
      content: `${n} ${text.repeat(1 + (n % 3))}`,
      phase: `Phase ${Math.floor(n / 50) + 1}: ${text}`,
      status: n < 510 ? "completed" : "pending",
    }));
    const { list } = await started(steps, language);
    for (const id of ["11.11", "11.12", "11.13"]) {
      const { text: reply } = (await list("advance", { id })) as { text: string };
      expect(reply).toMatch(/^📋 \[51\d\/1000\] Phase 11.*\[1\d\/50\]\n.*#51\d 11\.1\d /);
      expect(encode(reply).length).toBeLessThanOrEqual(60);
    }
    const { text: brief } = (await list("status")) as { text: string };
    expect(brief).toContain(steps[513]?.content.trim());
    expect(brief).toMatch(/- Phase 12: .* \[0\/50\]/);
    expect(brief).not.toContain(" 12.1 ");
  });
});

it("ticks nothing for other work that comes with complete under a step's id", async () => {
  const plan = "- [ ] T001 Paint the hull\n";
  const cwd = scratch({ "PLAN.md": plan });
  const { list } = testWorkspace({}, { root: join(cwd, ".taskkeel"), cwd });
  await list("start", { plan_file: "PLAN.md" });
  const reply = await list("complete", { todos: [{ id: 1, content: "Mast", status: "completed" }] });
  expect(readFile(cwd, "PLAN.md")).toBe(plan);
  expect(reply).toEqual(failure("invalid_argument", "#1 T001"));
});
