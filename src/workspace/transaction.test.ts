import { expect, it } from "vitest";
import { testWorkspace } from "../../test/support/workspace.js";
import { MemoryStore } from "../store/memory/memory-store.js";

it("lets other writers go on during slow work, which runs once", async () => {
  const { service, list } = testWorkspace({}, { store: new MemoryStore() });
  let runs = 0;
  const slow = () => list("start", { todos: [`Written during run ${++runs}`] });
  const titles = await service.within({}, async ({ tx, withoutLock }) => {
    await withoutLock("slow", slow).catch(() => undefined);
    return tx.openTasks();
  });
  expect([titles, runs]).toMatchObject([[{ title: "Written during run 1" }], 1]);
});
