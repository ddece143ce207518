import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parsingFile } from "../errors/errors.js";
import { hasCode } from "../errors/expected.js";
import { makeFolder } from "../files/folder.js";
import { keepCopy } from "../files/replace-file.js";
import { readText } from "../files/text-file.js";
import { choice, list, object, rawText, readFields, requireRecord } from "../schema/fields.js";
import { statusField } from "../task/rules/todo-schema.js";
import { localTime } from "../text/time.js";
import { TodoList } from "./todo-list.js";

// HelloAgents' files: one snapshot of the whole list for each change, whose names sort by time.

const FILE_NAME = /^todoList-(\d{8}-\d{6})(?:_(\d{3}))?\.json$/;
const MAX_SUFFIX = 999;

export const todoStatus = choice(["pending", "in_progress", "completed"]);
const SAVED_TODOS = list(
  object({ content: rawText, status: statusField, created_at: rawText, updated_at: rawText }, ["content"]),
);

/** Python's `datetime.isoformat()`. */
export function timestamp(time: Date): string {
  return `${localTime(time)}000`;
}

/** Oldest first. */
export function snapshotsIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => FILE_NAME.test(name)) : [];
  return names.sort().map((name) => join(folder, name));
}

export function newestFile(folder: string): string | undefined {
  return snapshotsIn(folder).at(-1);
}

/** The file appears whole or not at all, never in place of another, and sorts after all that are there. */
export function saveList(folder: string, saved: TodoList, now: Date): void {
  const todos = saved.todos.map(({ content, status, createdAt, updatedAt }) => ({
    content,
    status,
    created_at: createdAt,
    updated_at: updatedAt,
  }));
  const document = { summary: saved.summary, todos, created_at: saved.createdAt, stats: saved.getStats() };
  const staged = join(folder, `.${crypto.randomUUID()}.tmp`);
  makeFolder(folder);
  try {
    writeFileSync(staged, JSON.stringify(document, null, 2), { flush: true });
    for (;;) {
      const file = join(folder, nextName(basename(newestFile(folder) ?? ""), now));
      try {
        keepCopy(staged, file);
        return;
      } catch (error) {
        if (!hasCode(error, "EEXIST")) throw error;
      }
    }
  } finally {
    rmSync(staged, { force: true });
  }
}

export function loadList(file: string): TodoList {
  const source = readText(file);
  return parsingFile(file, () => {
    const document = requireRecord(JSON.parse(source));
    const { summary = "", created_at = "" } = readFields({ summary: rawText, created_at: rawText }, document).values;
    const todos = SAVED_TODOS.read(document.todos, "todos").map((todo, index) => ({
      content: todo.content,
      status: todoStatus.read(todo.status ?? "pending", `todos[${index}].status`),
      createdAt: todo.created_at ?? created_at,
      updatedAt: todo.updated_at ?? todo.created_at ?? created_at,
    }));
    return new TodoList(summary, todos, created_at);
  });
}

/** If the clock has gone back, as it does each autumn, the name goes on from the newest. */
function nextName(newest: string, now: Date): string {
  const stamp = localTime(now)
    .replace(/[-:]|\..*/g, "")
    .replace("T", "-");
  const [, newestStamp = "", suffix = "0"] = FILE_NAME.exec(newest) ?? [];
  if (stamp > newestStamp) return `todoList-${stamp}.json`;
  if (Number(suffix) < MAX_SUFFIX) return `todoList-${newestStamp}_${String(Number(suffix) + 1).padStart(3, "0")}.json`;
  const newestTime = new Date(newestStamp.replace(/(....)(..)(..)-(..)(..)(..)/, "$1-$2-$3T$4:$5:$6"));
  return nextName("", new Date(newestTime.getTime() + 1000));
}
