import JSON5 from "json5";
import type { Messages } from "../../messages/index.js";
import { invalid, isRecord, readFields, required } from "../../schema/fields.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { TOOL_FIELDS } from "../../tools/rules/definitions.js";
import { checkLabel } from "./labels.js";
import type { TodoDraft } from "./todo.js";
import { newTodoList } from "./todo-list-field.js";

export interface Template {
  title?: string;
  tags?: string[];
  rules?: string[];
  todos: TodoDraft[];
}

export function builtInTemplates(m: Messages): Map<string, Template> {
  return new Map(
    Object.entries(m.templates).map(([name, [title, ...steps]]) => [
      name,
      { title, todos: steps.map((content) => ({ content, status: "pending" })) },
    ]),
  );
}

/** A template file holds the arguments of `start`, and is read as leniently. */
export function decodeTemplate(source: string): Template {
  const document: unknown = JSON5.parse(source);
  if (!isRecord(document)) throw invalid((m) => m.mustBeObject);
  const { title, tags, rules } = TOOL_FIELDS.task_list;
  const { values } = readFields({ title, tags, rules, todos: newTodoList }, document);
  return { ...values, todos: required(values.todos, "todos").map((todo) => ({ status: "pending", ...todo })) };
}

/** A template's steps and rules, for a model that has not seen them. */
export function templateText({ todos, rules = [] }: Template, m: Messages): string {
  return joinLines(
    ...todos.map((todo, index) => `${index + 1}. ${oneLine(todo.content)}${checkLabel(todo, m)}`),
    rules.length > 0 && m.brief.rules,
    ...rules.map((rule) => `- ${oneLine(rule)}`),
  );
}
