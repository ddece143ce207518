import { spawn } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { recentActivity } from "../../src/session/log.js";
import { newTask } from "../../src/store/contract/set-up.contract.js";
import { PostgresStore } from "../../src/store/postgres/postgres-store.js";
import { freePort } from "../support/port.js";
import { taskkeel } from "../support/run.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { step, supervised } from "../support/supervised.js";
import { PASSWORD, sql, startCluster } from "./cluster.js";
import { slowLine } from "./slow-line.js";

const cluster = await startCluster();
afterAll(cluster.remove);

function open(url: string) {
  const store = new PostgresStore(url);
  onTestFinished(() => store.close());
  return store;
}

it("takes at most 6 round trips for an edit or an update, however many tasks are open", async () => {
  const url = await cluster.newDatabase();
  await open(url).transact("", async (tx) => {
    for (let n = 0; n < 200; n++) await tx.create(newTask(`other-${n}`));
  });
  const line = await slowLine(url, 100);
  onTestFinished(line.close);
  const agent = await supervised([step("Rig", "make", "in_progress"), "Sail"], "trail: true", {
    store: open(line.url),
  });

  const calls = [
    () => agent.edit("src/a.ts"),
    () => agent.edit("src/b.ts"),
    () => agent.list("update", { title: "Another title" }),
    () => agent.request({ name: "Write", kind: "edit" }),
  ];
  const counts: number[] = [];
  for (const call of calls) {
    line.roundTrips = 0;
    await call();
    counts.push(line.roundTrips);
  }
  expect(Math.max(...counts), counts.join()).toBeLessThanOrEqual(6);
  expect(await agent.restored()).toMatch(/Another title.*a\.ts, b\.ts/s);
});

it("reads, and gates, while another process holds the lock", async () => {
  const url = await cluster.newDatabase();
  const agent = await supervised(["[-] Rig"], "", { store: open(url) });
  await agent.setMode("plan");
  await open(url).transact("", async (tx) => {
    await tx.writeMode("build");
    expect(await agent.list("status")).toMatchObject({ slug: "a", mode: "plan" });
    expect((await agent.request({ name: "Write", kind: "edit" })).deny).not.toContain("could not check");
  });
  expect(await agent.service.within({}, ({ tx }) => recentActivity(tx, 100))).toContainEqual(
    expect.objectContaining({ action: "denial" }),
  );
});

it("denies writes while the database is down, if Plan mode was on, until the user switches", async () => {
  const own = await startCluster();
  onTestFinished(own.remove);
  const options = { cwd: scratch(), env: { TASKKEEL_DATABASE_URL: await own.newDatabase() } };
  const gate = async (tool_name: string) =>
    (
      await taskkeel(["hook", "claude"], {
        ...options,
        input: JSON.stringify({ hook_event_name: "PreToolUse", session_id: "s", tool_name }),
      })
    ).stdout;
  await taskkeel(["mode", "plan"], options);
  await own.crash();
  expect(await gate("Write")).toMatch(/deny.*ECONNREFUSED.*taskkeel mode build/);
  expect(await gate("Read")).toBe("");

  expect(await taskkeel(["mode", "build"], options)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Writes are allowed"),
  });
  expect(await gate("Write")).toBe("");
});

it("tells of changes behind PgBouncer in transaction mode", async () => {
  const url = await cluster.newDatabase();
  const port = await freePort();
  const folder = scratch({ users: `"admin" "${PASSWORD}"` });
  const settings = `[databases]\n* = host=127.0.0.1 port=${new URL(url).port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\npool_mode = transaction\nauth_type = scram-sha-256\nauth_file = ${join(folder, "users")}\n`;
  writeFiles(folder, { "pgbouncer.ini": settings });
  chmodSync(folder, 0o755);
  const user = process.getuid?.() === 0 ? ["--user", "nobody"] : [];
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const pooler = spawn("pgbouncer", [...user, join(folder, "pgbouncer.ini")], { env, stdio: "ignore" });
  onTestFinished(() => void pooler.kill());
  const pooled = url.replace(/:\d+\//, `:${port}/`);
  await expect.poll(() => sql(pooled, "SELECT"), { timeout: 10_000 }).toHaveLength(1);

  const [watcher, writer] = [open(pooled), open(pooled)];
  const seen: string[] = [];
  onTestFinished(
    watcher.watch(
      "team",
      () =>
        void watcher
          .transact("team", (tx) => tx.readMode())
          .then(
            (mode) => seen.push(mode),
            () => undefined,
          ),
    ),
  );
  for (const mode of ["build", "plan", "build", "plan"] as const) {
    await writer.transact("team", (tx) => tx.writeMode(mode));
    await expect.poll(() => seen.at(-1), { timeout: 10_000 }).toBe(mode);
  }
});

it("gives each sslmode the meaning that it has in psql", async () => {
  const selfSigned = await startCluster({ tls: true });
  onTestFinished(selfSigned.remove);
  const connects = async (url: string) =>
    Promise.all(
      ["disable", "prefer", "require", "verify-full"].map(
        async (mode) => (await open(`${url}?sslmode=${mode}`).diagnose()).length === 0,
      ),
    );
  expect(await connects(await selfSigned.newDatabase())).toEqual([true, true, true, false]);
  expect(await connects(await cluster.newDatabase())).toEqual([true, true, false, false]);
});
