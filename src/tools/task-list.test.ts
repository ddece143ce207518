import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, it } from "vitest";
import { readTree } from "../../test/support/scratch.js";
import { failure, STATE, testWorkspace, todos } from "../../test/support/workspace.js";

const SLUG = "2026-03-14_survey-the-harbour";

async function started(args: object = {}) {
  const workspace = testWorkspace();
  await workspace.list("start", { title: "Survey the harbour", ...todos("[-] Rig", "Sound", "Ink"), ...args });
  return workspace;
}

describe("start", () => {
  it("stores the list as given, in the six files", async () => {
    const { list, root, read } = testWorkspace();
    const reply = await list("start", {
      title: "Survey the harbour!",
      tags: ["sea"],
      rules: ["No wake"],
      ...todos("[x] Rig", "Sound"),
    });

    expect(reply).toMatchObject({
      text: `📋 [1/2] Pending: Sound\nStarted ${SLUG}. Ids: 1-2.\nNone is in_progress yet: mark the one that you begin.`,
      action: "workspace_created",
      count: 2,
      completed: 1,
      in_progress: 0,
      workspace: "current/",
    });
    expect(Object.keys(readTree(`${root}/current`)).sort()).toEqual(reply.ok && reply.files);
    expect(JSON.parse(read(STATE))).toMatchObject({ format: 1, slug: SLUG, rules: ["No wake"] });
    expect(read("current/03_work_order.md")).toMatchInlineSnapshot(`
      "# Survey the harbour!

      <!-- Generated from 00_task_state.json. Edits here are overwritten. -->

      - Slug: 2026-03-14_survey-the-harbour
      - Progress: 1/2
      - Tags: sea

      ## Rules

      - No wake

      ## Todos

      - [x] #1 Rig (completed)
      - [ ] #2 Sound (pending)
      "
    `);
  });

  it("makes a free slug from any title, and speaks Chinese", async () => {
    const { list } = testWorkspace({ "config.yaml": "language: zh" });
    const args = { title: "../修复 订单: 导出?", ...todos("[x] 复现") };
    expect(await list("start", args)).toMatchObject({
      slug: "2026-03-14_修复-订单-导出",
      summary: "✅ [1/1] 所有任务已完成！",
    });
    expect(await list("start", args)).toMatchObject({ slug: "2026-03-14_修复-订单-导出_2", action: "archived" });
  });

  it("advises splitting a long list", async () => {
    const reply = await testWorkspace().list("start", { todos: Array.from({ length: 21 }, (_, n) => `Step ${n}`) });
    expect(reply).toMatchObject({ text: expect.stringContaining("splitting") });
  });

  it.each([
    [{}, "invalid_argument", "todos is required"],
    [{ todos: "[]" }, "invalid_argument", "todos is required"],
    [todos("[-] A", "[-] B"), "invalid_argument", "todos[0], todos[1] are. Keep one"],
    [{ ...todos("A"), title: "t".repeat(201) }, "limit_exceeded", "title"],
    [{ ...todos("A"), rules: ["r".repeat(301)] }, "limit_exceeded", "rules[0]"],
    [{ template: "nope" }, "not_found", "feature_impl, bug_fix, code_review"],
  ])("refuses %j and stores nothing", async (args, code, words) => {
    const { list, root } = testWorkspace();
    expect(await list("start", args)).toEqual(failure(code, words));
    expect(readTree(root)).toEqual({});
  });
});

describe("update", () => {
  it("matches by text, then by id, and never reuses an id", async () => {
    const { list } = await started();
    const renumbered = [
      { id: 1, content: "sound." },
      { id: 3, content: "Ink the map" },
      { id: 2, content: "Frame it" },
    ];
    expect(await list("update", { todos: renumbered })).toMatchObject({
      todos: [{ id: 2 }, { id: 3 }, { id: 4 }],
      text: expect.stringContaining(
        "Added: #4 Frame it\nDropped while unfinished: #1 Rig\nReplaced while unfinished: #3 Ink",
      ),
    });
    await list("update", todos("Sound"));
    expect(await list("update", todos("Sound", "Sound"))).toMatchObject({ todos: [{ id: 2 }, { id: 5 }] });
  });

  it("keeps what is not given", async () => {
    const { list } = await started({
      tags: ["sea"],
      todos: [{ content: "Rig", status: "in_progress", check: "make", priority: "low" }, "[x] Buy", "Ink"],
    });
    expect(await list("update", todos("Rig", "Buy", "[-] Ink"))).toMatchObject({
      title: "Survey the harbour",
      tags: ["sea"],
      todos: [
        { status: "pending", check: "make", priority: "low" },
        { status: "completed" },
        { status: "in_progress" },
      ],
    });
  });

  it("does not pass a finished status on to other work that has the same id", async () => {
    const { list } = await started(todos("[x] Rig", "Sound"));
    expect(await list("update", { todos: [{ id: 1, content: "Paint" }, "Sound"] })).toMatchObject({ completed: 0 });
  });

  it("changes no file for an identical list", async () => {
    const { list, root } = await started();
    const before = readTree(root);
    expect(await list("update", todos("[-] Rig", "[ ] Sound", "[ ] Ink"))).toMatchObject({ ok: true });
    expect(readTree(root)).toEqual(before);
  });

  it("logs dropped and reopened todos, a line each", async () => {
    const { list, read } = await started(todos("[x] Rig", "Sound\n[2030] forged", "Ink"));
    await list("update", todos("[-] Rig", "Ink"));
    expect(read("current/progress.log").replace(/^\[2026.*?\] /gm, "")).toBe(
      "task started, todos: 3\ncheckpoint saved: before-update\nreopened #1 Rig: completed → in_progress\ndropped #2 Sound [2030] forged\n",
    );
  });

  it("adds rules, and removes one only by name", async () => {
    const { list } = await started({ rules: ["No wake"] });
    expect(await list("update", { rules: ["Log depths", "no wake."] })).toMatchObject({
      rules: ["No wake", "Log depths"],
    });
    expect(await list("update", { remove_rules: ["Fly"] })).toEqual(failure("not_found", '"No wake"'));
    expect(await list("update", { remove_rules: "no wake" })).toMatchObject({
      rules: ["Log depths"],
      text: expect.stringContaining("rule removed: No wake"),
    });
    expect(await list("update", { rules: Array.from({ length: 20 }, (_, n) => `Rule ${n}`) })).toEqual(
      failure("limit_exceeded", "rules"),
    );
  });

  it("archives when all is completed or cancelled, but not while one is blocked", async () => {
    const { list, read } = await started();
    expect(await list("update", todos("[x] Rig", "[!] Sound"))).toMatchObject({ action: "state_updated" });
    expect(await list("update", { todos: ["Rig", { content: "Sound", status: "skipped" }] })).toMatchObject({
      workspace: `archive/${SLUG}/`,
    });
    expect(read(`archive/${SLUG}/03_work_order.md`)).toContain("Sound (cancelled)");
    expect(await list("status")).toMatchObject({
      status: "idle",
      recent: [{ slug: SLUG, total: 2, done: 1, cancelled: 1 }],
    });
  });
});

describe("advance", () => {
  it("starts the next todo, and skips none when repeated", async () => {
    const { list } = await started();
    expect(await list("advance", { id: 1 })).toMatchObject({
      text: "📋 [1/3] In progress: Sound. Pending: Ink\nCurrent id: 2",
    });
    expect(await list("advance", { id: 1 })).toMatchObject({
      completed: 1,
      text: expect.stringContaining("already finished"),
    });
    expect(await list("advance", { id: 3 })).toMatchObject({
      todos: [{}, { status: "in_progress" }, { status: "completed" }],
    });
    expect(await list("advance", { id: 9 })).toEqual(failure("not_found", "Open ids: 2"));
    expect(await list("advance")).toEqual(failure("invalid_argument", "id is required"));
  });

  it("answers in 60 tokens for ten todos", async () => {
    const { list } = await started({
      todos: Array.from({ length: 10 }, (_, n) => `Add validation to the endpoint ${n}`),
    });
    const reply = await list("advance", { id: 1 });
    expect(encode(reply.ok ? reply.text : "").length).toSatisfy((tokens: number) => tokens > 0 && tokens <= 60);
  });
});

describe("complete and resume", () => {
  it("reports what was unfinished or unverified, and can be taken back", async () => {
    const { list } = await started({ todos: [{ content: "Rig", status: "completed", check: "make" }, "[!] Sound"] });
    expect(await list("complete")).toMatchObject({
      report: `📋 [1/2] Blocked: Sound\nArchived as ${SLUG}.\nUnfinished: #2 Sound\nUnverified: #1 Rig`,
      archive_path: `archive/${SLUG}/`,
    });
    expect(await list("update", { workspace_slug: SLUG, ...todos("New") })).toEqual(failure("task_archived", "resume"));
    expect(await list("resume", { workspace_slug: SLUG })).toMatchObject({
      workspace: "current/",
      text: expect.stringContaining("#2 Sound"),
    });
  });

  it("never takes a call about one todo or another task for the end of this one", async () => {
    const { list } = await started();
    expect(await list("complete", { id: 1 })).toEqual(failure("invalid_argument", "advance"));
    expect(await list("complete", { slug: "another" })).toEqual(failure("not_found", "another"));
    expect(await list("complete", todos("[x] Rig", "[x] Sound", "Ink"))).toMatchObject({
      completed: 2,
      action: "completed",
    });
    expect(await list("update", { workspace_slug: SLUG, ...todos("[x] Brand new") })).toEqual(failure("task_archived"));
  });

  it("leaves a reopened task open until its new work is done", async () => {
    const { list } = await started(todos("[x] Rig"));
    await list("resume", { workspace_slug: SLUG });
    expect(await list("status")).toMatchObject({ status: "active" });
    await list("update", todos("Rig", "Paint"));
    expect(await list("advance", { id: 2 })).toMatchObject({ action: "archived", slug: SLUG });
    expect(await list("status")).toMatchObject({ recent: [{ total: 2 }] });
  });
});

describe("checkpoints", () => {
  it("roll back the list and notes but not the rules or ids, and can be undone", async () => {
    const { list, note, read } = await started();
    await note({ file: "design", text: "early" });
    expect(await list("checkpoint", { checkpoint_name: "起点" })).toMatchObject({
      checkpoint: "起点",
      todos_count: 3,
      files: 6,
    });
    await list("update", { rules: ["No wake"], ...todos("[x] Rig", "Paint") });
    await note({ file: "design", text: "late" });

    expect(await list("rollback", { checkpoint_name: "起点" })).toMatchObject({
      count: 3,
      completed: 0,
      rules: ["No wake"],
    });
    expect(read("current/02_design.md")).toBe("early\n");
    expect(await list("update", todos("Varnish"))).toMatchObject({ todos: [{ id: 5 }] });

    expect(await list("rollback", { checkpoint_name: "before-rollback" })).toMatchObject({
      count: 2,
      undo_checkpoint: "before-rollback_2",
    });
    expect(read("current/02_design.md")).toBe("early\n\nlate\n");
    expect(await list("list_checkpoints")).toMatchObject({
      checkpoints: ["起点", "before-update", "before-rollback", "before-update_2", "before-rollback_2"].map((name) => ({
        name,
      })),
    });
    expect(await list("rollback", { checkpoint_name: "nope" })).toEqual(failure("not_found", "起点"));
  });
});

describe("templates", () => {
  it("lists, shows and starts built-in and custom ones", async () => {
    const { list } = testWorkspace({
      "templates/Release.JSON": '\ufeff{"Title": "Release",\r\n"todos": ["Tag"], "rules": ["No force push"]}',
      "templates/broken.json": "{",
    });
    expect(await list("list_templates")).toMatchObject({
      templates: ["Release", "broken", "feature_impl", "bug_fix", "code_review"],
    });
    expect(await list("load_template", { template: "bug_fix" })).toMatchObject({
      source: "builtin",
      title: "Fix a bug",
    });
    expect(await list("load_template", { template: "broken" })).toEqual(failure("damaged_file", "broken.json"));
    expect(await list("start", { template: "release" })).toMatchObject({
      title: "Release",
      rules: ["No force push"],
      count: 1,
    });
  });
});
