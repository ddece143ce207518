import type { NativeTodo, NativeTodoChange } from "../events/agent-event.js";
import { dispatch } from "../session/dispatch.js";
import { mergeBaseOf } from "../session/rules/state.js";
import { bind } from "../task/binding.js";
import { archiveTask, changeTask, createTask, newTask, reopenTask } from "../task/lifecycle.js";
import { changesKept, mergeDrafts } from "../task/rules/merge.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { isFinished, type TodoDraft } from "../task/rules/todo.js";
import { replaceTodos } from "../task/rules/todo-list.js";
import { normalised } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { keptNotice } from "./rules/change-notice.js";
import { nativeDrafts, nextNativeList, startsNewList, withFinished } from "./rules/native-todos.js";

export interface Mirrored {
  task: Task;
  /** The host's list, if it was merged into a task that was there before. */
  list?: TodoDraft[];
  notice?: string;
}

/** Copies the host's own todo list into a task, unless the session keeps one through Taskkeel's tools. */
export async function mirror(
  context: Context,
  bound: Task | undefined,
  call: NativeTodo[] | NativeTodoChange,
): Promise<Mirrored | undefined> {
  const { config, now } = context;
  const { nativeTodos: known } = context.session.state;
  const nativeTodos = known && !startsNewList(known, call) ? known : undefined;
  const stillOpen = bound !== undefined && isOpen(bound);
  if (!config.mirror_native_todos || (stillOpen && !bound.mirror)) return undefined;

  // An archived mirror goes on only if one of its own items comes back. A later session's first list is
  // for the same task if that session carries on the work.
  const revived = !Array.isArray(call) && nativeTodos?.some(({ id }) => id === call.id);
  const isOwn = bound?.mirror && nativeTodos && (stillOpen || revived);
  const list = nextNativeList((isOwn && nativeTodos) || [], call);
  const isRemade = stillOpen && !known && (context.session.state.continues !== undefined || sharesTodo(bound, list));
  const task = isOwn || isRemade ? bound : undefined;
  const finishedBefore = isRemade
    ? bound.todos.filter(isFinished).map(({ content, status, detail }) => ({ content, status, description: detail }))
    : task && context.session.state.finishedBefore;
  const drafts = nativeDrafts(withFinished(finishedBefore ?? [], list));
  const hasWork = list.some((todo) => !isFinished(todo));
  if (!hasWork && (!task || !stillOpen)) return undefined;

  if (!task) {
    if (stillOpen) await archiveTask(context, bound);
    const created = await createTask(context, { ...newTask(context, drafts), mirror: true });
    await dispatch(context, { type: "native_todos_changed", todos: list });
    return { task: created };
  }
  if (isRemade) await bind(context, task);
  await dispatch(context, { type: "native_todos_changed", todos: list, finishedBefore });
  if (drafts.length === 0) return { task: await archiveTask(context, task) };
  const open = stillOpen ? task : await reopenTask(context, task);
  const base = mergeBaseOf(context.session.state, open) ?? open;
  const merged = (await changeTask(context, open, replaceTodos(open, mergeDrafts(base, open, drafts), now))).task;
  // A host's list cannot express all that a person may do, so the model hears only of a status that it has just set in vain.
  const ignored = changesKept(base, merged, drafts).filter(
    (change) =>
      "from" in change &&
      change.todo.status !== "pending" &&
      base.todos.some(({ id, status }) => id === change.todo.id && status !== change.from),
  );
  return { task: merged, list: drafts, notice: keptNotice(ignored, context.m) };
}

function sharesTodo({ todos }: Task, list: readonly NativeTodo[]): boolean {
  return list.some(({ content }) => todos.some((todo) => normalised(todo.content) === normalised(content)));
}
