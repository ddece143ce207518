import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Messages } from "../messages/index.js";
import { encodeTask } from "../task/rules/state-format.js";
import { TASK_FILES, type Task } from "../task/rules/task.js";
import { allFinished } from "../task/rules/todo-list.js";
import { workOrder } from "../task/rules/work-order.js";
import { oneLine } from "../text/lines.js";
import { nthName, slugWords } from "../text/names.js";
import type { TaskCopy } from "../transfer/task-copy.js";
import { loadList } from "./todo-files.js";
import type { TodoList } from "./todo-list.js";

interface Run {
  files: string[];
  first: TodoList;
  last: TodoList;
}

/**
 * Turns HelloAgents' snapshots, oldest first, into tasks. Each run of snapshots of one list is a task, which keeps them in
 * a subfolder. Only the newest list can still be open.
 */
export function tasksFromSnapshots(files: readonly string[], m: Messages): TaskCopy[] {
  const runs: Run[] = [];
  for (const file of files) {
    const list = loadList(file);
    const run = runs.at(-1);
    if (run && continues(run.last, list)) Object.assign(run, { files: [...run.files, file], last: list });
    else runs.push({ files: [file], first: list, last: list });
  }

  const used = new Map<string, number>();
  return runs.flatMap((run) => {
    if (run.last.todos.length === 0) return []; // The list was cleared.
    const task = taskOf(run, run === runs.at(-1));
    used.set(task.slug, (used.get(task.slug) ?? 0) + 1);
    task.slug = nthName(task.slug, used.get(task.slug) ?? 1);
    const files = new Map([
      [TASK_FILES.state, Buffer.from(encodeTask(task))],
      [TASK_FILES.work_order, Buffer.from(workOrder(task, m))],
      ...run.files.map((file) => [`helloagents/${basename(file)}`, readFileSync(file)] as const),
    ]);
    return [{ place: task.place, slug: task.slug, ref: task, files }];
  });
}

function continues(before: TodoList, after: TodoList): boolean {
  const kept = after.todos.some(({ content }) => before.todos.some((todo) => todo.content === content));
  return kept && before.summary === after.summary;
}

function taskOf({ files: [file = ""], first, last }: Run, isNewest: boolean): Task {
  const title = oneLine(last.summary || (last.todos[0]?.content ?? ""), 200);
  const todos = last.todos.map(({ content, status }, index) => ({ id: index + 1, content, status }));
  const open = isNewest && !allFinished(todos);
  return {
    id: `helloagents/${basename(file)}`,
    slug: `${basename(file).replace(/\D+(\d{4})(\d\d)(\d\d).*/, "$1-$2-$3")}_${slugWords(title)}`,
    place: open ? "current" : "archive",
    title,
    tags: [],
    cwd: "",
    rules: [],
    todos,
    next_id: todos.length + 1,
    created_at: first.createdAt || undefined,
    updated_at: last.createdAt || undefined,
    finished_at: (!open && last.createdAt) || undefined,
  };
}
