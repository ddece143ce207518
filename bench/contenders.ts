import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TASK_FILES } from "../src/task/rules/task.js";
import { finishedTasks, START, todoList, writeArchive, writeFile } from "./corpus.js";
import { execute, type Program, taskkeel } from "./measure.js";

const PACKAGES = ["backlog.md@1.52.0", "task-master-ai@0.43.1", "mcp-shrimp-task-manager@1.0.21"];
const PEERS = join(tmpdir(), "taskkeel-bench-peers");

type Call = [tool: string, args: Record<string, unknown>];

/** One product, holding `open` todos with ids from 1 and `archived` finished tasks, in a folder of its own. */
export type Contender = (
  folder: string,
  open: number,
  archived: number,
) => {
  server: Program;
  finish(id: number): Call;
  /** Changes the status or the text of one todo. */
  update(run: number): Call;
  search?(keyword: string): Call;
  /** The command that shows a person the todos. */
  list?: Program;
  dashboard?(port: number): Program;
  /** How many todos and tasks its files say are done. */
  countDone(): number;
};

/** Outside the project, once. */
export function installPeers(): void {
  if (existsSync(join(PEERS, "package-lock.json"))) return;
  execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", PEERS, ...PACKAGES], {
    stdio: "inherit",
  });
}

/** The same work in the peers' terms, where a todo and a finished task are both one item. */
function items(open: number, archived: number): { id: number; title: string; text: string; done: boolean }[] {
  const todos = todoList(open).map(({ content }) => ({ title: content, text: content, done: false }));
  const finished = Array.from(finishedTasks(archived), ({ task, files }) => {
    const notes = [TASK_FILES.research, TASK_FILES.design, TASK_FILES.note].map((name) => files[name]);
    return { title: task.title, text: [...task.todos.map(({ content }) => content), ...notes].join("\n"), done: true };
  });
  return [...todos, ...finished].map((item, index) => ({ id: index + 1, ...item }));
}

const occurrences = (file: string, pattern: RegExp): number => readFileSync(file, "utf8").match(pattern)?.length ?? 0;

const ours: Contender = (root, open, archived) => {
  writeArchive(root, archived);
  // One more than is ever finished, so that the task stays where `countDone` looks.
  execute(
    taskkeel(root, "call", "task_list", JSON.stringify({ ...START, todos: todoList(open > 10 ? open + 1 : open) })),
  );
  return {
    server: taskkeel(root, "mcp"),
    finish: (id) => ["task_list", { action: "advance", id }],
    update: (run) => ["task_list", { action: "update", todos: todoList(open, run + 2) }],
    search: (keyword) => ["task_archive", { action: "search", keyword }],
    list: taskkeel(root, "status"),
    dashboard: (port) => taskkeel(root, "serve", "--port", `${port}`),
    countDone: () => occurrences(join(root, "current", TASK_FILES.state), /"completed"/g),
  };
};

const backlog: Contender = (cwd, open, archived) => {
  const command = join(PEERS, `node_modules/backlog.md-${process.platform}-${process.arch}/backlog`);
  const program = (...args: string[]): Program => ({ command, args, cwd, env: { HOME: cwd } });
  const tasks = join(cwd, "backlog/tasks");
  const offline = "remote_operations: false\ncheck_active_branches: false\nfilesystem_only: true";
  writeFile(
    join(cwd, "backlog/config.yml"),
    `project_name: "Bench"\nstatuses: ["To Do", "In Progress", "Done"]\n${offline}\n`,
  );
  for (const { id, title, text, done } of items(open, archived)) {
    const head = `id: TASK-${id}\ntitle: ${title}\nstatus: ${done ? "Done" : "To Do"}\ncreated_date: '2026-01-01'`;
    const body = `## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->\n${text}\n<!-- SECTION:DESCRIPTION:END -->`;
    writeFile(join(tasks, `task-${id} - Item.md`), `---\n${head}\n---\n\n${body}\n`);
  }
  return {
    server: program("mcp", "start"),
    finish: (id) => ["task_edit", { id: `TASK-${id}`, status: "Done" }],
    update: (run) => ["task_edit", { id: "TASK-2", status: run % 2 ? "To Do" : "In Progress" }],
    search: (query) => ["task_search", { query, limit: 10 }],
    list: program("task", "list", "--plain"),
    dashboard: (port) => program("browser", "--no-open", "--port", `${port}`),
    countDone: () => readdirSync(tasks).filter((file) => occurrences(join(tasks, file), /^status: Done/m)).length,
  };
};

const taskMaster: Contender = (cwd, open, archived) => {
  const program = (script: string, ...args: string[]): Program => ({
    command: process.execPath,
    args: [join(PEERS, "node_modules/task-master-ai/dist", script), ...args],
    cwd,
    env: { HOME: cwd, TASKMASTER_SKIP_AUTO_UPDATE: "1" },
  });
  const file = join(cwd, ".taskmaster/tasks/tasks.json");
  const tasks = items(open, archived).map(({ id, title, text, done }) => ({
    ...{ id, title, description: title, details: text, status: done ? "done" : "pending" },
    ...{ priority: "medium", dependencies: [], subtasks: [] },
  }));
  writeFile(file, JSON.stringify({ master: { tasks } }));
  writeFile(join(cwd, ".taskmaster/config.json"), JSON.stringify({ global: { anonymousTelemetry: false } }));
  const setStatus = (id: number, status: string): Call => [
    "set_task_status",
    { id: `${id}`, status, projectRoot: cwd },
  ];
  return {
    server: program("mcp-server.js"),
    finish: (id) => setStatus(id, "done"),
    update: (run) => setStatus(2, run % 2 ? "pending" : "in-progress"),
    list: program("task-master.js", "list"),
    countDone: () => occurrences(file, /"status": ?"done"/g),
  };
};

const shrimp: Contender = (cwd, open, archived) => {
  const uuid = (id: number): string => `00000000-0000-4000-8000-${String(id).padStart(12, "0")}`;
  const file = join(cwd, "data/tasks.json");
  const at = "2026-01-01T00:00:00Z";
  const tasks = items(open, archived).map(({ id, title, text, done }) => ({
    ...{ id: uuid(id), name: title, description: text, status: done ? "completed" : "in_progress" },
    ...{ dependencies: [], createdAt: at, updatedAt: at },
  }));
  writeFile(file, JSON.stringify({ tasks }));
  const args = [join(PEERS, "node_modules/mcp-shrimp-task-manager/dist/index.js")];
  return {
    server: { command: process.execPath, args, cwd, env: { HOME: cwd, DATA_DIR: join(cwd, "data") } },
    finish: (id) => [
      "verify_task",
      { taskId: uuid(id), score: 100, summary: "The step is done, and its check has passed." },
    ],
    update: (run) => ["update_task", { taskId: uuid(2), notes: `Run ${run}` }],
    search: (query) => ["query_task", { query, pageSize: 10 }],
    countDone: () => occurrences(file, /"status": ?"completed"/g),
  };
};

export const CONTENDERS = { Taskkeel: ours, "Backlog.md": backlog, "Task Master": taskMaster, Shrimp: shrimp };
