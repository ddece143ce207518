import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { randomWalk } from "../../../test/support/random-walk.js";
import { scratch } from "../../../test/support/scratch.js";
import { testWorkspace } from "../../../test/support/workspace.js";
import { switchMode } from "../../plan-mode/mode.js";
import { WorkspaceService } from "../../workspace/service.js";
import { memoryStore, openWorkspace } from "../../workspace/workspace.js";
import { storeContract } from "../contract/store.contract.js";
import { MemoryStore } from "./memory-store.js";

storeContract(async () => {
  const store = new MemoryStore();
  return () => store;
});

it("keeps its invariants, whatever happens in whatever order", () =>
  randomWalk(async () => {
    const [root, store] = [scratch(), new MemoryStore()];
    return {
      open: () => new WorkspaceService({ cwd: root, env: {}, root, store }),
      editFile: (task, file, change) =>
        store.transact("", async (tx) => tx.writeFile(task, file, change((await tx.readFile(task, file)) ?? ""))),
    };
  }, 5));

it("is shared by the workspaces that are given it, and by no other", async () => {
  const [root, store] = [scratch(), memoryStore()];
  const first = openWorkspace({ root, store });
  await first.call("task_list", { action: "start", title: "Sail", todos: ["Rig"] });
  await first.close();
  const others = [{ store }, { store, scope: "other" }, { store: memoryStore() }];
  const replies = others.map((each) => openWorkspace({ root, ...each }).call("task_list", { action: "status" }));
  expect((await Promise.all(replies)).map((reply) => reply.ok && reply.text.includes("Sail"))).toEqual([
    true,
    false,
    false,
  ]);
});

it("leaves nothing on disk, not even in Plan mode or in a repository that has tasks of its own", async () => {
  const project = scratch({ ".git/HEAD": "ref: refs/heads/main\n", ".git/taskkeel/state/lock": "" });
  const files = () => readdirSync(project, { recursive: true }).sort();
  const before = files();
  const { service, list, event } = testWorkspace({}, { root: join(project, ".taskkeel"), store: new MemoryStore() });
  await list("start", { todos: ["Rig"] });
  await service.within({}, (context) => switchMode(context, "plan"));
  expect(await event("tool_requested", { tool: { name: "write_file" } })).toHaveProperty("deny");
  expect([files(), existsSync(join(project, ".taskkeel"))]).toEqual([before, false]);
});
