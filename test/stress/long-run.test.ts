import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { LOG_STEP_BYTES } from "../../src/session/rules/log.js";
import { readTree } from "../support/scratch.js";
import { testWorkspace } from "../support/workspace.js";

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** Its name is long, so that every log passes its limit within the hour. */
const MODEL = "m".repeat(1100);

it("stays bounded in memory and on disk through an hour in which four agents call a tool each second between them", async () => {
  let second = 0;
  const { root, as } = testWorkspace({}, { clock: () => new Date(Date.UTC(2026, 2, 14, 12, 0, second)) });
  const agents = ["a", "b", "c", "d"].map((session) => as({ session }));
  for (const agent of agents)
    await agent.list("start", { todos: [{ content: "Go on", status: "in_progress", check: "make" }] });

  async function until(end: number) {
    for (; second < end; second++) {
      const { event } = agents[second % agents.length] ?? as({});
      const tool = { name: "Bash", kind: "shell", id: `call-${second}`, command: `grep -r word${second} src` };
      await event("usage_reported", {
        responses: [{ id: `response-${second}`, model: MODEL, input: 100, output: 10 }],
        window: 200_000,
      });
      await event("tool_requested", { tool });
      await event("tool_finished", { tool, outcome: "success" });
      await event("model_requested", { brief: true });
      if (second % 7 === 0) await event("model_replied", { text: `Reply ${second} `.repeat(100) });
      if (second % 301 === 0) await event("session_started", { source: "compact" });
    }
    collectGarbage();
    const heap = process.memoryUsage().heapUsed;
    const files = Object.entries(readTree(root));
    const sizes = (isLog: boolean) =>
      files.flatMap(([path, text]) => (path.endsWith("/log.jsonl") === isLog ? text.length : []));
    return { heap, files: files.length, logs: sizes(true), characters: sizes(false).reduce((a, b) => a + b) };
  }

  const early = await until(900);
  const late = await until(3600);
  expect(late.files).toBe(early.files);
  expect(late.characters).toBeLessThan(Math.min(1.3 * early.characters, 150_000));
  expect(Math.min(...early.logs) * 4).toBeGreaterThan(LOG_STEP_BYTES);
  expect(Math.max(...late.logs)).toBeLessThan(LOG_STEP_BYTES);
  expect(late.heap - early.heap).toBeLessThan(2_000_000);
  // Trimming the logs has cost the total nothing.
  expect(JSON.parse(readTree(root)["state/months/2026-03.json"] ?? "")).toMatchObject({ input: 360_000 });
});
