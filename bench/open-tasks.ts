import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openStore } from "../src/store/open-store.js";
import { PostgresStore } from "../src/store/postgres/postgres-store.js";
import type { Store } from "../src/store/store.js";
import { TASK_FILES } from "../src/task/rules/task.js";
import { WorkspaceService } from "../src/workspace/service.js";
import { startCluster } from "../test/postgres/cluster.js";
import { slowLine } from "../test/postgres/slow-line.js";
import { finishedTasks, START, todoList } from "./corpus.js";
import { CLI, connect, taskkeel, time } from "./measure.js";
import { printColumns } from "./scale.js";
import { ms } from "./table.js";

const IDLE_SECONDS = 10;
const LATENCY_MS = 30;

type Column = Record<string, string>;

export async function openTasks(folder: string): Promise<void> {
  const cluster = await startCluster();
  const columns: Record<string, Column> = {};
  try {
    for (const count of [1, 20, 1000]) {
      const root = join(folder, `${count}`);
      await addOpenTasks(await openStore({ folder: root }), count - 1);
      const url = await cluster.newDatabase();
      await addOpenTasks(new PostgresStore(url), count - 1);
      columns[count.toLocaleString("en")] = {
        ...(await overMcp(root)),
        ...(await idleDashboard(root)),
        ...(await overSlowLine(root, url)),
      };
    }
  } finally {
    await cluster.remove();
  }
  printColumns("By open tasks", columns);
}

export async function addOpenTasks(store: Store, count: number): Promise<void> {
  const updated_at = new Date().toISOString();
  await store.transact("", async (tx) => {
    for (const { task, files } of finishedTasks(count)) {
      const todos = task.todos.map((todo) => ({ ...todo, status: "pending" as const }));
      const open = await tx.create({
        ...task,
        id: `open-${task.id}`,
        slug: `${task.slug}-open`,
        todos,
        updated_at,
        finished_at: undefined,
      });
      await tx.writeFile(open, TASK_FILES.note, files[TASK_FILES.note] ?? "");
    }
  });
  await store.close();
}

async function overMcp(root: string): Promise<Column> {
  const agent = await connect(taskkeel(root, "mcp", "--session", "s"));
  await agent.call("task_list", START);
  const hook = (hook_event_name: string, fields: object): Promise<string> =>
    agent.call("hook", { host: "claude", hook_event_name, session_id: "s", ...fields });
  const edit = (run: number): object => ({
    tool_name: "Edit",
    tool_use_id: `t${run}`,
    tool_input: { file_path: `src/${run}.ts` },
  });
  const column = {
    "Hook after an edit": ms(await time(500, (run) => hook("PostToolUse", edit(run)))),
    "Hook after a compaction": ms(await time(200, () => hook("SessionStart", { source: "compact" }))),
    "`update`": ms(await time(500, (run) => agent.call("task_list", { action: "update", todos: todoList(10, run) }))),
    "`status`, which lists up to 20": ms(await time(200, () => agent.call("task_list", { action: "status" }))),
  };
  await agent.client.close();
  return column;
}

/** The server's share of a core, from Linux's own count of its time. */
async function idleDashboard(root: string): Promise<Column> {
  const server = spawn(process.execPath, [CLI, "serve", "--root", root, "--port", "0", "--json"]);
  const { url } = JSON.parse(String(await once(server.stdout, "data"))) as { url: string };
  const nanoseconds = (): number => Number.parseInt(readFileSync(`/proc/${server.pid}/schedstat`, "utf8"), 10);
  const streams: Response[] = [];
  const column: Column = {};
  for (const pages of [1, 10]) {
    while (streams.length < pages) streams.push(await fetch(new URL(`api/stream${new URL(url).search}`, url)));
    await sleep(2000);
    const before = nanoseconds();
    await sleep(IDLE_SECONDS * 1000);
    column[`Idle dashboard, ${pages === 1 ? "1 page" : `${pages} pages`}`] =
      `${((nanoseconds() - before) / IDLE_SECONDS / 1e7).toFixed(1)}% of a core`;
  }
  await Promise.all(streams.map(({ body }) => body?.cancel()));
  server.kill();
  return column;
}

async function overSlowLine(root: string, url: string): Promise<Column> {
  const line = await slowLine(url, LATENCY_MS);
  const store = new PostgresStore(line.url);
  const workspace = new WorkspaceService({ cwd: root, env: {}, root, store });
  await workspace.call("task_list", START, { session: "s" });
  const taken = await time(10, (run) => {
    line.roundTrips = 0;
    const tool = { name: "Edit", kind: "edit", id: `t${run}`, path: `src/${run}.ts` } as const;
    return workspace.handle(
      { type: "tool_finished", tool, outcome: "success", session: "s" },
      { trailByDefault: true },
    );
  });
  const column = { [`An edit on PostgreSQL, ${LATENCY_MS} ms away`]: `${ms(taken)}, ${line.roundTrips} round trips` };
  await store.close();
  line.close();
  return column;
}
