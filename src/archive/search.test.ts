import { expect, it } from "vitest";
import { readTree } from "../../test/support/scratch.js";
import { testWorkspace } from "../../test/support/workspace.js";
import { trailSlug } from "../trail/rules/entry.js";

const FILLER = "The build is slow on this machine today. ".repeat(30);
const DECISION = "We are going with an LRU cache of 500 entries. Redis would be one more server to run.";
const CHINESE = "缓存采用 LRU，上限五百条。不用 Redis。";

async function withSessions() {
  const workspace = testWorkspace();
  const { store, scope } = await workspace.service.runtime();
  const say = (session: string, text: string, minutesAgo: number) => {
    const at = new Date(Date.UTC(2026, 2, 14) - minutesAgo * 60_000).toISOString();
    return store.transact(scope, (tx) => tx.appendToSessionLog(session, [{ kind: "message", session, text, at }], at));
  };
  const search = async (keyword: string, more = {}) => {
    const reply = await workspace.service.call(
      "task_archive",
      { action: "search", keyword, ...more },
      { session: "now" },
    );
    if (!reply.ok) throw new Error(reply.error);
    return reply;
  };
  await say("old", `${FILLER}${DECISION} ${FILLER}`, 20_000);
  await say("old", CHINESE, 19_999);
  await say("other", "What did we do last week? 我们上周做了什么？", 500);
  return { ...workspace, store, say, search };
}

it.each([
  ["cache", DECISION],
  ["cache decision", DECISION],
  ["What did we decide about the cache last week?", DECISION],
  ["cache eviction strategy", DECISION],
  ["缓存", CHINESE],
  ["缓存 决定", CHINESE],
  ["我们上周关于缓存做了什么决定？", CHINESE],
  ["上周缓存方案是怎么定的", CHINESE],
])("answers %j with the passage, and not with the question", async (keyword, answer) => {
  const { say, search } = await withSessions();
  await say("now", keyword, 0);
  const { matches } = await search(keyword);
  expect(matches).toMatchObject([
    { slug: trailSlug("old"), session: "old", speaker: "user", snippet: expect.stringContaining(answer) },
  ]);
  expect(matches[0]?.snippet).toMatch(/^(The build|缓存).{0,490}[.。]$/);
});

it("ranks a decision above newer mentions and above the same question asked before", async () => {
  const { say, search } = await withSessions();
  const question = "What did we decide about the cache last week?";
  for (let n = 0; n < 120; n++) await say(`s${n % 4}`, `Clear the cache, try ${n}.`, n);
  await say("other", question, 400);
  expect((await search(question)).matches[0]).toMatchObject({ session: "old" });

  await say("other", "缓存方案是怎么定的？", 399);
  expect((await search("缓存方案是怎么定的？")).matches[0]).toMatchObject({ snippet: CHINESE });
});

it("prefers the passages of the time that a question names, and hides no others", async () => {
  const { say, search } = await withSessions();
  const daysAgo = { "two days ago": 2, "last week": 9, "last month": 25, "long ago": 80 };
  for (const [session, days] of Object.entries(daysAgo)) await say(session, "We chose 走廊 for the pier.", days * 1440);
  const sessionsFor = async (keyword: string) =>
    (await search(keyword)).matches.map((match) => "session" in match && match.session);

  const question = "What did we decide about the pier last week?";
  expect(await sessionsFor(question)).toEqual(["last week", "two days ago", "last month", "long ago"]);
  expect((await sessionsFor("上个月走廊是怎么定的？"))[0]).toBe("last month");
  expect(await sessionsFor("pier yesterday")).toEqual(Object.keys(daysAgo));
});

it("gives tasks and passages in turns, each once, and says when they hold only some words", async () => {
  const { list, say, search } = await withSessions();
  for (const slug of "abcd") await list("start", { workspace_slug: slug, todos: ["[x] Warm the cache"] });
  await say("other", "The cache is cold.", 400);
  const pages = await Promise.all([0, 3, 6].map((offset) => search("cache", { offset, limit: 3 })));
  const slugs = pages.flatMap(({ matches }) => matches.map(({ slug }) => slug));
  expect(slugs).toEqual(["d", trailSlug("other"), "c", trailSlug("old"), "b", "a"]);
  expect(await search("warm walrus")).toMatchObject({ partial: true, total: 4 });
});

it("keeps no byte of a deleted session, nor after a reindex of a replaced log", async () => {
  const { root, store, say, search } = await withSessions();
  const stored = () => Object.values(readTree(root)).join();
  await say("rewound", "Feed the walrus", 10);
  await search("walrus");
  await say("old", "Resumed a week later", 9000);
  await store.transact("", (tx) => tx.deleteSession("old"));
  await store.close();
  expect(stored()).not.toMatch(/redis/i);

  await store.transact("", (tx) => tx.replaceSessionLog("rewound", []));
  expect((await search("walrus")).total).toBe(0);
  await store.index("").rebuild();
  await store.close();
  expect(stored()).not.toContain("walrus");
});
