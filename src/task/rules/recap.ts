import type { Messages } from "../../messages/index.js";
import { oneLine } from "../../text/lines.js";
import type { ArchivedTask } from "../../tools/rules/api.js";
import type { Todo, TodoStatus } from "./todo.js";
import { countByStatus } from "./todo-list.js";

const SHOWN = 3;
const MAX_CONTENT = 120;

type Item = Pick<Todo, "content" | "status">;

/** How many todos are completed, of all that are not cancelled. */
export function progressOf(todos: readonly Item[]): [completed: number, total: number] {
  const { completed, cancelled } = countByStatus(todos);
  return [completed, todos.length - cancelled];
}

/** Such as `3/10`. */
export function progress(todos: readonly Item[]): string {
  return progressOf(todos).join("/");
}

/** The same for an entry of the archive, whose `completed` includes the cancelled todos, as irmia's does. */
export function archivedProgress({ completed, cancelled, count }: ArchivedTask): string {
  return `${completed - cancelled}/${count - cancelled}`;
}

/** The list in one line. */
export function recap(todos: readonly Item[], m: Messages): string {
  const [completed, total] = progressOf(todos);
  if (total === 0) return `📋 [0/0] ${m.recap.empty}`;
  if (completed === total) return `✅ [${progress(todos)}] ${m.recap.allDone}`;

  const counts = countByStatus(todos);
  const part = (status: Exclude<TodoStatus, "completed" | "cancelled">): string[] => {
    const shown = todos.filter((todo) => todo.status === status).slice(0, SHOWN);
    if (shown.length === 0) return [];
    const listed = `${m.recap[status]}: ${shown.map((todo) => oneLine(todo.content, MAX_CONTENT)).join("; ")}`;
    return counts[status] > SHOWN ? [listed, m.recap.more(counts[status] - SHOWN)] : [listed];
  };
  const parts = [...part("in_progress"), ...part("pending"), ...part("blocked")];
  return `📋 [${progress(todos)}] ${parts.reduce((line, next) => line + (line.endsWith("...") ? " " : ". ") + next)}`;
}
