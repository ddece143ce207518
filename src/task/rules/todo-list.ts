import { normalised } from "../../text/lines.js";
import { withLinks } from "./dependencies.js";
import { isClaimed, requireOneInProgress, withOneInProgress } from "./in-progress.js";
import type { Task } from "./task.js";
import {
  collectDetails,
  DETAIL_KEYS,
  type DetailKey,
  isFinished,
  type ListedDraft,
  type StoredTodo,
  type Todo,
  type TodoDraft,
  type TodoRef,
  type TodoStatus,
} from "./todo.js";
import { numberDrafts, sameKey } from "./todo-ids.js";

export function allFinished(todos: readonly Todo[]): boolean {
  return todos.length > 0 && todos.every(isFinished);
}

export function unfinished<T extends Todo>(todos: readonly T[]): T[] {
  return todos.filter((todo) => !isFinished(todo));
}

export function countByStatus(todos: readonly Pick<Todo, "status">[]): Record<TodoStatus, number> {
  const counts = { pending: 0, in_progress: 0, completed: 0, cancelled: 0, blocked: 0 };
  for (const todo of todos) counts[todo.status]++;
  return counts;
}

/**
 * Finds for each draft the todo that it stands for, if any. Models renumber, so text decides first, and ids only
 * among the todos that are left. Of two with the same text, it is the one that follows the same step.
 */
export function matchDrafts<T extends TodoDraft>(todos: readonly T[], drafts: readonly TodoDraft[]): (T | undefined)[] {
  const free = new Map(todos.map((todo) => [todo, normalised(todo.content)]));
  const texts = drafts.map((draft) => normalised(draft.content));
  const matches: (T | undefined)[] = drafts.map(() => undefined);

  const stored = [...free.values()];
  const textAbove = new Map(todos.map((todo, index) => [todo, stored[index - 1]]));
  const uneven = unevenlyRepeated(stored, texts);

  for (const by of [{ text: true, id: true }, { text: true, above: true }, { text: true }, { id: true }]) {
    for (const [index, draft] of drafts.entries()) {
      if (matches[index] || (by.id && (draft.id ?? draft.key) === undefined)) continue;
      if (by.above && !uneven.has(texts[index])) continue;
      for (const [todo, text] of free) {
        if (by.above && textAbove.get(todo) !== texts[index - 1]) continue;
        if ((by.text && text !== texts[index]) || (by.id && todo.id !== draft.id && !sameKey(draft.key, todo.key)))
          continue;
        matches[index] = todo;
        free.delete(todo);
        break;
      }
    }
  }
  return matches;
}

/** The texts that one list has more often than the other, and that their order therefore cannot pair. */
function unevenlyRepeated(one: readonly string[], other: readonly string[]): Set<string | undefined> {
  const surplus = new Map<string, number>();
  for (const text of one) surplus.set(text, (surplus.get(text) ?? 0) + 1);
  const shared = other.filter((text) => surplus.has(text));
  for (const text of shared) surplus.set(text, (surplus.get(text) ?? 0) - 1);
  return new Set(shared.filter((text) => surplus.get(text) !== 0));
}

/** Refuses a list that has several todos in progress, beside those that workers have claimed in `todos`. */
export function requireOneUnclaimed(todos: readonly Todo[], drafts: readonly TodoDraft[]): void {
  const matches = matchDrafts(todos, drafts);
  const workerOf = (todo: Todo | undefined): string | undefined => (isClaimed(todo) ? todo?.worker : undefined);
  requireOneInProgress(
    drafts.map(({ status }, index) => ({ status, worker: workerOf(matches[index]) })),
    "todos",
  );
}

/** Replaces the whole list. What a draft leaves out stays as it was. */
export function replaceTodos<T extends Pick<Task, "todos" | "next_id">>(
  task: T,
  drafts: readonly ListedDraft[],
  now: string,
): T {
  const matches = matchDrafts(task.todos, drafts);
  const { ids, nextId } = numberDrafts(
    drafts.filter((_, index) => !matches[index]),
    task.next_id,
  );
  const keys = matches.flatMap((todo) => todo?.key ?? []);
  const wanted = drafts.map((draft, index) => {
    const key = keys.some((taken) => sameKey(taken, draft.key)) ? undefined : draft.key;
    const old = matches[index] ?? newTodo(ids.shift() ?? 0, now, key);
    // A todo that shares only its id with a finished one may be other work altogether.
    const isOtherWork = isFinished(old) && normalised(old.content) !== normalised(draft.content);
    const status = draft.status ?? (isOtherWork ? "pending" : old.status);
    return { old, draft, status, worker: isClaimed(old) ? old.worker : undefined };
  });
  const todos = withOneInProgress(wanted, ({ draft }) => draft.status !== undefined).map(({ old, draft, status }) =>
    withStatus(withFields(old, draft), status, now),
  );
  return { ...task, todos: withLinks(todos, drafts, task.todos), next_id: nextId };
}

/** Replaces the whole list as a person means it: todos are named by id, and what a draft leaves out is taken away. */
export function editTodos(task: Task, drafts: readonly TodoDraft[], now: string): Task {
  const unused = new Map<number | undefined, StoredTodo>(task.todos.map((todo) => [todo.id, todo]));
  let nextId = task.next_id;
  const todos = drafts.map((draft) => {
    const old = unused.get(draft.id) ?? newTodo(nextId++, now);
    unused.delete(draft.id);
    const left = DETAIL_KEYS.filter((key) => draft[key] === undefined);
    return withStatus(withFields(withoutDetails(old, left), draft), draft.status ?? old.status, now);
  });
  requireOneInProgress(todos, "todos");
  return { ...task, todos: withLinks(todos, drafts, task.todos), next_id: nextId };
}

/** The unfinished todos that a change takes out of the list. */
export function droppedOpenTodos<T extends Todo>(before: readonly T[], after: readonly Todo[]): T[] {
  const kept = new Set(after.map(({ id }) => id));
  return before.filter((todo) => !isFinished(todo) && !kept.has(todo.id));
}

export function dropsMostOpenTodos(before: readonly Todo[], after: readonly Todo[]): boolean {
  const dropped = droppedOpenTodos(before, after).length;
  return dropped > 0 && 2 * dropped >= unfinished(before).length;
}

export function withTodo(task: Task, changed: StoredTodo): Task {
  return { ...task, todos: task.todos.map((todo) => (todo.id === changed.id ? changed : todo)) };
}

export function newTodo(id: number, now: string, key?: string): StoredTodo {
  return { id, ...(key !== undefined && { key }), content: "", status: "pending", created_at: now };
}

const PROOF_KEYS = ["passing", "edited_tests", "code_changed", "code_unknown", "last_run"] as const;

/** All but `parent` and `after`, which `withLinks` sets once every todo has its id. */
export function withFields(todo: StoredTodo, draft: TodoDraft): StoredTodo {
  const { parent: _parent, after: _after, ...details } = collectDetails<TodoRef>((key) => draft[key]);
  const next: StoredTodo = { ...todo, content: draft.content, ...details };
  if (next.check !== todo.check) {
    next.evidence = todo.evidence?.edited ? { edited: true } : undefined;
    if (todo.status === "completed") next.verified = false;
    for (const key of PROOF_KEYS) delete next[key];
  }
  return next;
}

export function withoutDetails(todo: StoredTodo, keys: readonly DetailKey[]): StoredTodo {
  const kept = { ...todo };
  if (keys.includes("check")) for (const key of [...PROOF_KEYS, "verified", "evidence"] as const) delete kept[key];
  for (const key of keys) delete kept[key];
  return kept;
}

export function withStatus(todo: StoredTodo, status: TodoStatus, now: string): StoredTodo {
  if (status === todo.status) return todo;
  const { finished_at: _finished, verified: _verified, lease: _lease, evidence, ...open } = todo;
  const { at, tree, folder, shared, failed } = evidence ?? {};
  const next: StoredTodo = { ...open, status };
  for (const key of [...PROOF_KEYS, "end_tree", "files"] as const) delete next[key];
  // A step that changed nothing begins afresh, or it would be given all that others have done since.
  if (todo.start_tree === todo.end_tree) delete next.start_tree;
  if (status === "in_progress") next.started_at ??= now;
  if (status === "in_progress" || status === "pending") delete next.worker;
  if (status !== "blocked" && status !== "cancelled") delete next.reason;
  if (isFinished(next)) next.finished_at = now;
  // A fresh pass holds whatever the status. The rest of the evidence was about the step that now ends.
  else if (evidence?.passed) next.evidence = { passed: true, at, tree, folder, shared };
  if (status !== "completed") return next;
  if (todo.check) next.verified = evidence?.passed === true && (!shared || failed === true);
  if (evidence?.passed && !next.verified) next.passing = true;
  if (evidence?.passed && at) next.last_run = { passed: true, at, tree, folder };
  return next;
}

/** For a task that hears of no edits from now on, such as one in the archive or in a checkpoint. */
export function withoutPasses(task: Task): Task {
  const todos = task.todos.map((todo) =>
    todo.evidence?.passed ? { ...todo, evidence: { ...todo.evidence, passed: false } } : todo,
  );
  return { ...task, todos };
}
