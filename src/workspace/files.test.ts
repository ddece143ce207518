import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { readTree, scratch } from "../../test/support/scratch.js";
import { failure, STATE, testWorkspace, todos } from "../../test/support/workspace.js";

async function started() {
  const workspace = testWorkspace();
  await workspace.as({ session: "s" }).list("start", { workspace_slug: "a", ...todos("[-] Rig", "Sail") });
  await workspace.note({ file: "note", text: "precious" });
  await workspace.list("checkpoint", { checkpoint_name: "c" });
  return workspace;
}

describe("edits from outside", () => {
  it("take effect on the next call, and renew the work order", async () => {
    const { list, editState, read } = await started();
    editState((state) => state.todos.push({ Content: "Moor", Status: "Blocked" }, { id: 1, content: "Copied" }));
    expect(await list("status")).toMatchObject({
      todos: [{ id: 1 }, { id: 2 }, { id: 3, status: "blocked" }, { id: 4 }],
    });
    expect(read("current/03_work_order.md")).toContain("#3 Moor (blocked)");
  });

  it("give a new todo an id that holds through later edits", async () => {
    const { list, editState } = await started();
    editState((state) => state.todos.push({ content: "Moor" }));
    await list("status");
    editState((state) => state.todos.unshift({ content: "Load" }));
    expect(await list("status")).toMatchObject({ todos: [{ id: 4 }, {}, {}, { id: 3, content: "Moor" }] });
  });

  it("archive a task that they finish", async () => {
    const { list, editState } = await started();
    editState((state) => state.todos.map((todo) => Object.assign(todo, { status: "done" })));
    expect(await list("status")).toMatchObject({ status: "idle", recent: [{ slug: "a" }] });
  });

  it("keep their unknown keys through a rewrite", async () => {
    const { list, editState, read } = await started();
    editState((state) => {
      state.ticket = { id: 7 };
      Object.assign(state.todos[1] ?? {}, { owner: "ops", priority: "whenever" });
    });
    await list("advance", { id: 1 });
    expect(JSON.parse(read(STATE))).toMatchObject({
      ticket: { id: 7 },
      todos: [{}, { owner: "ops", priority: "whenever" }],
    });
  });

  it("may add a BOM and CRLF", async () => {
    const { list, write, read } = await started();
    const clean = await list("status");
    write(STATE, `\ufeff\r\n${read(STATE).replaceAll("\n", "\r\n")}`);
    expect(await list("status")).toEqual(clean);
  });
});

describe("a state file that cannot be read", () => {
  it.each([
    ['{"slug": "ha', "damaged_file"],
    ["", "damaged_file"],
    ["[]", "damaged_file"],
    ["{}", "damaged_file"],
    ['{"todos": [{"content": "a", "status": "adrift"}]}', "damaged_file"],
    ['{"format": 2, "todos": {"new": "shape"}}', "newer_format"],
  ])("(%j) is named by every call, and nothing is overwritten", async (content, code) => {
    const workspace = await started();
    workspace.write(STATE, content);
    const tasks = () => readTree(workspace.root, /sweeps|^state.(indexes|journal)/);
    const before = tasks();

    for (const { list, note } of [workspace, workspace.as({ session: "s" })]) {
      for (const action of ["status", "update", "advance", "complete", "resume", "checkpoint", "rollback"]) {
        expect(
          await list(action, { id: action === "advance" ? 1 : null, checkpoint_name: "c", ...todos("New") }),
        ).toEqual(failure(code, "00_task_state.json"));
      }
      expect(await note({ file: "note", text: "x", replace: true })).toEqual(failure(code, "00_task_state.json"));
    }
    expect((await workspace.event("session_started", { source: "startup" })).context).toContain("00_task_state.json");
    expect(tasks()).toEqual(before);

    const setAside = expect.stringContaining("00_task_state.json");
    expect(await workspace.list("start", todos("New"))).toMatchObject({ ok: true, text: setAside });
    expect(workspace.read(STATE)).toBe(content);
  });

  it("in the archive stops neither the session that finished it nor a search", async () => {
    const { as, write, archive } = testWorkspace();
    const { list } = as({ session: "s" });
    for (const workspace_slug of ["other", "old"]) await list("start", { workspace_slug, ...todos("[x] Rig") });
    write("archive/old/00_task_state.json", "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> theirs\n");
    expect(await list("start", todos("New"))).toMatchObject({ text: expect.stringMatching(/old.00_task_state/) });
    expect(await list("advance", { id: 1 })).toMatchObject({ action: "archived" });
    expect(await archive("search", { keyword: "rig" })).toMatchObject({ matches: [{ slug: "other" }] });
  });

  it("stops no other session's task", async () => {
    const { as, write, read } = await started();
    write(STATE, "{");
    const other = as({ session: "other" });
    await other.list("start", todos("Paint"));
    expect(await other.list("advance", { id: 1 })).toMatchObject({ action: "archived" });
    expect(await other.note({ file: "note", text: "late" })).toMatchObject({ ok: true });
    expect(read(STATE)).toBe("{");
  });

  it("includes one that is missing beside its notes", async () => {
    expect(
      await testWorkspace({ "current/04_note.md": "precious", "current/progress.log": "" }).list("status"),
    ).toEqual(failure("damaged_file", "is missing"));
  });
});

it("starts a task beside a note that was left without one", async () => {
  const { list, read } = testWorkspace({ "current/04_note.md": "precious" });
  await list("start", todos("New"));
  expect(await list("advance", { id: 1 })).toMatchObject({ ok: true });
  expect(read("current/04_note.md")).toBe("precious");
});

it("is not stopped by damage to its own bookkeeping", async () => {
  const { list, write, root } = await started();
  const notUtf8 = Buffer.from([0xb1, 0xb8]);
  for (const file of ["current/progress.log", "current/checkpoints/c/_checkpoint_meta.json", "state/summary.jsonl"])
    write(file, notUtf8);
  write("state/journal", `${"0".repeat(16)}{}`);
  for (const action of ["checkpoint", "rollback", "complete", "status"]) {
    expect(await list(action, { checkpoint_name: "d" })).toMatchObject({ ok: true });
  }
  expect(readFileSync(join(root, "archive/a/progress.log")).subarray(0, 2)).toEqual(notUtf8);
});

describe("names", () => {
  it.each(["..", "../x", "a/b", "a\\b", "/etc", "C:", "a:b", "a*", "NUL", "com1.txt", "a.", ".git", "a\0b", "a\nb"])(
    "refuses %j wherever it would name a file",
    async (name) => {
      const { list, note, archive } = await started();
      const replies = [
        await list("start", { workspace_slug: name, parallel: true, ...todos("A") }),
        await list("load_template", { template: name }),
        await note({ file: "note", workspace_slug: name }),
        await archive("read", { slug: name }),
        await archive("read", { slug: "a", file: name }),
      ];
      expect(replies).toEqual(replies.map(() => failure("invalid_name")));
    },
  );

  it("does not archive to a slug that a state file made up", async () => {
    const { list, editState } = await started();
    editState((state) => Object.assign(state, { slug: "../../outside" }));
    expect(await list("complete")).toMatchObject({ archive_path: "archive/task_outside/" });
  });

  const SECRET = {
    "00_task_state.json": '{"todos": [{"content": "secret"}]}',
    "04_note.md": "secret",
    "t.json": '{"todos": ["secret"]}',
  };

  // Windows needs a privilege for links to files.
  it.skipIf(process.platform === "win32").each([
    ["archive", ""],
    ["archive/x", ""],
    ["open/x", ""],
    ["archive/x/04_note.md", "04_note.md"],
    ["current/checkpoints/x", ""],
    ["templates", ""],
    ["templates/t.json", "t.json"],
    ["scopes", ""],
    ["scopes/chat", ""],
    ["state/summary.jsonl", "04_note.md"],
  ])("follows no link at %s", async (link, target) => {
    const outside = scratch(SECRET);
    const { root, list, note, archive } = await started();
    mkdirSync(dirname(join(root, link)), { recursive: true });
    symlinkSync(join(outside, target), join(root, link));

    const replies = [
      await archive("read", { slug: "x", file: "note" }),
      await archive("search", { keyword: "secre" }),
      await note({ file: "note", workspace_slug: "x", text: "overwritten" }),
      await list("resume", { workspace_slug: "x" }),
      await list("rollback", { checkpoint_name: "x" }),
      await list("checkpoint", { checkpoint_name: "x" }),
      await list("load_template", { template: "t" }),
      await list("complete"),
      await testWorkspace({}, { root, scope: "chat" }).list("start", todos("A")),
    ];
    expect(JSON.stringify(replies)).not.toMatch(/secret|internal_error/);
    expect(readTree(outside)).toEqual(SECRET);
  });
});
