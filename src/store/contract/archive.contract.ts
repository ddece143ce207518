import { describe, expect, it } from "vitest";
import { searchTerms } from "../../archive/rules/search.js";

import type { SetUp } from "./set-up.contract.js";

export function archiveContract(setUp: SetUp) {
  describe("the archive", () => {
    it("lists newest first, by page and by tag", async () => {
      const { store, archive } = await setUp();
      await archive("middle", "", { finished_at: "2026-02-01T00:00:00.000Z", tags: ["API"] });
      await archive("newest", "", { finished_at: "2026-03-01T00:00:00.000Z" });
      await archive("oldest", "", { tags: ["api", "db"] });

      expect(await store.index("").tags()).toEqual([
        { tag: "api", count: 2 },
        { tag: "db", count: 1 },
      ]);
      expect(await store.index("").list({ offset: 0, limit: 0, since: "2026-02-01T00:00:00.000Z" })).toEqual({
        total: 2,
        items: [],
      });
      expect(
        await store.index("").list({ offset: 0, limit: 9, before: "2026-03-01T00:00:00.000Z", tag: "api" }),
      ).toMatchObject({
        items: [{ slug: "middle" }, { slug: "oldest" }],
      });
      expect(await store.index("").list({ offset: 0, limit: 9, before: "2026-02-01T00:00:00.000Z" })).toMatchObject({
        total: 1,
      });
      expect(await store.index("").list({ offset: 1, limit: 1 })).toMatchObject({
        total: 3,
        items: [{ slug: "middle", count: 1 }],
      });
      expect(await store.index("").list({ offset: 0, limit: 9, tag: "Api" })).toMatchObject({
        total: 2,
        items: [{ slug: "middle" }, { slug: "oldest" }],
      });
    });

    it.each<[string, string[]]>([
      ["DEDUP", ["phones"]],
      ["duplicate", []],
      ["number deduplicate", ["phones"]],
      ["phones number", ["phones"]],
      ["number 乱码", []],
      ["码", ["orders"]],
      ["乱码", ["orders"]],
      ["订单导出乱码", ["orders"]],
      ["导出，订单", ["orders"]],
      ["单乱", []],
      ["ＣＳＶ文件", ["orders"]],
      ["c++", ["native"]],
      ["C#", []],
      ["AND", ["native"]],
      ["number OR 乱码", []],
      ["NOT", []],
      ['"', ["native"]],
      ["*", ["native"]],
      ["'); DROP TABLE words; --", []],
      ["title:phones", []],
      ["safe_name()", ["native"]],
      ["🚀", ["phones"]],
      ["cafe", ["phones"]],
    ])("finds for %j", async (keyword, slugs) => {
      const { archive, found } = await setUp();
      await archive("phones", "Deduplicate contacts by phone number 🚀\n\n## Café");
      await archive("orders", "修复订单导出乱码的问题，CSV文件要加 BOM");
      await archive("native", 'Port the C++ and C parts; glob "*" in safe_name');
      expect(await found(keyword)).toEqual(slugs);
    });

    it("finds a long word, and a phrase at the end of a note with more words than an index might hold", async () => {
      const { archive, found } = await setUp();
      const words = Array.from({ length: 30_000 }, (_, n) => `w${n}`).join(" ");
      await archive("huge", `${words} 灯塔维修 ${"x".repeat(3000)}`);
      await archive("long", "internationalisation");
      const keywords = ["灯塔维修", "塔修", "w29999 xxx", "internationalisa", "internationalisat", "internationalisax"];
      expect(await Promise.all(keywords.map((keyword) => found(keyword)))).toEqual([
        ["huge"],
        [],
        ["huge"],
        ["long"],
        ["long"],
        [],
      ]);
    });

    it("finds words anywhere in notes that are too large to index, after the other matches", async () => {
      const { archive, store, search, found } = await setUp();
      const filler = (length: number) => "tide ".repeat(length / 5);
      await archive("vast", `${filler(65_530)}spring moon ${filler(400_000)}灯塔维修`, { title: "Almanac" });
      await archive("small", "spring");
      const keywords = ["spring", "spring-moon", "灯塔 almanac", "almanac", "neap", "ide"];
      expect(await Promise.all(keywords.map((keyword) => found(keyword)))).toEqual([
        ["small", "vast"],
        ["vast"],
        ["vast"],
        ["vast"],
        [],
        [],
      ]);
      expect((await search("灯塔")).items[0]?.snippet).toMatch(/^….*tide 灯塔维修$/);
      expect(await store.index("").search({ terms: searchTerms("spring"), offset: 1, limit: 1 })).toMatchObject({
        items: [{ slug: "vast" }],
        total: 2,
      });
    });

    it("searches only what was archived before a time", async () => {
      const { store, archive } = await setUp();
      const before = "2026-03-01T00:00:00.000Z";
      await archive("early", "buoy", { finished_at: "2026-02-01T00:00:00.000Z", tags: ["sea"] });
      await archive("late", "buoy", { finished_at: before, tags: ["sea"] });
      for (const tag of [undefined, "sea"]) {
        const found = await store.index("").search({ terms: searchTerms("buoy"), tag, before, offset: 0, limit: 9 });
        expect(found).toMatchObject({ total: 1, items: [{ slug: "early" }] });
      }
    });

    it("ranks a title above a note, and shows the file and the text that matched", async () => {
      const { archive, search } = await setUp();
      await archive("in-title", "nothing here", { title: "Lighthouse repairs" });
      await archive("in-note", `${"filler ".repeat(50)}The Lighthouse is dark. ${"filler ".repeat(50)}`);
      expect(await search("lighthouse")).toMatchObject({
        total: 2,
        items: [
          { slug: "in-title", title: "Lighthouse repairs", file: "00_task_state.json" },
          { slug: "in-note", file: "04_note.md", snippet: expect.stringMatching(/^….* The Lighthouse is dark\..*…$/) },
        ],
      });
    });

    it("finds the entries of sessions as they are added, replaced and deleted, whatever their time", async () => {
      const { store, run } = await setUp();
      const said = (session: string, text: string, day: number) =>
        ({ kind: "message", session, text, at: `2026-01-${day}T00:00:00.000Z` }) as const;
      const add = (entry: ReturnType<typeof said>) =>
        run((tx) => tx.appendToSessionLog(entry.session, [entry], entry.at));
      const found = async (keyword: string, scope = "") => {
        const [page] = await store.index(scope).searchSessions({ queries: [searchTerms(keyword)], limit: 2 });
        return [page?.total, ...(page?.items ?? []).map(({ text }) => text)];
      };
      await add(said("a", "red buoy", 20));
      await add(said("b", "green buoy\0 灯塔维修", 10));
      expect(await found("塔维")).toEqual([1, "green buoy\0 灯塔维修"]);
      await add(said("b", "blue buoy", 11));
      expect(await found("buoy")).toEqual([3, "red buoy", "blue buoy"]);
      expect([await found("buoy", "other"), await found("red blue")]).toEqual([[0], [0]]);

      await run((tx) => tx.replaceSessionLog("a", [said("a", "tan buoy", 20)]));
      await add(said("b", "grey buoy", 28));
      expect(await found("buoy")).toEqual([4, "grey buoy", "tan buoy"]);
      await run((tx) => tx.deleteSession("b"));
      expect(await found("buoy")).toEqual([1, "tan buoy"]);
      await store.index("").rebuild();
      expect(await found("buoy")).toEqual([1, "tan buoy"]);
    });

    it("shows at once a late note, a reopening and a second archiving", async () => {
      const { store, run, archive, found } = await setUp();
      const task = await archive("a", "early");
      expect(await found("early")).toEqual(["a"]);

      await run((tx) => tx.writeFile(task, "04_note.md", "late"));
      expect([await found("early"), await found("late")]).toEqual([[], ["a"]]);

      const reopened = await run((tx) => tx.reopen(task));
      expect(await found("late")).toEqual([]);
      await run((tx) => tx.archive({ ...reopened, title: "again" }));
      expect(await found("again late")).toEqual(["a"]);
      expect(await store.index("").rebuild()).toBe(1);
    });
  });
}
