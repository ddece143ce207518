import { LIMITS } from "../../errors/limits.js";
import type { NativeTodo, NativeTodoChange } from "../../events/agent-event.js";
import { withOneInProgress } from "../../task/rules/in-progress.js";
import type { TodoDraft } from "../../task/rules/todo.js";
import { normalised, truncate } from "../../text/lines.js";

/** Ids start again with each list, so one that is issued a second time belongs to a new list. */
export function startsNewList(list: readonly NativeTodo[], call: NativeTodo[] | NativeTodoChange): boolean {
  if (Array.isArray(call) || !call.created) return false;
  return list.some(({ id }) => id === call.id);
}

/** The host's list after one call of its todo tool. A change to an item that was never seen is ignored. */
export function nextNativeList(list: readonly NativeTodo[], call: NativeTodo[] | NativeTodoChange): NativeTodo[] {
  if (Array.isArray(call)) return call;
  const changed = (old: NativeTodo): NativeTodo => ({
    id: call.id,
    content: call.content ?? old.content,
    description: call.description ?? old.description,
    status: call.status ?? old.status,
  });
  if (list.some(({ id }) => id === call.id)) return list.map((todo) => (todo.id === call.id ? changed(todo) : todo));
  return call.content ? [...list, changed({ content: call.content, status: "pending" })] : [...list];
}

/** A host's list cannot be refused, so it is made to fit: one todo in progress, and nothing past a limit. */
export function nativeDrafts(list: readonly NativeTodo[]): TodoDraft[] {
  const todos = withOneInProgress(list.slice(0, LIMITS.todos));
  return todos.map(({ content, status, description }) => ({
    content: truncate(content, LIMITS.todo),
    status,
    ...(description && description !== content && { detail: description }),
  }));
}

/** A list that a later session makes for the same work seldom repeats what is done, and that stays done. */
export function withFinished(earlier: readonly NativeTodo[], list: readonly NativeTodo[]): NativeTodo[] {
  const listed = new Set(list.map(({ content }) => normalised(content)));
  return [...earlier.filter(({ content }) => !listed.has(normalised(content))), ...list];
}
