import { describe, expect, it, onTestFinished } from "vitest";
import type { Store, Transaction } from "../store.js";
import { archiveContract } from "./archive.contract.js";
import { logsContract } from "./logs.contract.js";
import { sessionsContract } from "./sessions.contract.js";
import { newTask, type Prepare, setUpStore } from "./set-up.contract.js";
import { tasksContract } from "./tasks.contract.js";

const NOW = "2026-01-01T00:00:00.000Z";

/** What every store must do. */
export function storeContract(prepare: Prepare) {
  const setUp = () => setUpStore(prepare);
  for (const contract of [tasksContract, sessionsContract, logsContract, archiveContract]) contract(setUp);

  it("finds nothing wrong with itself", async () => {
    expect(await (await setUp()).store.diagnose("")).toEqual([]);
  });

  describe("transactions", () => {
    it("see their own changes", async () => {
      const { run } = await setUp();
      const old = await run((tx) => tx.create(newTask("old")));
      const check = async (tx: Transaction) => {
        expect(await tx.openTasks()).toMatchObject([{ slug: "new", place: "current" }]);
        expect(await tx.readFile({ place: "archive", slug: "old" }, "extra.md")).toBe("text");
        expect(await tx.listFiles({ place: "current", slug: "new" })).not.toContain("extra.md");
      };
      await run(async (tx) => {
        await tx.writeFile(old, "extra.md", "text");
        await tx.archive(old);
        await tx.create(newTask("new"));
        await check(tx);
      });
      await run(check);
    });

    it("store nothing if they throw", async () => {
      const { run } = await setUp();
      const task = await run((tx) => tx.create(newTask("a")));
      const failing = run(async (tx) => {
        await tx.archive({ ...task, title: "changed" });
        await tx.writeSession("s", { id: "s", binding: { task }, memory: {} }, NOW);
        throw new Error("stop");
      });
      await expect(failing).rejects.toThrow("stop");
      expect(await run(async (tx) => [await tx.openTasks(), await tx.readSession("s")])).toEqual([[task], undefined]);
    });

    it("run as if alone, across connections", async () => {
      const { run, open } = await setUp();
      const task = await run((tx) => tx.create(newTask("a")));
      const stores = [open(), open(), open()];
      const increment = (store: Store) =>
        store.transact("", async (tx) => {
          const count = Number((await tx.readFile(task, "count.md")) ?? 0);
          await new Promise(setImmediate);
          await tx.writeFile(task, "count.md", String(count + 1));
        });
      await Promise.all(stores.flatMap((store) => Array.from({ length: 10 }, () => increment(store))));
      expect(await run((tx) => tx.readFile(task, "count.md"))).toBe("30");
    });

    it("never see half of another's change", async () => {
      const { run, open } = await setUp();
      const task = await run((tx) => tx.create(newTask("a")));
      let written: Promise<void> | undefined;
      const seen = await run(async (tx) => {
        const first = await tx.readFile(task, "a.md");
        written ??= open().transact("", async (other) => {
          for (const file of ["a.md", "b.md"]) await other.writeFile(task, file, "new");
        });
        await Promise.race([written, new Promise((resolve) => setTimeout(resolve, 200))]);
        return [first, await tx.readFile(task, "b.md")];
      });
      await written;
      expect(seen[0]).toBe(seen[1]);
    });
  });

  describe("scopes", () => {
    it("keeps apart scopes and sessions whose names are alike", async () => {
      const { run, archive, found } = await setUp();
      const names = [
        "",
        "qq:group:123",
        "qq_group_123",
        "qq%3agroup%3a123",
        "QQ:group:123",
        "..",
        "a/b",
        "con",
        "群聊",
        "é",
        "e\u0301",
      ];
      names.push(`${"长".repeat(199)}a`, `${"长".repeat(199)}b`);
      for (const [n, name] of names.entries()) {
        await archive(`done-${n}`, "shared word", {}, name);
        await run((tx) => tx.create(newTask(`open-${n}`)), name);
        await run((tx) => tx.writeSession(name, { id: name, binding: { n }, memory: {} }, NOW));
      }
      for (const [n, name] of names.entries()) {
        expect(await run((tx) => tx.openTasks(), name)).toMatchObject([{ slug: `open-${n}` }]);
        expect(await found("shared", name)).toEqual([`done-${n}`]);
        expect(await run((tx) => tx.readSession(name))).toMatchObject({ binding: { n } });
      }
    });
  });

  describe("watching", () => {
    it("lists a scope with the longest name", async () => {
      const { store } = await setUp();
      await store.transact("Q:".repeat(100), (tx) => tx.writeMode("plan"));
      expect(await store.listScopes()).toEqual(["Q:".repeat(100)]);
    });

    it("hears of another connection's change, and lists the scope", async () => {
      const { store, open } = await setUp();
      await new Promise<void>((resolve) => {
        onTestFinished(store.watch("qq:群", resolve));
        void open().transact("qq:群", (tx) => tx.create(newTask("a")));
      });
      await open().transact("qq:群", (tx) => tx.writeMode("plan"));
      expect(await store.listScopes()).toEqual(["qq:群"]);
      expect([
        await store.transact("qq:群", (tx) => tx.readMode()),
        await store.transact("", (tx) => tx.readMode()),
      ]).toEqual(["plan", "build"]);
    });
  });
}
