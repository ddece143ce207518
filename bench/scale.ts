import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isSearchedNote } from "../src/archive/rules/search.js";
import { TASK_FILES } from "../src/task/rules/task.js";
import { SEARCHES, START, todoList, writeArchive } from "./corpus.js";
import { connect, execute, residentMiB, taskkeel, time } from "./measure.js";
import { heading, line, ms } from "./table.js";

const ARCHIVES = [1000, 10_000, 100_000];

type Column = Record<string, string>;

export function printColumns(title: string, columns: Record<string, Column>): void {
  heading(title, ...Object.keys(columns));
  const all = Object.values(columns);
  for (const name of Object.keys(all[0] ?? {})) line(name, ...all.map((column) => column[name] ?? ""));
}

export async function scale(folder: string): Promise<void> {
  const archives: Record<string, Column> = {};
  for (const size of ARCHIVES) archives[size.toLocaleString("en")] = await withArchive(join(folder, `${size}`), size);
  printColumns("By the number of archived tasks", archives);
  printColumns("By the size of the open task", {
    "10 todos, 10 KB of notes": await withTask(join(folder, "usual"), 1),
    "100 todos, 100 KB": await withTask(join(folder, "tenfold"), 10),
  });
}

async function withArchive(root: string, size: number): Promise<Column> {
  writeArchive(root, size);
  const { call, client, pid } = await connect(taskkeel(root, "mcp", "--session", "s"));
  const column: Column = {
    "First index": await inSeconds(() => call("task_archive", { action: "list" })),
    "Floor: only reading those files": await inSeconds(() => readIndexedFiles(join(root, "archive"))),
  };

  await call("task_list", START);
  column.Update = ms(await time(200, (run) => call("task_list", { action: "update", todos: todoList(10, run) })));
  for (const [kind, keyword] of Object.entries(SEARCHES))
    column[`Search for ${kind}`] = ms(await time(30, () => call("task_archive", { action: "search", keyword })));
  const rg = { command: "rg", args: ["-l", "--no-ignore", SEARCHES["a rare word"], join(root, "archive")] };
  column["`rg -l` for the rare word"] = ms(await time(10, () => execute(rg)));
  column["Archiving a task, then searching"] = ms(
    await time(10, async () => {
      await call("task_list", { action: "start", parallel: true, todos: ["[x] Done"] });
      await call("task_archive", { action: "search", keyword: "done" });
    }),
  );
  column["The server's memory"] = `${residentMiB(pid).toFixed(0)} MiB`;
  await client.close();
  rmSync(root, { recursive: true });
  return column;
}

async function inSeconds(work: () => unknown): Promise<string> {
  const began = performance.now();
  await work();
  return `${((performance.now() - began) / 1000).toFixed(1)} s`;
}

function readIndexedFiles(archive: string): void {
  for (const slug of readdirSync(archive)) {
    for (const file of readdirSync(join(archive, slug)))
      if (file === TASK_FILES.state || isSearchedNote(file)) readFileSync(join(archive, slug, file));
  }
}

async function withTask(root: string, factor: number): Promise<Column> {
  const { call, client, pid } = await connect(taskkeel(root, "mcp", "--session", "s"));
  await call("task_list", { ...START, todos: todoList(10 * factor) });
  await call("task_note", { file: "research", text: `${"A finding. ".repeat(9)}\n\n`.repeat(100 * factor) });
  const hook = { host: "claude", hook_event_name: "PostToolUse", session_id: "s", tool_name: "Read" };
  const column = {
    Update: ms(await time(200, (run) => call("task_list", { action: "update", todos: todoList(10 * factor, run) }))),
    "The brief": ms(await time(200, () => call("task_list", { action: "status" }))),
    "The hook after a call": ms(await time(200, () => call("hook", hook))),
    "Adding a note": ms(await time(50, () => call("task_note", { file: "research", text: "More." }))),
    "The server's memory": `${residentMiB(pid).toFixed(0)} MiB`,
  };
  await client.close();
  return column;
}
