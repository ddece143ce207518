import { describe, expect, it } from "vitest";
import { TRAIL_FILE, trailSlug } from "../../trail/rules/entry.js";
import type { Transaction } from "../store.js";

import type { SetUp } from "./set-up.contract.js";

export function trailsContract(setUp: SetUp) {
  describe("trails", () => {
    const said = (text: string, day = 1) =>
      ({ at: `2026-01-0${day}T00:00:00.123Z`, session: "s", kind: "message", text }) as const;
    const [one, two] = [trailSlug("one"), trailSlug("two")];

    it("grow, are listed by their last entry, and stay within their scope", async () => {
      const { run } = await setUp();
      await run((tx) => tx.appendToTrail(one, [said("a"), said('灯塔 "\\\n')]));
      await run((tx) => tx.appendToTrail(two, [said("b", 2)]));
      const check = async (tx: Transaction) => {
        expect(await tx.readTrail(one)).toEqual([said("a"), said('灯塔 "\\\n'), said("c", 3)]);
        expect(await tx.listTrails()).toEqual([
          { slug: one, updated_at: said("", 3).at },
          { slug: two, updated_at: said("", 2).at },
        ]);
      };
      await run(async (tx) => {
        await tx.appendToTrail(one, [said("c", 3)]);
        await check(tx);
      });
      await run(check);
      expect(await run(async (tx) => [await tx.listTrails(), await tx.readTrail(one)], "other")).toEqual([[], []]);
    });

    it("are replaced and deleted, and gain nothing from a transaction that throws", async () => {
      const { run } = await setUp();
      for (const slug of [one, two]) await run((tx) => tx.appendToTrail(slug, [said("old", 5)]));
      await run(async (tx) => {
        await tx.appendToTrail(one, [said("dropped")]);
        await tx.replaceTrail(one, [said("x"), said("y", 2)]);
        await tx.replaceTrail(two, []);
      });
      await expect(run((tx) => tx.appendToTrail(one, [said("z")]).then(() => Promise.reject("stop")))).rejects.toBe(
        "stop",
      );
      expect(await run(async (tx) => [await tx.listTrails(), await tx.readTrail(one)])).toEqual([
        [{ slug: one, updated_at: said("", 2).at }],
        [said("x"), said("y", 2)],
      ]);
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
