import { LIMITS } from "../../errors/limits.js";
import {
  anything,
  type Field,
  type Fields,
  invalid,
  isGiven,
  isRecord,
  readFields,
  text,
} from "../../schema/fields.js";
import { truncate } from "../../text/lines.js";
import { currentTodo, requireOneInProgress } from "./in-progress.js";
import { DETAIL_KEYS, type ListedDraft, type TodoDraft, type TodoPatch } from "./todo.js";
import { expandItems, unwrapList } from "./todo-list-shapes.js";
import { DETAIL_SCHEMA, reasonInStatus, statusField, todoRef } from "./todo-schema.js";

/** Where a todo's text may be. The first that is given wins. */
const CONTENT_KEYS = ["content", "title", "subject", "step", "task", "text", "description"] as const;
const MAX_DEPTH = 8;

const content = text(LIMITS.todo);

const DETAILS: Fields = Object.fromEntries(DETAIL_KEYS.map((key) => [key, DETAIL_SCHEMA[key].argument]));
/** Keys that are heeded where their values make sense. The last three are Task Master's. */
const LOOSE_KEYS = ["status", "state", "done", "completed", "id", "key", "subtasks", "dependencies", "details"];
const LOOSE_FIELDS = Object.fromEntries([...CONTENT_KEYS, ...LOOSE_KEYS].map((key) => [key, anything]));

const LISTED_DETAILS = DETAIL_KEYS.filter((key) => !DETAIL_SCHEMA[key].unlisted);

/** The `todos` argument. An empty list reads as not given. */
export const todoList: Field<ListedDraft[] | undefined> = {
  schema: {
    type: "array",
    items: {
      type: "object",
      properties: {
        id: todoRef.schema,
        content: content.schema,
        status: statusField.schema,
        ...Object.fromEntries(LISTED_DETAILS.map((key) => [key, DETAIL_SCHEMA[key].argument.schema])),
        before: todoRef.schema,
      },
      required: ["content", "status"],
    },
  },
  read(value, name) {
    const items = expandItems(name, unwrapList(value, name), (item, index) => readTodo(item, `${name}[${index}]`));
    return items.length > 0 ? withOwnIds(items) : undefined;
  },
};

/** The same for a list that no worker has a claim on. */
export const newTodoList: typeof todoList = {
  schema: todoList.schema,
  read(value, name) {
    const todos = todoList.read(value, name);
    requireOneInProgress(todos ?? [], name);
    return todos;
  },
};

/** The `todos` of an `edit`. */
export const todoPatches: Field<TodoPatch[]> = {
  schema: todoList.schema,
  read: (value, name) => unwrapList(value, name).map((item, index) => readPatch(item, `${name}[${index}]`)),
};

/** Reads the `fields` that a todo and a patch have in common. */
function readItem(given: unknown, name: string) {
  const item = typeof given === "string" ? { content: given } : given;
  if (!isRecord(item)) throw invalid((m) => m.mustBeTodo(name));
  const loose = readFields(LOOSE_FIELDS, item).values;
  // A `step` that is a number only counts the steps.
  const contentKey = CONTENT_KEYS.find((key) => key in loose && !(key === "step" && Number(loose.step) >= 0));
  const status = loose.done === true || loose.completed === true ? "completed" : statusField.find(loose.state);
  const reason = reasonInStatus(loose.status ?? loose.state);
  const fields: Partial<TodoDraft> = {
    ...(contentKey && { content: content.read(loose[contentKey], `${name}.content`) }),
    ...(status && { status }),
    ...(reason && { reason }),
    ...readFields({ status: statusField, ...DETAILS }, item, `${name}.`).values,
  };
  return { item, loose, fields };
}

function readPatch(given: unknown, name: string): TodoPatch {
  const { item, loose, fields } = readItem(given, name);
  const { id, before } = readFields({ id: todoRef, before: todoRef }, item, `${name}.`).values;
  // Models fill the optionals that they don't mean, so an empty value counts only where it is the only one.
  const empty = DETAIL_KEYS.filter((each) => item[each] !== undefined && item[each] !== null && !isGiven(item[each]));
  return { ...fields, id, before, key: keyOf(loose.key), clear: empty.length === 1 ? empty : [] };
}

/** A draft that still has its Task Master `dependencies`, which count only if they name todos of the list. */
type Item = ListedDraft & { dependencies?: unknown[] };

/** The todo, followed by its subtasks. */
function readTodo(given: unknown, name: string, parent?: Item, depth = 0): Item[] {
  const { loose, fields } = readItem(given, name);
  const { id, key, subtasks, dependencies, details } = loose;
  if (fields.content === undefined)
    throw invalid((m) => `${m.required(`${name}.content`)}${isGiven(id) ? ` ${m.useEdit}` : ""}`);

  const todo: Item = {
    ...(typeof details === "string" && { detail: truncate(details, LIMITS.detail) }),
    ...fields,
    content: fields.content,
    ...(parent ? { ...ownId(subtaskId(parent, id)), parent: parent.ref } : ownId(id, key)),
    ...(Array.isArray(dependencies) && { dependencies: dependencies.map((each) => subtaskId(parent, each)) }),
  };
  if (!Array.isArray(subtasks) || subtasks.length === 0) return [todo];
  if (depth >= MAX_DEPTH) throw invalid((m) => m.mustBeTodoList(`${name}.subtasks`));
  todo.ref = todo.key ?? todo.id ?? name;
  const children = expandItems(`${name}.subtasks`, subtasks, (each, index) =>
    readTodo(each, `${name}.subtasks[${index}]`, todo, depth + 1),
  );
  if (todo.status === "in_progress" && currentTodo(children)) todo.status = "pending";
  return [todo, ...children];
}

/** Subtasks count from 1 under each parent, so 2 under 5 is 5.2. */
function subtaskId(parent: Item | undefined, id: unknown): unknown {
  if (!parent || !/^\d+$/.test(String(id))) return id;
  const prefix = parent.key ?? parent.id;
  return prefix === undefined ? undefined : `${prefix}.${id}`;
}

/** An id that is neither a number nor a word is no error. It just names nothing. */
function ownId(id: unknown, key?: unknown): Pick<TodoDraft, "id" | "key"> {
  const number = /^#?\d{1,9}$/.test(String(id)) ? Number(String(id).replace("#", "")) : undefined;
  const word = number ? keyOf(key) : (keyOf(id) ?? keyOf(key));
  return { ...(number && { id: number }), ...(word !== undefined && { key: word }) };
}

function keyOf(value: unknown): string | undefined {
  const key = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  return key.length <= LIMITS.todoKey && /^[\p{L}\p{N}][\p{L}\p{N}._:-]*$/u.test(key) ? key : undefined;
}

/** Only the first todo with a key keeps it, and none does if the key is only a filler. */
function withOwnIds(items: readonly Item[]): ListedDraft[] {
  const firstWith = new Map(items.toReversed().map((item) => [item.key?.toLowerCase(), item]));
  const isFiller = items.filter(({ key }) => key === "0").length > 1;
  const refs = new Map(items.flatMap(({ id, key }) => key ?? id ?? []).map((ref) => [String(ref), ref]));
  return items.map((item) => {
    const { dependencies = [], key, ...todo } = item;
    const keeps = key !== undefined && firstWith.get(key.toLowerCase()) === item && !(isFiller && key === "0");
    const after = dependencies.flatMap((each) => refs.get(String(each)) ?? []);
    return { ...(after.length > 0 && { after }), ...todo, ...(keeps && { key }) };
  });
}
