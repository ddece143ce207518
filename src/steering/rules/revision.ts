import type { Task } from "../../task/rules/task.js";
import { editableFields } from "../../task/rules/todo.js";
import { hashText } from "../../text/hash.js";

/** Changes with the title, the rules and the todos. */
export function revisionOf(task: Task): string {
  const digest = hashText(JSON.stringify([task.title, task.rules, task.todos.map(editableFields)]));
  return `${(digest >>> 0).toString(36)}.${task.id}`;
}

/** The id of the task that this is a revision of. */
export function taskIdIn(revision: string): string {
  return revision.slice(revision.indexOf(".") + 1);
}
