import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, it } from "vitest";
import { MESSAGES } from "../../src/messages/index.js";
import { TASK_FILES, type Task } from "../../src/task/rules/task.js";
import { workOrder } from "../../src/task/rules/work-order.js";
import { expectPlanDrained } from "../support/drain-plan.js";
import { mcpClientWith } from "../support/mcp.js";
import { readTree } from "../support/scratch.js";
import { testWorkspace } from "../support/workspace.js";

const KILLS = 200;
const PADDING = "x".repeat(5000);

/** Takes a task through its life, and so through every kind of change. */
function lifeOf(slug: string): [tool: string, args: object][] {
  return [
    ["task_list", { action: "start", parallel: true, todos: ["[-] One", "[ ] Two"] }],
    ["task_note", { file: "note", text: `kept ${PADDING}` }],
    ["task_list", { action: "checkpoint", checkpoint_name: "early" }],
    ["task_note", { file: "note", text: `undone ${PADDING}` }],
    ["task_list", { action: "rollback", checkpoint_name: "early" }],
    ["task_list", { action: "advance", id: 1 }],
    ["task_list", { action: "advance", id: 2 }],
  ].map(([tool, args]) => [tool as string, { ...(args as object), workspace_slug: slug }]);
}

/** What `lifeOf` has left after each of its calls: place, notes, checkpoints and todos done. */
const STAGES = [
  "none",
  "open  0 0",
  "open kept 0 0",
  "open kept 1 0",
  "open kept,undone 1 0",
  "open kept 2 0",
  "open kept 2 1",
  "archive kept 2 2",
];

it(`loses nothing acknowledged and tears nothing when writers are killed ${KILLS} times`, async () => {
  const { root, service, list } = testWorkspace();
  const aim = fc.record({ at: fc.nat(STAGES.length - 2), percent: fc.nat(120) });
  const kills = fc.sample(aim, { seed: 3, numRuns: KILLS, unbiased: true });
  const acknowledged = new Map<string, number>();
  const reached = new Set<string>();

  /**
   * Writes until it is killed, and returns the task that it was at. The kill falls in call `at` of its second task,
   * after a share of the time that this call took for its first, so that slow and fast machines see the same spread.
   */
  async function writeUntilKilled({ at, percent }: (typeof kills)[number]) {
    const { call, pid } = await mcpClientWith({}, root);
    await call("task_list", { action: "status", workspace_slug: "none" }); // Warm, so that the time goes on writes.
    let took = 0;
    for (let round = 0; ; round++) {
      const slug = `t${acknowledged.size}`;
      acknowledged.set(slug, 0);
      for (const [index, [tool, args]] of lifeOf(slug).entries()) {
        if (round === 1 && index === at) void sleep((took * percent) / 100).then(() => process.kill(pid, "SIGKILL"));
        const began = performance.now();
        const reply = await call(tool, { ...args }).catch(() => undefined);
        if (!reply) return slug;
        if (index === at) took = performance.now() - began;
        expect(reply).toMatchObject({ ok: true });
        acknowledged.set(slug, index + 1);
      }
    }
  }

  async function killWriters() {
    for (let kill = kills.pop(); kill; kill = kills.pop()) {
      const slug = await writeUntilKilled(kill);
      const done = acknowledged.get(slug) ?? 0;
      const stage = await stageOf(slug);
      expect(STAGES.slice(done, done + 2), slug).toContain(stage);
      reached.add(stage);
      if (stage.startsWith("open"))
        expect(await list("complete", { workspace_slug: slug })).toMatchObject({ ok: true });
    }
  }

  const stageOf = async (slug: string) => {
    await list("status", { workspace_slug: slug }); // A work order may lag behind its task until the next call.
    return service.within({}, async ({ tx }) => {
      const task: Task | undefined = (await tx.findOpen(slug)) ?? (await tx.findArchived(slug));
      if (!task) return "none";
      expect(await tx.readFile(task, TASK_FILES.work_order)).toBe(workOrder(task, MESSAGES.en));
      const notes = (await tx.readFile(task, TASK_FILES.note))?.split("\n").filter(Boolean) ?? [];
      const completed = task.todos.filter(({ status }) => status === "completed").length;
      const words = notes.map((note) => note.replace(` ${PADDING}`, ""));
      return `${task.place === "archive" ? "archive" : "open"} ${words} ${(await tx.listCheckpoints(task)).length} ${completed}`;
    });
  };

  await Promise.all([killWriters(), killWriters()]);
  expect(reached.size, "the kills fall all through a task's life").toBeGreaterThanOrEqual(6);
  for (const [slug, done] of acknowledged)
    if (done === STAGES.length - 1) expect(await stageOf(slug)).toBe(STAGES.at(-1));

  // The next change clears away whatever the dead have left.
  await list("start", { todos: ["Last"], workspace_slug: "last" });
  await list("complete", { workspace_slug: "last" });
  await service.close();
  expect(readdirSync(join(root, "state/staged"))).toEqual([]);
  expect(Object.keys(readTree(root, /^(archive|state\/(session|callers))\//)).sort()).toEqual([
    ".gitignore",
    "state/.gitignore",
    "state/indexes/open.json",
    "state/journal",
    "state/summary.jsonl",
  ]);
});

it("has eight workers drain a plan of 200 steps, none twice and none early", () => expectPlanDrained());
