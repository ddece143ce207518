import { expect, it } from "vitest";
import { createApp } from "../src/http/app.js";
import { MESSAGES } from "../src/messages/index.js";
import { taskkeel } from "./support/run.js";
import { step, supervised } from "./support/supervised.js";

async function inTime() {
  const time = { days: 0, ticks: 0 };
  const clock = () => new Date(Date.UTC(2026, 0, 1 + time.days, 12, 0, time.ticks++));
  const world = await supervised(["[-] Rig", "Sail"], "", { clock });
  const openSlugs = async () => (await world.service.within({}, ({ tx }) => tx.openTasks())).map(({ slug }) => slug);
  const mirror = (session: string) =>
    world.agent({ session }).finished({ name: "TodoWrite", kind: "meta" }, "success", {
      todos: [{ content: session, status: "in_progress" }],
    });
  return {
    ...world,
    time,
    openSlugs,
    mirror,
    newSession: () => world.agent({ session: `new ${time.ticks}` }).restored("startup"),
  };
}

it("archives a mirror after 7 idle days and a task after 30, and resume brings one back", async () => {
  const { time, mirror, openSlugs, newSession, archive, restored, list } = await inTime();
  await mirror("copy");
  for (const [days, open] of [
    [6, 2],
    [8, 1],
    [29, 1],
    [31, 0],
  ] as const) {
    time.days = days;
    const brief = await newSession();
    expect(await openSlugs()).toHaveLength(open);
    if (days === 29) expect(brief).toMatch(/29 days ago.*29 days ago/);
  }
  expect((await archive("list")).text).toMatch(/a: Rig .*left unfinished/);
  expect(await restored("resume")).toContain(MESSAGES.en.archivedWhenIdle("a"));
  expect(await list("resume")).toMatchObject({ slug: "a", todos: [{ status: "in_progress" }, {}] });
  expect((await archive("read", { slug: "a", file: "state" })).text).not.toContain("left_unfinished");
});

it.each(["edit", "note", "return"])("keeps a task open for a session's %s", async (work) => {
  const { time, edit, note, restored, openSlugs, newSession } = await inTime();
  time.days = work === "return" ? 40 : 20;
  await { edit, note: () => note({ file: "note", text: "Still at it" }), return: () => restored("resume") }[work]?.();
  time.days = 40;
  await newSession();
  expect(await openSlugs()).toEqual(["a"]);
});

it("lists the newest of many open tasks, and an edit reaches a pass in any of them", async () => {
  const { agent, mirror, root, service, time, statuses, openSlugs, newSession, edit } = await inTime();
  const checker = agent({ session: "checker" });
  await checker.list("start", { workspace_slug: "0-checked", todos: [step("Test", "make"), "Ship"] });
  await checker.run("make");
  for (let n = 0; n < 25; n++) await mirror(`z${n}`);
  await edit();
  await checker.list("advance", { id: 1 });
  expect(await statuses("0-checked")).toBe("completed? in_progress");

  const status = JSON.parse((await taskkeel(["status", "--json", "--root", root])).stdout);
  expect(status).toMatchObject({ slug: "0-checked", open_count: 27, open: { length: 20, 1: { title: "z24" } } });

  const app = createApp({ workspace: service, token: "t" });
  const listed = async (query: string) =>
    (
      await (
        await app.request(`http://127.0.0.1/api/current${query}`, { headers: { authorization: "Bearer t" } })
      ).json()
    ).open.length;
  expect([await listed(""), await listed("?open=newest")]).toEqual([27, 20]);

  // A few go with each event, so that no hook takes long.
  time.days = 8;
  for (const open of [17, 7, 2]) {
    await newSession();
    expect(await openSlugs()).toHaveLength(open);
  }
});

it("closes many tasks at once from the command line", async () => {
  const { mirror, root, openSlugs } = await inTime();
  const close = (...args: string[]) => taskkeel(["close", ...args, "--root", root]);
  for (let n = 0; n < 12; n++) await mirror(`z${n}`);
  await taskkeel([
    "call",
    "task_list",
    '{"action": "start", "workspace_slug": "today", "parallel": true, "todos": ["New"]}',
    "--root",
    root,
  ]);

  expect(await close()).toMatchObject({ code: 1, stderr: expect.stringContaining("--idle") });
  expect(await close("a", "unknown")).toMatchObject({ code: 1 });
  expect((await close("--all", "--dry-run")).stdout).toMatch(/today.*z11.*Dry run/s);
  expect(await openSlugs()).toHaveLength(14);
  expect((await close("a")).stdout).toContain("Tasks archived: 1.");
  expect((await close("--idle", "2")).stdout).toContain("Tasks archived: 12.");
  expect(await openSlugs()).toEqual(["today"]);
});
