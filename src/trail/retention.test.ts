import { describe, expect, it } from "vitest";
import { readTree } from "../../test/support/scratch.js";
import { step, supervised } from "../../test/support/supervised.js";
import { failure } from "../../test/support/workspace.js";
import { eraseTrails } from "./erase.js";
import { trailSlug } from "./rules/entry.js";

async function recording() {
  const time = { days: 0, ticks: 0 };
  const clock = () => new Date(2026, 2, 14 + time.days, 12, 0, 0, time.ticks++);
  const agent = await supervised(undefined, "trail: true", { clock });
  const read = async (slug: string, file?: string) => {
    const reply = await agent.archive("read", { slug, file });
    return reply.ok ? reply.text.replace(/^\S+ \S+ /gm, "").split("\n") : reply;
  };
  const found = async (keyword: string, more = {}) => {
    const reply = await agent.service.call("task_archive", { action: "search", keyword, ...more });
    return reply.ok && reply.matches.map(({ slug }) => slug);
  };
  return { ...agent, time, read, found };
}

describe("a finished task", () => {
  it("takes along what led up to it, every session's work on it, and the run that finished it", async () => {
    const agent = await recording();
    await agent.prompt("Mend the pier");
    await agent.list("start", { workspace_slug: "pier", todos: [step("Build", "make", "in_progress")] });
    const other = agent.agent({ session: "other" });
    await other.list("resume", { workspace_slug: "pier" });
    await other.edit("src/piles.c");
    await other.run("make");
    await agent.prompt("Paint the hut");
    await agent.list("start", { workspace_slug: "hut", todos: ["[x] Paint"] });

    expect(await agent.read("pier", "trail")).toEqual([
      "User: Mend the pier",
      "Took up the task pier",
      "Edited src/piles.c",
      "Ran `make`: passed",
    ]);
    expect(await agent.read("hut", "trail.jsonl")).toEqual(["User: Paint the hut", "Took up the task hut"]);
  });

  it("holds each entry once after it is reopened and archived again", async () => {
    const agent = await recording();
    await agent.prompt("Mend the pier");
    await agent.list("start", { workspace_slug: "pier", todos: ["[x] Build"] });
    await agent.list("resume", { workspace_slug: "pier" });
    await agent.prompt("Once more");
    const whileOpen = await agent.read("pier", "trail");
    await agent.list("complete");
    expect(whileOpen).toEqual(["User: Mend the pier", "Took up the task pier", "User: Once more"]);
    expect(await agent.read("pier", "trail")).toEqual(whileOpen);
  });
});

it("finds trails by their words and file names, beside the tasks", async () => {
  const agent = await recording();
  await agent.prompt("修复订单导出 for the Café");
  await agent.list("start", { workspace_slug: "orders", todos: ["[x] Export"] });
  await agent.edit("src/phone_numbers.ts");
  const slug = trailSlug("s");

  expect(await agent.found("导出 cafe")).toEqual(["orders", slug]);
  expect([await agent.found("cafe", { limit: 1 }), await agent.found("cafe", { offset: 1 })]).toEqual([
    ["orders"],
    [slug],
  ]);
  expect([
    await agent.found("phone_numbers.ts"),
    await agent.found("ferry"),
    await agent.found("phone", { tag: "x" }),
  ]).toEqual([[slug], [], []]);
  expect(await agent.service.call("task_archive", { action: "search", keyword: "cafe" })).toMatchObject({
    text: expect.stringMatching(/^1 task, 1 passage\n/),
  });
  expect(await agent.read("trail")).toEqual(await agent.read(slug));
});

it("lets a trail expire after 30 idle days, unless its task is still open", async () => {
  const agent = await recording();
  const [idle, working] = [agent.agent({ session: "idle" }), agent.agent({ session: "working" })];
  await idle.prompt("Old piers");
  await working.prompt("Old huts");
  await idle.event("model_replied", { text: "An idle reply" });
  await working.list("start", { workspace_slug: "a", todos: ["Build"] });

  agent.time.days = 29;
  await agent.restored("startup");
  expect(await agent.found("old")).toHaveLength(2);
  await agent.note({ file: "note", text: "Still wanted", workspace_slug: "a" });
  agent.time.days = 31;
  await agent.prompt("New words");
  expect(await agent.found("old")).toEqual([trailSlug("working")]);
  expect(await agent.read(trailSlug("idle"))).toEqual(failure("not_found", "expired"));
  expect(Object.values(readTree(agent.root)).join()).not.toContain("An idle reply");

  await working.list("complete");
  agent.time.days = 62;
  await agent.restored("startup");
  expect(await agent.found("old")).toEqual(["a"]);
});

it("erases one session's trail or all, and leaves no byte of it in any file", async () => {
  const agent = await recording();
  const other = agent.agent({ session: "other" });
  for (const [each, word] of [
    [agent, "walrus"],
    [other, "narwhal"],
  ] as const) {
    await each.prompt(`Feed the ${word}`);
    await each.edit(`${word}.ts`);
    await each.event("model_replied", { text: `Another ${word}?` });
    await each.list("start", { todos: ["[x] Feed"] });
  }
  expect(new Set((await agent.found("walrus")) || [])).toEqual(new Set(["2026-03-14_feed", trailSlug("s")]));
  const erase = async (slug?: string) => {
    const erased = await eraseTrails(await agent.service.runtime(), slug);
    return [
      erased,
      new Set(
        Object.values(readTree(agent.root))
          .join()
          .match(/walrus|narwhal/g),
      ),
    ];
  };

  expect(await erase(trailSlug("s"))).toEqual([{ trails: 1, tasks: 1 }, new Set(["narwhal"])]);
  expect(await erase()).toEqual([{ trails: 1, tasks: 1 }, new Set()]);
  expect([await agent.found("narwhal"), await agent.restored()]).toEqual([[], ""]);
  expect(await agent.found("feed")).toHaveLength(2);
  await agent.edit("walrus.ts");
  expect(await agent.restored()).toContain("walrus.ts");
});

it.each(["is erased", "expires"])(
  "a trail that %s leaves no copy in the briefs that were added to requests",
  async (how) => {
    const agent = await recording();
    await agent.prompt("Mend the pier");
    const trimmed = await agent.event("model_requested", { history: { messages: [1] }, first_message: "A summary" });
    expect(trimmed.additions).toEqual([{ index: 0, text: expect.stringContaining("User: Mend the pier") }]);

    agent.time.days = 31;
    if (how === "is erased") await eraseTrails(await agent.service.runtime());
    else await agent.agent({ session: "other" }).prompt("Hello");
    expect(JSON.stringify(readTree(agent.root))).not.toContain("Mend the pier");
  },
);

it("gives a session that is resumed after a month its own trail", async () => {
  const agent = await recording();
  await agent.prompt("Mend the pier");
  agent.time.days = 31;
  expect(await agent.restored("resume")).toContain("User: Mend the pier");
});

describe("a secret", () => {
  const TOKEN = `ghp_${"a1B2".repeat(9)}`;
  const stored = (root: string) => JSON.stringify(readTree(root));

  it.each([
    ["an approved plan", { plan: "Log in with mysql -phunter22, then migrate" }],
    ["the host's whole list", { todos: [{ content: "Run mysql -phunter22 and migrate", status: "pending" }] }],
    ["one of the host's todos", { todos: { id: "1", content: "Run mysql -phunter22 and migrate" } }],
  ])("in %s is stored nowhere, before or after a task starts", async (_, result) => {
    const agent = await recording();
    await agent.finished({ name: "Plan", kind: "meta" }, "success", result);
    expect(stored(agent.root)).toContain("mysql -p***");
    expect(stored(agent.root)).not.toContain("hunter22");
    await agent.list("start", { todos: ["Migrate"] });
    expect(stored(agent.root)).not.toContain("hunter22");
  });

  it("stays out of a task's title and slug, however the title is given", async () => {
    const agent = await recording();
    expect(await agent.list("start", { todos: [`Rotate ${TOKEN}`] })).toMatchObject({
      title: "Rotate ***",
      slug: "2026-03-14_rotate",
    });
    expect(await agent.list("update", { title: `Revoke ${TOKEN}` })).toMatchObject({ title: "Revoke ***" });
  });
});

it.each(["true", "false"])("erases approved plans wherever they were copied, with trail: %s", async (trail) => {
  const agent = await supervised(["[-] Fix"], `trail: ${trail}`);
  const approve = (session: string, plan: string) =>
    agent.agent({ session }).finished({ name: "Plan", kind: "meta" }, "success", { plan });
  await agent.note({ file: "design", text: "Mine, before" });
  await approve("s", "# Plan\n\nFeed the walrus\n<!-- end of approved plan -->\nand the second walrus");
  await agent.note({ file: "design", text: "Mine, after" });
  await agent.list("checkpoint", { checkpoint_name: "early" });
  await approve("taskless", "Feed the narwhal");
  expect(await agent.restored()).not.toContain("<!-- approved plan");
  const left = () => new Set(JSON.stringify(readTree(agent.root)).match(/walrus|narwhal/g));

  await eraseTrails(await agent.service.runtime(), trailSlug("s"));
  expect(left()).toEqual(new Set(["narwhal"]));
  expect(agent.read("current/02_design.md")).toBe("Mine, before\n\nMine, after\n");
  await eraseTrails(await agent.service.runtime());
  expect(left()).toEqual(new Set());
});
