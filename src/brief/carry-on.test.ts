import { expect, it } from "vitest";
import { scratch } from "../../test/support/scratch.js";
import { supervised } from "../../test/support/supervised.js";
import { trailSlug } from "../trail/rules/entry.js";

async function afterFirstSession(todos?: unknown[], home?: string) {
  let ticks = 0;
  const first = await supervised(todos, "trail: true", { home, clock: () => new Date(2026, 2, 14, 12, 0, ticks++) });
  await first.prompt("Mend the CSV importer. Never touch billing.");
  await first.event("model_replied", { text: "Rows are lost because the reader splits quoted commas." });
  await first.edit("src/rows.ts");
  await first.event("turn_aborted", { error: "Rate limit reached" });
  return { first, next: (session: string) => first.agent({ session }) };
}

it("opens a new session with a few lines, and gives the rest with a message that continues the work", async () => {
  const second = (await afterFirstSession(["Parse ".repeat(80)])).next("second");
  const opening = await second.restored("startup");
  expect(opening).toMatch(/2026-03-14 12:00.*Rate limit reached.*Mend the CSV.*Rows are lost.*Open task/s);
  expect(opening.length).toBeLessThanOrEqual(600);
  expect((await second.prompt("carry on")).context).toMatch(
    /Task: Parse.*User: Mend the CSV importer. Never touch billing.*Agent: Rows are lost.*Rate limit.*src\/rows.ts/s,
  );
  expect(await second.prompt("carry on")).toEqual({});
  expect(await second.list("start", { todos: ["Again"] })).toMatchObject({ code: "task_open" });
});

it.each(["Fix the typo in the footer", "carry on"])(
  "tells of the earlier work once, if the host announces the session only after %j",
  async (message) => {
    const second = (await afterFirstSession(undefined, scratch())).next("second");
    expect((await second.prompt(message)).context).toContain("Mend the CSV importer");
    expect(await second.restored("startup")).toBe("");
  },
);

it("gives an unrelated request nothing more, then or after a compaction", async () => {
  const second = (await afterFirstSession()).next("second");
  await second.restored("startup");
  expect([await second.prompt("Fix the typo in the footer"), await second.prompt("go on")]).toEqual([{}, {}]);
  expect(await second.restored()).not.toContain("importer");
});

it("hands the first request down a chain, and names other candidates", async () => {
  const { next } = await afterFirstSession();
  await next("aside").prompt("Paint the hut");
  await next("second").prompt("rows.ts still throws");
  await next("second").event("model_replied", { text: "The delimiter is now configurable." });
  const { context } = await next("third").prompt("继续");
  expect(context).toMatch(new RegExp(`Never touch billing.*delimiter.*${trailSlug("aside")}.*Paint the hut`, "s"));
  expect(context).not.toContain(trailSlug("s"));
  expect(await next("third").restored()).toContain("Never touch billing");
});

it("passes over greetings and a quick job, for the work that was left unfinished", async () => {
  const { next } = await afterFirstSession(["Parse"]);
  await next("quick").prompt("Fix the typo in the footer");
  await next("idle").prompt("thanks");
  await next("second").prompt("hi");
  expect((await next("second").prompt("carry on")).context).toMatch(/Task: Parse.*User: Mend the CSV/s);
});

it("keeps one task when the host's list is made again", async () => {
  const { first, next } = await afterFirstSession();
  const list = (agent: Pick<typeof first, "finished">, todos: object) =>
    agent.finished({ name: "Todo", kind: "meta" }, "success", { todos });
  await list(first, [
    { content: "Survey", status: "completed" },
    { content: "Parse", status: "in_progress" },
  ]);
  await next("second").prompt("carry on");
  await list(next("second"), { id: "1", content: "Parse quotes", description: "RFC 4180", created: true });
  await list(next("second"), { id: "2", content: "Ship", created: true });
  expect(await next("second").list("status")).toMatchObject({
    title: "Survey",
    open_count: 1,
    todos: [
      { content: "Survey", status: "completed" },
      { content: "Parse quotes", detail: "RFC 4180" },
      { content: "Ship" },
    ],
  });
});

it("says an approved plan once", async () => {
  const { first } = await afterFirstSession(["Parse"]);
  await first.finished({ name: "Plan", kind: "meta" }, "success", {
    plan: "# Plan\n\nReplace the reader with a state machine.",
  });
  expect((await first.restored()).match(/state machine/g)).toHaveLength(1);
});

it("reminds only in a turn in which the agent worked on its list, and was not told how far to go", async () => {
  const agent = await supervised(["[-] One", "Two", "Three", "Four"]);
  const turn = async (text: string, work: () => Promise<unknown>) => {
    await agent.prompt(text);
    await work();
    return Boolean((await agent.stop()).keep_going);
  };
  let id = 0;
  const advance = () => agent.list("advance", { id: ++id });
  expect([
    await turn("Fix a typo", agent.edit),
    await turn("Do one step, then stop", advance),
    await turn("Go", advance),
  ]).toEqual([false, false, true]);
});

it("opens a cleared conversation with its own work, and does not call that the last", async () => {
  const { next } = await afterFirstSession();
  await next("cleared").event("prompt_submitted", { text: "Paint the hut", process: "7" });
  await next("aside").prompt("Move the buoy");
  const { context } = await next("new").event("session_started", { source: "clear", process: "7" });
  expect(context).toMatch(/Earlier work.*Paint the hut/s);
});
