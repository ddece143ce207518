import { TaskkeelError } from "../../errors/errors.js";
import {
  anything,
  boolean,
  type Fields,
  integer,
  invalid,
  isRecord,
  list,
  object,
  rawText,
  readFields,
  required,
  requireRecord,
  textList,
  type Values,
} from "../../schema/fields.js";
import { isSafeName, slugWords } from "../../text/names.js";
import type { Place, Task } from "./task.js";
import { DETAIL_KEYS, type StoredTodo } from "./todo.js";
import { DETAIL_SCHEMA, statusField } from "./todo-schema.js";

/** The version of the state document. One without a version is irmia's. */
const FORMAT = 1;

// Limits apply to what a tool is given, not to what is already stored.
const texts = textList(rawText, Number.POSITIVE_INFINITY);

const RUN_FIELDS = { passed: boolean, at: rawText, tree: rawText, folder: rawText };

const EVIDENCE_FIELDS = { ...RUN_FIELDS, shared: boolean, failed: boolean, ran: integer(), edited: boolean };

const readTodoFields = storedReader(
  {
    id: anything,
    content: rawText,
    status: statusField,
    check: rawText,
    verified: boolean,
    evidence: anything,
    created_at: rawText,
    started_at: rawText,
    finished_at: rawText,
  },
  {
    ...Object.fromEntries(DETAIL_KEYS.map((key) => [key, DETAIL_SCHEMA[key].stored])),
    passing: boolean,
    edited_tests: list(rawText),
    code_changed: boolean,
    code_unknown: boolean,
    last_run: object({ ...RUN_FIELDS, passed_at: rawText }, ["passed", "at"]),
    start_tree: rawText,
    end_tree: rawText,
    files: list(rawText),
    key: rawText,
    worker: rawText,
    lease: object({ worker: rawText, seen_at: rawText, process: rawText }, ["worker", "seen_at"]),
    plan_step: object({ index: integer(), done: boolean }, ["index", "done"]),
  },
);

type UnnumberedTodo = Omit<StoredTodo, "id"> & { id?: number };

const TASK_FIELDS = {
  format: integer(),
  id: rawText,
  slug: rawText,
  title: rawText,
  tags: texts,
  cwd: rawText,
  rules: texts,
  todos: list({ schema: { type: "object" }, read: decodeTodo }),
  next_id: integer(1),
  created_at: rawText,
  updated_at: rawText,
  finished_at: rawText,
  left_unfinished: boolean,
  checkout: rawText,
  branch: rawText,
  kept_open: boolean,
  mirror: boolean,
};

const PLAN_FILE_FIELDS = { path: rawText, tag: rawText, reading: rawText, read_in: rawText, problem: rawText };

const readTaskFields = storedReader(TASK_FIELDS, {
  plan_file: object({ ...PLAN_FILE_FIELDS, left_out: boolean }, ["path"]),
  rolled_back: object({ checkpoint: rawText, at: rawText }, ["checkpoint", "at"]),
  start_tree: rawText,
  last_tree: rawText,
  started_by: rawText,
  files: list(rawText),
});

export function encodeTask({ place: _place, extra, todos, ...task }: Task): string {
  const flat = todos.map(({ extra, evidence, ...todo }) => ({
    ...todo,
    ...extra,
    ...todo,
    evidence: evidence && { check: todo.check, ...evidence },
  }));
  return `${JSON.stringify({ format: FORMAT, ...task, todos: flat, ...extra }, null, 2)}\n`;
}

/** `folder` is the name under which the task was found. It outranks the slug in the document. */
export function decodeTask(source: string, place: Place, folder?: string): Task {
  const document = requireRecord(JSON.parse(source));
  const { format = 0 } = readFields({ format: TASK_FIELDS.format }, document).values;
  if (format > FORMAT) throw new TaskkeelError("newer_format", (m) => m.newerFormat(format, FORMAT));

  const { values, rest } = readTaskFields(document);
  const { format: _format, todos: stored = [], ...given } = values;
  if (stored.length === 0 && !Array.isArray(document.todos)) throw invalid((m) => m.required("todos"));

  // irmia's todos, and those that a person adds, have no id; one that was copied has another's.
  let nextId = stored.reduce((next, todo) => Math.max(next, (todo.id ?? 0) + 1), given.next_id ?? 1);
  const used = new Set<number>();
  const todos = stored.map(({ id: given, ...todo }) => {
    const id = given === undefined || used.has(given) ? nextId++ : given;
    used.add(id);
    return { id, ...todo };
  });

  const slug = folder ?? (given.slug && isSafeName(given.slug) ? given.slug : `task_${slugWords(given.slug ?? "")}`);
  const defaults = { id: `${place}/${slug}@${given.updated_at ?? ""}`, title: slug, tags: [], cwd: "", rules: [] };
  return { ...defaults, ...given, slug, place, todos, next_id: nextId, ...extraOf(rest) };
}

function decodeTodo(item: unknown, name: string): UnnumberedTodo {
  if (!isRecord(item)) throw invalid((m) => m.mustBeTodo(name));
  const { values, rest } = readTodoFields(item, `${name}.`);

  const { id, content, status = "pending", evidence, ...fields } = values;
  const todo: UnnumberedTodo = { content: required(content, `${name}.content`), status, ...fields };
  if (isRecord(evidence)) {
    // Stored evidence names the check that it is about, so that a check changed by hand does not inherit a pass.
    const { check, ...seen } = readFields({ check: rawText, ...EVIDENCE_FIELDS }, evidence).values;
    todo.evidence = check === todo.check ? seen : { edited: seen.edited };
  }

  // irmia stored whatever a model sent as an id, so a value that means nothing here is kept aside.
  if (/^[1-9]\d{0,8}$/.test(String(id))) todo.id = Number(id);
  else if (id !== undefined) rest.original_id = id;
  return { ...todo, ...extraOf(rest) };
}

/**
 * Reads `fields` and `optional`. Older versions kept any value under the latter's names, so one that cannot be read is
 * no error: it is kept aside, unchanged, with the keys that are not known.
 */
function storedReader<F extends Fields>(fields: F, optional: Fields) {
  const all: Fields = { ...Object.fromEntries(Object.keys(optional).map((key) => [key, anything])), ...fields };
  return (record: Record<string, unknown>, prefix = "") => {
    const { values, rest } = readFields(all, record, prefix);
    for (const key in values) {
      try {
        values[key] = optional[key]?.read(values[key], key) ?? values[key];
      } catch (error) {
        if (!(error instanceof TaskkeelError)) throw error;
        rest[key] = values[key];
        delete values[key];
      }
    }
    return { values: values as Values<F>, rest };
  };
}

function extraOf(rest: Record<string, unknown>): Pick<Task, "extra"> {
  return Object.keys(rest).length > 0 ? { extra: rest } : {};
}
