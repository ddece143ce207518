import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { step, supervised } from "../../test/support/supervised.js";
import { failure, STATE } from "../../test/support/workspace.js";

const CHECKED = [step("Fix", "npm test", "in_progress"), step("Lint", "npm run lint"), step("Ship")];
const SHARED = [step("Fix", "npm test", "in_progress"), step("Extend", "npm  'test'"), step("Ship")];
const PLAIN = ["[-] Fix", "Lint", "Ship"];
const UNMOVED = "in_progress pending pending";
const VERIFIED = "completed✓ in_progress pending";

describe("auto_advance: check", () => {
  it("advances when the check passes after failing, and says so in one line", async () => {
    const { run, statuses, read, log } = await supervised(CHECKED);
    expect(await run("npm test", "failure")).toEqual({});
    expect(await statuses()).toBe(UNMOVED);
    expect(await run("cd app && npm test 2>&1")).toEqual({
      context: "[Taskkeel] #1 is completed: its check passed. Current step: #2 Lint (check: npm run lint)",
    });
    expect(await statuses()).toBe(VERIFIED);
    expect(read("current/progress.log")).toContain("auto-advanced past #1");
    expect(log("activity").map((entry) => entry.action)).toEqual(["tool", "tool", "advance"]);
  });

  it("advances after an edit only if the check is this step's alone", async () => {
    for (const [todos, expected] of [
      [CHECKED, VERIFIED],
      [SHARED, UNMOVED],
    ] as const) {
      const { edit, run, statuses } = await supervised(todos);
      await edit();
      await run("npm test");
      expect(await statuses()).toBe(expected);
    }
  });

  it("only records a baseline run, and what is no edit leaves it fresh", async () => {
    const { run, edit, list, statuses, root } = await supervised(CHECKED);
    await run("npm test");
    await run("git add -A && git commit -m wip");
    await edit(join(root, "current/04_note.md"));
    await edit(join(tmpdir(), "scratch.txt"));
    await edit("src/a.ts", "failure");
    await run("npm test > test.log");
    expect(await statuses()).toBe(UNMOVED);
    await list("advance", { id: 1 });
    expect(await statuses()).toBe(VERIFIED);
  });

  it.each([
    ["npm test | tail", "success", true],
    ["npm test || true", "success", true],
    ["echo npm test", "success", false],
    ["npm test", "unknown", false],
    ["npm run lint", "success", false],
    ["npm test && sed -i s/a/b/ src/a.ts", "success", false],
  ])("takes %j with outcome %s for no pass", async (command, outcome, hinted) => {
    const { run, statuses } = await supervised(CHECKED);
    await run("npm test", "failure");
    expect(await run(command, outcome)).toEqual(
      hinted ? { context: expect.stringContaining("run just: npm test") } : {},
    );
    expect(await statuses()).toBe(UNMOVED);
  });

  it.each([
    ["npm test && npm run lint", "failure"],
    ["npm test 2>&1 | tee test.log", "success"],
    ["npm ci", "success"],
  ])("takes a pass after %j (%s) for a baseline", async (command, outcome) => {
    const { run, statuses } = await supervised(CHECKED);
    await run(command, outcome);
    await run("npm test");
    expect(await statuses()).toBe(UNMOVED);
  });

  it("hints once a step", async () => {
    const { run } = await supervised(CHECKED);
    expect([await run("npm test | tail"), await run("npm test | tail")]).toEqual([{ context: expect.any(String) }, {}]);
  });

  it("never finishes a task on three reads", async () => {
    const { look, statuses } = await supervised(PLAIN);
    expect([await look(), await look(), await look()]).toEqual([{}, {}, {}]);
    expect(await statuses()).toBe(UNMOVED);
  });

  it("archives after the last step, and a late advance changes nothing", async () => {
    const { run, list } = await supervised(CHECKED.slice(0, 1));
    expect(await run("sed -i s/a/b/ src/a.ts && npm test")).toEqual({
      context: expect.stringContaining("Archived as a."),
    });
    expect(await list("advance", { id: 1 })).toMatchObject({ todos: [{ verified: true }] });
  });

  it("is moved by no subagent and no other session", async () => {
    const { agent, run, statuses } = await supervised(CHECKED);
    await run("npm test", "failure");
    await agent({ session: "s", subagent: true }).run("npm test");
    await agent({ session: "other" }).run("npm test");
    await agent({}).run("npm test");
    expect(await statuses()).toBe(UNMOVED);
  });
});

describe("in PowerShell", () => {
  const powershell = (command: string) => ({ name: "PowerShell", kind: "shell", dialect: "powershell", command });

  it("advances on a plain run after an edit, and not on one that only bash would trust", async () => {
    const { finished, statuses } = await supervised(CHECKED);
    await finished(powershell("Set-Content src\\a.ts b"));
    expect(await finished(powershell("npm test; exit $?"))).toEqual({
      context: expect.stringContaining("run just: npm test"),
    });
    expect(await statuses()).toBe(UNMOVED);
    await finished(powershell("npm test"));
    expect(await statuses()).toBe(VERIFIED);
  });

  it("never counts a cmdlet, whose exit code says nothing", async () => {
    const { finished, edit, statuses } = await supervised([step("Fix", "Test-Path done", "in_progress"), "Ship"]);
    await edit();
    expect(await finished(powershell("Test-Path done"))).toEqual({
      context: expect.stringContaining("hides its own exit code"),
    });
    expect(await statuses()).toBe("in_progress pending");
  });
});

describe("a pass goes stale", () => {
  type World = Awaited<ReturnType<typeof supervised>>;
  it.each<[string, (world: World) => Promise<unknown>]>([
    ["after an edit", ({ edit }) => edit()],
    ["after a command that edits, even if it failed", ({ run }) => run("rm src/a.ts && false", "failure")],
    ["after a subagent's edit", ({ agent }) => agent({ session: "s", subagent: true }).edit()],
    ["after another session's edit", ({ agent }) => agent({ session: "other" }).edit()],
    [
      "after an edit by a tool that is known only by name",
      ({ finished }) => finished({ name: "mcp__fs__edit_file", path: "a.ts" }),
    ],
    [
      "after an edit of a relative path, though this process runs in the temporary folder",
      ({ finished }) => {
        const cwd = vi.spyOn(process, "cwd").mockReturnValue(tmpdir());
        return finished({ name: "Edit", kind: "edit", path: "a.ts", cwd: undefined }).finally(() => cwd.mockRestore());
      },
    ],
    ["after a failure", ({ run }) => run("npm test", "failure")],
    [
      "when the check changes",
      ({ list }) => list("update", { todos: [step("Fix", "true", "in_progress"), "Lint", "Ship"] }),
    ],
    [
      "when a person changes the check",
      async ({ editState }) => editState((state) => Object.assign(state.todos[0] ?? {}, { check: "npm run e2e" })),
    ],
    [
      "after a rollback",
      async ({ list }) => [
        await list("checkpoint", { checkpoint_name: "c" }),
        await list("rollback", { checkpoint_name: "c" }),
      ],
    ],
  ])("%s", async (_when, spoil) => {
    const world = await supervised(CHECKED);
    await world.run("npm test");
    await spoil(world);
    expect(await world.list("advance", { id: 1 })).toMatchObject({
      text: expect.stringContaining("Unverified: #1 Fix"),
    });
    expect(await world.statuses()).toBe("completed? in_progress pending");
  });
});

describe("auto_advance: any_tool", () => {
  it("advances on a successful ordinary call, and on nothing else", async () => {
    const { finished, look, run, statuses } = await supervised(PLAIN, "auto_advance: any_tool");
    await run("make", "failure");
    await run("make", "unknown");
    await finished({ name: "task_note" });
    await finished({ name: "TodoWrite", kind: "meta" });
    expect(await statuses()).toBe(UNMOVED);
    await look();
    expect(await statuses()).toBe("completed in_progress pending");
  });

  it("leaves a todo with a check to its check, and rests in Plan mode", async () => {
    const checked = await supervised(CHECKED, "auto_advance: any_tool");
    const planning = await supervised(PLAIN, "auto_advance: any_tool");
    await planning.setMode("plan");
    for (const { look, statuses } of [checked, planning]) {
      await look();
      expect(await statuses()).toBe(UNMOVED);
    }
  });

  it("advances once for a call that is delivered many times", async () => {
    const { finished, statuses } = await supervised(PLAIN, "auto_advance: any_tool");
    const writeCopies = () => finished({ id: "same", name: "Read", kind: "read" });
    const decisions = [...(await Promise.all([writeCopies(), writeCopies(), writeCopies()])), await writeCopies()];
    expect(decisions.filter((decision) => decision.context)).toHaveLength(1);
    expect(await statuses()).toBe("completed in_progress pending");
  });
});

it("with auto_advance off, still verifies", async () => {
  const { run, list, statuses } = await supervised(CHECKED, "auto_advance: off");
  await run("npm test", "failure");
  await run("npm test");
  expect(await statuses()).toBe(UNMOVED);
  await list("update", { todos: ["[x] Fix", "[-] Lint", "Ship"] });
  expect(await statuses()).toBe(VERIFIED);
});

it("with require_checks, refuses an unproven todo only where results are reported", async () => {
  const { look, run, list, as } = await supervised(CHECKED, "require_checks: true");
  await look();
  expect(await list("advance", { id: 1 })).toEqual(failure("check_required", "Run: npm test"));
  expect(await list("update", { todos: [{ content: "Fix", status: "done", verified: true }] })).toEqual(
    failure("check_required"),
  );
  await run("npm test");
  expect(await list("advance", { id: 1 })).toMatchObject({ completed: 1 });
  expect(await as({}).list("advance", { id: 2 })).toMatchObject({ completed: 2 });
});

it.each([
  [0, "in_progress"],
  [1, "completed✓"],
])("takes a check that began %i ms after an edit to leave its step %s", async (later, status) => {
  const { edit, finished, read, statuses } = await supervised(CHECKED);
  await edit();
  const started_at = new Date(
    Date.parse(JSON.parse(read("state/session/s/state.json")).memory.editedAt) + later,
  ).toISOString();
  await finished({ name: "Bash", kind: "shell", command: "npm test" }, "success", { started_at });
  expect((await statuses()).split(" ")[0]).toBe(status);
});

describe("a pass that the task could not follow past an edit", () => {
  async function passed() {
    const world = await supervised(CHECKED);
    await world.run("npm test");
    return world;
  }
  const CLAIMED = "completed? in_progress pending";

  it.each(["this release", "the first release"])("is gone once a task that %s archived is resumed", async (release) => {
    const { list, edit, statuses, read, write } = await passed();
    const state = read(STATE);
    await list("complete");
    if (release === "the first release") write("archive/a/00_task_state.json", state);
    await edit();
    await list("resume");
    await list("advance", { id: 1 });
    expect(await statuses()).toBe(CLAIMED);
  });

  it.each(["archive/a", "archive/a/checkpoints/saved"])("is gone from a state copied back from %s", async (folder) => {
    const { list, edit, statuses, read, write } = await passed();
    await list("checkpoint", { checkpoint_name: "saved" });
    await list("complete");
    await edit();
    const state = read(`${folder}/00_task_state.json`);
    await list("resume");
    write(STATE, state);
    await list("advance", { id: 1 });
    expect(await statuses()).toBe(CLAIMED);
  });
});
