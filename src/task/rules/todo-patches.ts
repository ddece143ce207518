import { LIMITS, limitItems } from "../../errors/limits.js";
import { invalid, required } from "../../schema/fields.js";
import { normalised, oneLine } from "../../text/lines.js";
import { Dependencies, familyOf, withLinks } from "./dependencies.js";
import { currentTodo, requireOneInProgress } from "./in-progress.js";
import type { Task } from "./task.js";
import { isFinished, type StoredTodo, type TodoPatch, type TodoRef } from "./todo.js";
import { findTodo, numberDrafts, requireTodo, sameKey } from "./todo-ids.js";
import { newTodo, withFields, withoutDetails, withStatus, withTodo } from "./todo-list.js";

/** Changes, adds and removes the todos that are named, and leaves the rest alone. */
export function patchTodos(before: Task, patches: readonly TodoPatch[], remove: readonly TodoRef[], now: string): Task {
  requireOneInProgress(patches, "todos");
  let task = before;
  const links = new Map<number, Pick<TodoPatch, "parent" | "after">>();
  for (const [index, patch] of patches.entries()) {
    // Models fill a number that they don't mean with 0.
    const ref = patch.id === 0 && !findTodo(task.todos, 0) ? undefined : patch.id;
    const old = ref === undefined ? openTodoEndedBy(task, patch) : requireTodo(task.todos, ref);
    if (!old) task = appended(task, patch, `todos[${index}]`, now);
    const todo = old ?? (task.todos.at(-1) as StoredTodo);
    // A new todo joins the phase in which it lands.
    const neighbour = !old && (patch.parent || patch.before);
    const phase = patch.phase ?? (neighbour ? requireTodo(task.todos, neighbour).phase : undefined);
    task = patched(task, todo, { ...patch, phase }, now);
    if (patch.before) task = moved(task, todo.id, requireTodo(task.todos, patch.before).id);
    else if (!old && patch.parent) task = movedUnder(task, todo.id, requireTodo(task.todos, patch.parent));
    links.set(todo.id, { parent: patch.parent, after: patch.after });
  }

  const graph = new Dependencies(task.todos);
  const named = remove.map((ref) => requireTodo(task.todos, ref));
  const removed = new Set(named.flatMap((todo) => [todo, ...graph.descendants(todo)]));
  const todos = task.todos.filter((todo) => !removed.has(todo));
  if (todos.length === 0) throw invalid((m) => m.removesAll);
  limitItems("todos", todos, Math.max(LIMITS.todos, before.todos.length));
  const drafts = todos.map(({ id }) => links.get(id));
  return { ...task, todos: withLinks(todos, drafts, [...removed]) };
}

/** Nobody adds a copy of an open todo in order to end it. */
function openTodoEndedBy({ todos }: Task, { content = "", status = "pending" }: TodoPatch): StoredTodo | undefined {
  const isSame = (todo: StoredTodo): boolean => !isFinished(todo) && normalised(todo.content) === normalised(content);
  return status === "pending" ? undefined : todos.find(isSame);
}

function appended(task: Task, { content, key }: TodoPatch, name: string, now: string): Task {
  required(content, `${name}.content`);
  if (key !== undefined && task.todos.some((todo) => sameKey(todo.key ?? String(todo.id), key)))
    throw invalid((m) => m.idInUse(key));
  const isFree = task.plan_file && ((id: number): boolean => task.todos.every((todo) => todo.id !== id));
  const { ids, nextId } = numberDrafts([{ key }], task.next_id, isFree);
  return { ...task, todos: [...task.todos, newTodo(ids[0] ?? 0, now, key)], next_id: nextId };
}

function patched(task: Task, old: StoredTodo, { id: _id, clear = [], ...patch }: TodoPatch, now: string): Task {
  const { status = old.status } = patch;
  const content = patch.content === undefined || isShortened(patch.content, old) ? old.content : patch.content;
  const todo = withStatus(withFields(withoutDetails(old, clear), { ...patch, content }), status, now);
  if (status === old.status) return withTodo(task, todo);

  // Starting one todo puts the other back, and skipping one skips its subtasks.
  const subtasks = new Set(status === "cancelled" ? new Dependencies(task.todos).descendants(old) : []);
  const todos = task.todos.map((other) => {
    if (other.id === old.id) return todo;
    if (subtasks.has(other) && !isFinished(other)) return withStatus(other, "cancelled", now);
    return status === "in_progress" && other === currentTodo(task.todos) ? withStatus(other, "pending", now) : other;
  });
  return { ...task, todos };
}

/** The schema asks for `content`, so a model may send back the cut text that it was shown. */
function isShortened(text: string, { content }: StoredTodo): boolean {
  return text.endsWith("…") && oneLine(content).startsWith(text.slice(0, -1));
}

function moved(task: Task, id: number, beforeId: number | undefined): Task {
  const todos = task.todos.filter((todo) => todo.id !== id);
  const index = todos.findIndex((todo) => todo.id === beforeId);
  return index < 0 ? task : { ...task, todos: todos.toSpliced(index, 0, requireTodo(task.todos, id)) };
}

/** A new subtask goes below its parent's other subtasks. */
function movedUnder(task: Task, id: number, parent: StoredTodo): Task {
  const last = familyOf(task.todos, parent).at(-1) ?? parent;
  return moved(task, id, task.todos[task.todos.indexOf(last) + 1]?.id);
}
