import type { ActionData, TaskData } from "../../core/api.js";
import { lines, type Page } from "../../core/excerpt.js";
import type { Messages } from "../../core/messages/index.js";
import { recap } from "../../core/recap.js";
import { locationOf, type Task } from "../../core/task.js";
import { countByStatus, publicTodo } from "../../core/todos.js";

/** What an action returns: a successful reply, less its `ok`. */
export type Answer<Action extends keyof ActionData> = Promise<ActionData[Action] & { text: string }>;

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
  };
}

export function pageText(page: Page, m: Messages): string {
  return lines(page.content || m.nothingToRead, page.next_offset !== undefined && m.nextPage(page.next_offset));
}
