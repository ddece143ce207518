import { LIMITS } from "../../errors/limits.js";
import type { Messages } from "../../messages/index.js";
import {
  boolean,
  choice,
  type Field,
  type Fields,
  integer,
  invalid,
  isGiven,
  isRecord,
  rawText,
  readFields,
  safeName,
  text,
  textList,
  type Values,
} from "../../schema/fields.js";
import type { JsonSchema } from "../../schema/json-schema.js";
import { parseLiteral } from "../../schema/lenient-json.js";
import { NOTES, type NoteName, TASK_FILES, taskFileName } from "../../task/rules/task.js";
import type { TodoPatch } from "../../task/rules/todo.js";
import { newTodoList, todoList, todoPatches } from "../../task/rules/todo-list-field.js";
import { todoRef, todoRefs } from "../../task/rules/todo-schema.js";
import { checkOneLine } from "../../text/names.js";
import { TOOL_NAMES, type ToolDefinition, type ToolName } from "./api.js";
import { taskNamedIn } from "./task-name.js";

const noteChoice = choice(NOTES);
const noteName: Field<NoteName> = {
  schema: noteChoice.schema,
  read: (value, name) =>
    NOTES.find((note) => TASK_FILES[note] === taskFileName(String(value).trim())) ?? noteChoice.read(value, name),
};

const checkpointName: Field<string> = {
  schema: rawText.schema,
  read: (value, name) => checkOneLine(name, text().read(value, name)),
};

const rules = textList(text(LIMITS.rule), LIMITS.rules);

/** Each tool's arguments. Both the published schema and the reading of a call come from this table. */
export const TOOL_FIELDS = {
  task_list: {
    action: choice([
      "start",
      "update",
      "edit",
      "advance",
      "claim",
      "status",
      "complete",
      "resume",
      "checkpoint",
      "rollback",
      "list_checkpoints",
      "list_templates",
      "load_template",
    ]),
    todos: todoList,
    id: todoRef,
    remove: todoRefs,
    plan_file: text(LIMITS.cwd),
    title: text(LIMITS.title),
    rules,
    remove_rules: textList(text(), LIMITS.rules),
    tags: textList(text(LIMITS.tag), LIMITS.tags, /[,，]/),
    cwd: text(LIMITS.cwd),
    workspace_slug: safeName,
    parallel: boolean,
    template: safeName,
    checkpoint_name: checkpointName,
  },
  task_note: {
    file: noteName,
    text: rawText,
    replace: boolean,
    offset: integer(),
    workspace_slug: safeName,
  },
  task_archive: {
    action: choice(["list", "search", "read"]),
    keyword: text(LIMITS.keyword),
    tag: text(LIMITS.tag),
    slug: safeName,
    file: safeName,
    offset: integer(),
    limit: integer(),
  },
} satisfies Record<ToolName, Fields>;

/** Unknown keys are ignored, but ignoring these would turn a write into a read, or leave a search with no words. */
const ALIASES = {
  text: ["content", "entry", "note", "body", "message", "value", "append"],
  keyword: ["query", "keywords"],
};

/** `patches` are the `todos` of an `edit`. */
export type Arguments<T extends ToolName> = Values<(typeof TOOL_FIELDS)[T]> & { patches?: TodoPatch[] };
export type ListArguments = Arguments<"task_list">;

/** Keys in which models wrap all their arguments once more. */
const WRAPPERS = ["arguments", "input", "args", "parameters", "params"];
const MAX_WRAPPINGS = 4;

/** A call's arguments, which may have come as JSON text, in a wrapper, or not at all. */
export function argumentsRecord(given: unknown, depth = 0): Record<string, unknown> {
  const record = !isGiven(given) ? {} : typeof given === "string" ? parseLiteral(given, "arguments") : given;
  if (!isRecord(record)) throw invalid((m) => m.argumentsMustBeObject);
  const wraps = (value: unknown): boolean => isRecord(value) || (typeof value === "string" && /^\s*\{/.test(value));
  const wrapper = Object.keys(record).find((key) => WRAPPERS.includes(key.toLowerCase()) && wraps(record[key]));
  if (wrapper === undefined || depth >= MAX_WRAPPINGS) return record;
  const { [wrapper]: wrapped, ...outer } = record;
  const beside = Object.entries(outer).filter(([, value]) => isGiven(value));
  return { ...outer, ...argumentsRecord(wrapped, depth + 1), ...Object.fromEntries(beside) };
}

export function readArguments<T extends ToolName>(tool: T, given: unknown): Arguments<T> {
  const record = argumentsRecord(given);
  const { values, rest } = tool === "task_list" ? readTaskListFields(record) : readFields(TOOL_FIELDS[tool], record);
  const texts = Object.entries(rest).filter(([, value]) => typeof value === "string" && isGiven(value));
  const aliased = Object.entries(ALIASES)
    .filter(([field]) => !(field in values))
    .map(([field, keys]) => [field, texts.find(([key]) => keys.includes(key.toLowerCase()))?.[1]]);
  const slug = taskNamedIn(record, "action" in values && values.action === "start");
  const named = { ...Object.fromEntries(aliased), slug, workspace_slug: slug };
  return { ...values, ...readFields(TOOL_FIELDS[tool], named).values } as Arguments<T>;
}

/** The action decides how `todos` is read. */
function readTaskListFields(record: Record<string, unknown>): { values: ListArguments; rest: typeof record } {
  const fields = TOOL_FIELDS.task_list;
  const { action } = readFields({ action: fields.action }, record).values;
  if (action !== "edit") return readFields({ ...fields, todos: action === "start" ? newTodoList : todoList }, record);
  const { values, rest } = readFields({ ...fields, todos: todoPatches }, record);
  const { todos: patches, ...others } = values;
  // With `id` beside `action`, as for `advance`, the call itself is the patch.
  const own = patches ?? (others.id ? todoPatches.read([{ ...rest, id: others.id }], "arguments") : undefined);
  return { values: { ...others, patches: own }, rest };
}

export function defineTools(m: Messages): ToolDefinition[] {
  return TOOL_NAMES.map((name) => {
    const fields: Fields = TOOL_FIELDS[name];
    const { description, ...hints }: { description: string } & Record<string, string> = m.tools[name];
    const properties = Object.entries(fields).map(([key, { schema }]): [string, JsonSchema] => [
      key,
      hints[key] ? { ...structuredClone(schema), description: hints[key] } : structuredClone(schema),
    ]);
    return {
      name,
      description,
      inputSchema: {
        type: "object",
        properties: Object.fromEntries(properties),
        required: Object.keys(fields).slice(0, 1),
      },
    };
  });
}
