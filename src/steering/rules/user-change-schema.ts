import { LIMITS } from "../../errors/limits.js";
import {
  choice,
  type Field,
  integer,
  invalid,
  isGiven,
  list,
  object,
  rawText,
  required,
  requireRecord,
  text,
} from "../../schema/fields.js";
import { DETAIL_SCHEMA, statusField } from "../../task/rules/todo-schema.js";
import { oneLine } from "../../text/lines.js";
import { WAYS } from "./reorder.js";
import { FIELD_KEYS, type FieldKey, type TodoValues, type UserChange } from "./user-change.js";

const todoId = integer(1);
const way = choice(WAYS);
const slot = object({ side: choice(["before", "after"]), sibling: todoId }, ["side", "sibling"]);

function fieldFor(key: FieldKey): Field<unknown> {
  if (key === "content") return text(LIMITS.todo);
  return key === "status" ? statusField : DETAIL_SCHEMA[key].argument;
}

/** Unlike in a tool's arguments, an empty value counts: it takes a detail away. */
const todoValues: Field<TodoValues> = {
  schema: { type: "object" },
  read(value, name) {
    const record = requireRecord(value);
    const entries = FIELD_KEYS.filter((key) => key in record).map((key) => {
      const read = isGiven(record[key]) ? fieldFor(key).read(record[key], key) : undefined;
      return [key, key === "content" ? required(read, `${name}.content`) : (read ?? null)];
    });
    return Object.fromEntries(entries);
  },
};

/** What a person saw is only compared, so no limit applies to it. */
const seenValues: Field<TodoValues> = { schema: { type: "object" }, read: requireRecord };

const destination: Field<NonNullable<UserChange["move"]>["to"]> = {
  schema: way.schema,
  read: (value, name) => (typeof value === "string" ? way : slot).read(value, name),
};

const CHANGES = {
  title: object({ from: rawText, to: text(LIMITS.title) }, ["to"]),
  rules: object({ from: list(rawText), to: list(rawText) }),
  add: todoValues,
  todo: object({ id: todoId, from: seenValues, to: todoValues }, ["id", "from", "to"]),
  move: object({ id: todoId, to: destination }, ["id", "to"]),
};

export function readUserChange(given: unknown): UserChange {
  const change = object(CHANGES).read(given, "change");
  if (Object.keys(change).length === 0)
    throw invalid((m) => m.mustBeOneOf("change", Object.keys(CHANGES), oneLine(JSON.stringify(given), 60)));
  const { title, rules, ...rest } = change;
  const { from = [], to = [] } = rules ?? {};
  const typed = to.filter(isGiven).map((rule) => (from.includes(rule) ? rule : text(LIMITS.rule).read(rule, "rules")));
  return { ...rest, title: title && { from: "", ...title }, rules: rules && { from, to: typed } };
}
