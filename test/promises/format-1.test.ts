import { cpSync } from "node:fs";
import { expect, it } from "vitest";
import { readTree, scratch } from "../support/scratch.js";
import { testWorkspace } from "../support/workspace.js";

// format-1/ was written by version 0.1.0. Every later version has to open it, whole.

function stored() {
  const root = scratch();
  cpSync("test/promises/format-1", root, { recursive: true });
  return testWorkspace({}, { root });
}

it("reads every task, note, binding, mode and total, and changes nothing in doing so", async () => {
  const { root, service, as, list, note, archive } = stored();
  expect(await list("status")).toMatchObject({
    slug: "pier",
    mode: "build",
    rules: ["Keep the ferry running"],
    todos: [
      { id: 1, content: "Survey", status: "completed", verified: true, priority: "high" },
      { id: 2, content: "Build", status: "in_progress", check: "make" },
      { id: 3, content: "Paint", status: "blocked" },
    ],
  });
  expect((await note({ file: "research" })).text).toContain("Two piles are rotten");
  expect((await archive("read", { slug: "pier", file: "02_design.replaced-1.md" })).text).toContain("Pine");
  expect(await archive("search", { keyword: "灯塔", tag: "lamps" })).toMatchObject({
    matches: [{ slug: "lighthouse" }],
  });
  expect(await as({ session: "Second:1" }).list("status")).toMatchObject({ slug: "buoys" });
  expect(await list("load_template", { template: "launch" })).toMatchObject({ source: "custom" });
  expect(await service.within({}, ({ tx }) => tx.readRecord("months", "2026-03"))).toEqual({
    input: 900,
    cached: 50,
    output: 10,
  });
  expect(await service.inScope("qq:群").call("task_list", { action: "status" })).toMatchObject({
    title: "喂海鸥",
    mode: "plan",
  });
  expect(readTree(root, /index\.sqlite/)).toEqual(readTree("test/promises/format-1"));
});

it("carries on from a recorded pass and from a checkpoint", async () => {
  const { list, event } = stored().as({ session: "first" });
  expect((await event("session_started", { source: "compact" })).context).toContain("Current step: #2 Build");
  expect(await list("advance", { id: 2 })).toMatchObject({ todos: [{}, { verified: true }, {}] });
  expect(await list("rollback", { checkpoint_name: "early" })).toMatchObject({ completed: 0 });
});
