import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { readTree } from "../support/scratch.js";
import { testWorkspace } from "../support/workspace.js";

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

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
        responses: [{ id: `response-${second}`, input: 100, output: 10 }],
        window: 200_000,
      });
      await event("tool_requested", { tool });
      await event("tool_finished", { tool, outcome: "success" });
      await event("model_requested", { brief: true });
      if (second % 7 === 0) await event("model_replied", { text: `Reply ${second} `.repeat(100) });
      if (second % 301 === 0) await event("session_started", { source: "compact" });
    }
    collectGarbage();
    const files = Object.values(readTree(root));
    return { heap: process.memoryUsage().heapUsed, files: files.length, characters: files.join("").length };
  }

  const early = await until(900);
  const late = await until(3600);
  expect(late.files).toBe(early.files);
  expect(late.characters).toBeLessThan(Math.min(1.3 * early.characters, 150_000));
  expect(late.heap - early.heap).toBeLessThan(2_000_000);
  // Trimming the logs has cost the total nothing.
  expect(JSON.parse(readTree(root)["state/months/2026-03.json"] ?? "")).toMatchObject({ input: 360_000 });
});
