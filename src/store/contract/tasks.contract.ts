import { describe, expect, it } from "vitest";

import { newTask, type SetUp } from "./set-up.contract.js";

export function tasksContract(setUp: SetUp) {
  describe("tasks", () => {
    it("makes the first open task the current one, and gives back all that was stored", async () => {
      const { run, open } = await setUp();
      const todos = [
        {
          id: 4,
          content: "码头 ⛵",
          status: "completed" as const,
          check: "make",
          verified: true,
          extra: { owner: "ops" },
        },
      ];
      const first = await run((tx) =>
        tx.create(newTask("b", { todos, next_id: 9, rules: ["r"], extra: { team: [1] } })),
      );
      const second = await run((tx) => tx.create(newTask("a")));

      expect([first.place, second.place]).toEqual(["current", "open"]);
      expect(await open().transact("", (tx) => tx.openTasks())).toEqual([first, second]);
      expect(await run((tx) => tx.findOpen("a"))).toEqual(second);
      expect(await run((tx) => tx.findArchived("a"))).toBeUndefined();
    });

    it("follows a task, its files and its checkpoints into the archive and back", async () => {
      const { run, archive } = await setUp();
      const task = await run(async (tx) => {
        const created = await tx.create(newTask("a"));
        await tx.writeFile(created, "04_note.md", "kept\n");
        await tx.saveCheckpoint(created, "检查点", "2026-01-01T00:00:00.000Z");
        return created;
      });
      await archive("a", "another task with that slug", { id: "other" });

      const archived = await run((tx) => tx.archive(task));
      expect(archived).toMatchObject({ place: "archive", slug: "a_2" });
      expect(await run((tx) => tx.findTask(task))).toEqual(archived);

      const reopened = await run((tx) => tx.reopen(archived));
      await run(async (tx) => {
        expect(await tx.findTask(archived)).toEqual({ ...archived, place: "current" });
        expect(await tx.isArchived("a_2")).toBe(false);
        expect(await tx.readFile(reopened, "04_note.md")).toBe("kept\n");
        expect(await tx.listCheckpoints(reopened)).toEqual([
          { name: "检查点", at: "2026-01-01T00:00:00.000Z", todos: 1 },
        ]);
        expect(await tx.readCheckpoint(reopened, "检查点")).toMatchObject({
          task: { id: task.id },
          notes: { note: "kept\n" },
        });
        expect(await tx.findTask({ id: "gone", slug: "a" })).toBeUndefined();
      });
    });
  });

  describe("copying", () => {
    it("gives back every byte of a task, readable or not, and every record", async () => {
      const { run } = await setUp();
      const address = { place: "archive", slug: "broken" } as const;
      const files = new Map([
        ["00_task_state.json", Buffer.from("{")],
        ["deep/er/图.png", Buffer.from([0, 255, 13, 10])],
        ["large.bin", Buffer.alloc(200_000, 7)],
      ]);
      await run(async (tx) => {
        for (const [name, content] of files) await tx.writeFile(address, name, content);
        for (const hidden of [".DS_Store", ".idea/name"]) await tx.writeFile(address, hidden, "left out");
        await tx.writeRecord("callers", "S:1", { pendingPlan: "a\0b" });
      });
      await run(async (tx) => {
        expect(await tx.listTasks()).toEqual([address]);
        expect(await tx.readFolder(address)).toEqual(files);
        expect(await tx.listRecords()).toEqual([{ kind: "callers", name: "%53%3a1", record: { pendingPlan: "a\0b" } }]);
        await expect(tx.findArchived("broken")).rejects.toMatchObject({ code: "damaged_file" });
      });
    });
  });
}
