import { describe, expect, it } from "vitest";
import { TRAIL_FILE } from "../../trail/rules/entry.js";
import type { Transaction } from "../store.js";
import type { SetUp } from "./set-up.contract.js";

export function sessionsContract(setUp: SetUp) {
  describe("sessions", () => {
    const day = (n: number) => `2026-01-0${n}T00:00:00.123Z`;
    const said = (text: string, n = 1) => ({ at: day(n), session: "s", kind: "message", text }) as const;
    const record = (id: string, memory = {}) => ({ id, binding: { task: id }, memory });

    it("grow, are listed by their last event, and stay within their scope", async () => {
      const { run } = await setUp();
      await run((tx) => tx.appendToSessionLog("one", [said("a"), said('灯塔 "\\\n')], day(1)));
      await run((tx) => tx.writeSession("two", record("two"), day(2)));
      const check = async (tx: Transaction) => {
        expect(await tx.readSessionLog("one")).toEqual([said("a"), said('灯塔 "\\\n'), said("c", 3)]);
        expect(await tx.listSessions()).toEqual([
          { id: "one", binding: {}, memory: {}, at: day(3) },
          { ...record("two"), at: day(2) },
        ]);
        for (const query of [{ limit: 1 }, { since: day(3) }])
          expect(await tx.listSessions(query)).toMatchObject([{ id: "one" }]);
        expect(await tx.listSessions({ before: day(3) })).toMatchObject([{ id: "two" }]);
      };
      await run(async (tx) => {
        await tx.appendToSessionLog("one", [said("c", 3)], day(3));
        await check(tx);
      });
      await run(check);
      expect(await run(async (tx) => [await tx.listSessions(), await tx.readSessionLog("one")], "other")).toEqual([
        [],
        [],
      ]);
    });

    it("are replaced and deleted, and gain nothing from a transaction that throws", async () => {
      const { run } = await setUp();
      for (const id of ["one", "two"]) await run((tx) => tx.appendToSessionLog(id, [said("old")], day(5)));
      await run(async (tx) => {
        await tx.appendToSessionLog("one", [said("dropped")], day(6));
        await tx.replaceSessionLog("one", [said("x"), said("y", 2)]);
        await tx.deleteSession("two");
      });
      const failing = run((tx) => tx.appendToSessionLog("one", [said("z")], day(7)).then(() => Promise.reject("stop")));
      await expect(failing).rejects.toBe("stop");
      expect(await run(async (tx) => [await tx.listSessions(), await tx.readSessionLog("one")])).toMatchObject([
        [{ id: "one", at: day(6) }],
        [said("x"), said("y", 2)],
      ]);
    });

    it("lose no change that several connections make at once, with a task's or without", async () => {
      const { run, open } = await setUp();
      const count = (n: number) => async (tx: Transaction) => {
        const calls = Number((await tx.readSession("s"))?.memory.calls ?? 0) + 1;
        await new Promise(setImmediate);
        if (n % 5 === 0) await tx.writeMode("plan");
        await tx.writeSession("s", record("s", { calls }), day(1));
      };
      await Promise.all(
        [open(), open(), open()].flatMap((store) => Array.from({ length: 10 }, (_, n) => store.transact("", count(n)))),
      );
      expect(await run((tx) => tx.readSession("s"))).toEqual(record("s", { calls: 30 }));
    });

    it("are searched in an archived task by their words, and not by their keys", async () => {
      const { run, archive, search, found } = await setUp();
      const task = await archive("a", "");
      await run((tx) => tx.writeFile(task, TRAIL_FILE, `${JSON.stringify(said("Mend the pier"))}\n`));
      expect((await search("pier")).items).toMatchObject([{ file: TRAIL_FILE, snippet: "Mend the pier" }]);
      expect(await found("session")).toEqual([]);
    });
  });
}
