import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { failure, testWorkspace, todos } from "../../test/support/workspace.js";

async function withTask() {
  const workspace = testWorkspace();
  const owner = workspace.as({ session: "owner", process: "host:1" });
  await owner.list("start", { workspace_slug: "first", ...todos("[-] Rig", "Sail") });
  return { ...workspace, owner, other: workspace.as({ session: "other", process: "host:2" }) };
}
const SECOND = { workspace_slug: "second", ...todos("Paint") };

describe("a caller with no session", () => {
  it("works on the current task, else the only open one, else has to name one", async () => {
    const { list, note } = await withTask();
    expect(await list("start", SECOND)).toEqual(failure("task_open", "first"));
    expect(await list("start", { ...SECOND, parallel: true })).toMatchObject({ workspace: "open/second/" });
    expect(await list("start", { ...SECOND, parallel: true })).toEqual(failure("task_open", "second"));
    await list("start", { workspace_slug: "third", parallel: true, ...todos("Moor") });
    expect(await list("complete")).toMatchObject({ slug: "first" });

    expect(await note({ file: "note", text: "x" })).toEqual(failure("ambiguous_task", "- third: Moor [0/1]\n- second"));
    expect(await list("status")).toMatchObject({ status: "idle", open: [{ slug: "third" }, { slug: "second" }] });
    await list("complete", { workspace_slug: "third" });
    expect(await list("advance", { id: 1 })).toMatchObject({ slug: "second" });
    expect(await list("advance", { id: 1 })).toEqual(failure("no_task"));
  });
});

describe("an unbound session", () => {
  it("reads the open task, and changes it only after resume", async () => {
    const { other } = await withTask();
    expect(await other.list("status")).toMatchObject({
      slug: "first",
      text: expect.stringContaining("call task_list resume"),
    });
    expect(await other.list("advance", { id: 1 })).toEqual(failure("not_bound", "resume"));
    expect(await other.note({ file: "note", text: "x" })).toEqual(failure("not_bound", "- first"));
    await other.list("resume", { workspace_slug: "first" });
    expect(await other.list("advance", { id: 1 })).toMatchObject({ completed: 1 });
  });

  it("starts a parallel task", async () => {
    const { owner, other } = await withTask();
    expect(await other.list("start", SECOND)).toMatchObject({ workspace: "open/second/" });
    expect([await owner.list("status"), await other.list("status")]).toMatchObject([
      { slug: "first" },
      { slug: "second" },
    ]);
  });
});

describe("a bound session", () => {
  it("never lands a late call on the task that took its folder", async () => {
    const { owner, other, read } = await withTask();
    expect(await owner.list("start", SECOND)).toEqual(failure("task_open"));
    await owner.list("update", todos("[x] Rig", "[x] Sail"));
    await other.list("start", SECOND);

    expect(await owner.list("advance", { id: 1 })).toMatchObject({ slug: "first" });
    expect(await owner.list("complete")).toMatchObject({ slug: "first" });
    expect(await owner.list("update", todos("[x] Rig", "[x] Sail"))).toMatchObject({ slug: "first" });
    expect(await owner.list("update", todos("More"))).toEqual(failure("task_archived"));
    await owner.note({ file: "note", text: "late" });
    expect(read("archive/first/04_note.md")).toBe("late\n");
    expect(await other.list("status")).toMatchObject({ workspace: "current/", pending: 1 });
    expect(await owner.list("status")).toMatchObject({ status: "idle" });
  });

  it("is not bound to another task that has the same slug and folder", async () => {
    const { owner, other, root } = await withTask();
    rmSync(join(root, "current"), { recursive: true });
    await other.list("start", { ...SECOND, workspace_slug: "first" });
    expect(await owner.list("advance", { id: 1 })).toEqual(failure("not_bound"));
  });

  it("lets its subagents read and add notes, and nothing else", async () => {
    const subagent = (await withTask()).as({ session: "owner", subagent: true });
    expect(await subagent.list("status")).toMatchObject({ slug: "first" });
    expect(await subagent.note({ file: "note", text: "found" })).toMatchObject({ ok: true });
    expect(await subagent.note({ file: "note", text: "gone", replace: true })).toEqual(failure("subagent"));
    for (const action of ["start", "update", "advance", "complete", "resume", "rollback"]) {
      expect(await subagent.list(action, { id: 1, checkpoint_name: "a", ...todos("New") })).toEqual(
        failure("subagent"),
      );
    }
  });
});

describe("at session start", () => {
  it("gives a bound session its brief, and says nothing once that task is archived", async () => {
    const { owner, other } = await withTask();
    await other.list("start", SECOND);
    const { context } = await owner.event("session_started", { source: "compact" });
    expect(context).toContain("Current step: #1 Rig");
    expect(context).not.toContain("resume");
    await owner.list("complete");
    expect(await owner.event("session_started", { source: "compact" })).toEqual({});
  });

  it("offers an unbound session the only task, or the newest five", async () => {
    const { other, list } = await withTask();
    expect((await other.event("session_started", { source: "startup" })).context).toMatch(
      /#1 Rig.*resume with workspace_slug "first"/s,
    );
    for (const n of [1, 2, 3, 4, 5]) await list("start", { workspace_slug: `t${n}`, parallel: true, ...todos("Step") });
    const { context } = await other.event("session_started", { source: "startup" });
    expect(context?.match(/^- \w+/gm)).toEqual(["- t5", "- t4", "- t3", "- t2", "- t1"]);
    expect(context).toContain("1 more");
  });

  it("carries the task across a clear, after which a new one may start", async () => {
    const { as, other } = await withTask();
    await other.list("start", SECOND);
    await as({ session: "cleared", process: "host:1" }).event("session_started", { source: "clear" });
    const again = as({ session: "cleared again", process: "host:1" });
    expect((await again.event("session_started", { source: "clear" })).context).toContain("#1 Rig");
    expect(await again.list("start", todos("New"))).toMatchObject({ ok: true });
    expect(await again.list("start", todos("Newer"))).toEqual(failure("task_open"));
  });

  it("does not hand the task to a later process that has the same id", async () => {
    const { as } = await withTask();
    await as({ session: "tomorrow", process: "host:1" }).event("session_started", { source: "startup" });
    const cleared = as({ session: "cleared", process: "host:1" });
    await cleared.event("session_started", { source: "clear" });
    expect(await cleared.list("advance", { id: 1 })).toEqual(failure("not_bound"));
  });
});
