import { expect, it } from "vitest";
import { STATE, testWorkspace } from "../../test/support/workspace.js";

// A data folder in the shape that irmia_task_scaffold 0.5 writes: no format, ids, time zones or finish times.

const state = (slug: string, title: string, ...statuses: string[]) =>
  JSON.stringify({
    slug,
    updated_at: "2026-02-01T08:00:00",
    todos: statuses.map((status, n) => ({ content: `${title} 第${n + 1}步`, status, priority: "high" })),
    tags: ["港口"],
    title,
    cwd: "D:\\charts",
  });
const note = (finding: string) =>
  `# 备忘\n\n> 使用时机：想起 lighthouse 的时候。\n> 记录方式：随意。\n\n## 发现\n- ${finding}\n\n## 其他\n- \n`;

const FOLDER = {
  "config.yaml": "# 配置\nrecent_summary_count: 1\nextra_write_keywords:\n  - 清空\n",
  [STATE]: state("job", "测量水深", "completed", "in_progress", "pending"),
  "current/04_note.md": note("低潮在六点"),
  "current/03_work_order.md": "┌ out of date ┐",
  "current/checkpoints/early/00_task_state.json": state("job", "测量水深", "in_progress", "pending"),
  "current/checkpoints/early/04_note.md": note(""),
  "current/checkpoints/early/_checkpoint_meta.json":
    '{"checkpoint_name": "early", "checkpoint_at": "2026-02-01T07:00:00", "todos_count": 2}',
  "archive/job/00_task_state.json": state("job", "绘制海图", "completed", "cancelled"),
  "archive/job/04_note.md": note("墨水不防水"),
  "archive/job/progress.log": "[2026-02-01T08:00:00] began\n[2026-02-03T09:00:00] ended\n",
  "archive/job_101500/00_task_state.json": state("job", "修理码头", "in_progress"),
  "archive/job_101500/progress.log": "[2026-02-02T10:15:00] ended\n",
  "state/mode.json": '{"mode": "build"}',
  "state/summary.jsonl": '{"slug": "job_101500", "title": "修理码头"}\n{"slug": "job", "title": "绘制海图"}\n',
};

it("opens the active task, with its notes but not their boilerplate", async () => {
  const { list, read } = testWorkspace(FOLDER);
  const status = await list("status");
  expect(status).toMatchObject({
    slug: "job",
    cwd: "D:\\charts",
    todos: [{ id: 1, priority: "high" }, { id: 2 }, { id: 3 }],
  });
  expect(status.ok && status.text).toContain("Newest in the note file:\n## 发现\n- 低潮在六点\nFinished:");
  expect(read(STATE)).toBe(FOLDER[STATE]);
  expect(read("current/03_work_order.md")).toContain("#2 测量水深 第2步 (in progress, high)");
});

it("rolls back to its checkpoints", async () => {
  const { list } = testWorkspace(FOLDER);
  expect(await list("list_checkpoints")).toMatchObject({
    checkpoints: [{ name: "early", at: "2026-02-01T07:00:00", todos: 2 }],
  });
  expect(await list("rollback", { checkpoint_name: "early" })).toMatchObject({ count: 2, completed: 0 });
});

it("knows archives by folder and by the finish time in their log", async () => {
  const { archive } = testWorkspace(FOLDER);
  expect(await archive("list")).toMatchObject({
    archives: [
      { slug: "job", count: 2, completed: 2, completed_at: new Date(2026, 1, 3, 9).toISOString() },
      { slug: "job_101500", completed: 0 },
    ],
  });
  expect(await archive("search", { keyword: "防水" })).toMatchObject({
    matches: [{ slug: "job", file: "04_note.md" }],
  });
  expect(await archive("search", { keyword: "lighthouse" })).toMatchObject({ total: 0 });
});

it("keeps a session bound when the task is archived under a slug that was taken", async () => {
  const { as, list, read } = testWorkspace(FOLDER);
  const session = as({ session: "s" });
  await session.list("resume", { workspace_slug: "job" });
  expect(await list("complete")).toMatchObject({ slug: "job_2" });
  expect(await session.note({ file: "note", text: "late" })).toMatchObject({ slug: "job_2" });
  expect(read("archive/job/04_note.md")).toBe(FOLDER["archive/job/04_note.md"]);
  expect(await list("status")).toMatchObject({ recent: [{ slug: "job_2" }] });
});
