import type { Messages } from "../messages/index.js";
import { recap } from "../task/rules/recap.js";
import { locationOf, type Task } from "../task/rules/task.js";
import { publicTodo } from "../task/rules/todo.js";
import { countByStatus } from "../task/rules/todo-list.js";
import { joinLines } from "../text/lines.js";
import type { Page } from "../text/page.js";
import type { ActionData, TaskData } from "./rules/api.js";

/** What an action returns: a successful reply, less its `ok`. */
export type ActionResult<Action extends keyof ActionData> = Promise<ActionData[Action] & { text: string }>;

export function taskData(task: Task, m: Messages): TaskData {
  const { slug, title, tags, cwd, rules, todos } = task;
  return {
    slug,
    title,
    tags,
    cwd,
    rules,
    todos: todos.map(publicTodo),
    count: todos.length,
    ...countByStatus(todos),
    summary: recap(todos, m),
    workspace: `${locationOf(task)}/`,
    ...(task.plan_file && { plan_file: task.plan_file.path }),
  };
}

export function pageText(page: Page, m: Messages): string {
  return joinLines(page.content || m.nothingToRead, page.next_offset !== undefined && m.nextPage(page.next_offset));
}
