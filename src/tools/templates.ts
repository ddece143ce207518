import JSON5 from "json5";
import { parsingFile, TaskkeelError } from "../errors/errors.js";
import { Folder } from "../files/folder.js";
import type { Messages } from "../messages/index.js";
import { templatesNotTakenUp } from "../root/committed.js";
import { readFields, required, requireRecord } from "../schema/fields.js";
import { checkLabel } from "../task/rules/labels.js";
import type { TodoDraft } from "../task/rules/todo.js";
import { newTodoList } from "../task/rules/todo-list-field.js";
import { joinLines, oneLine } from "../text/lines.js";
import type { Runtime } from "../workspace/context.js";
import type { ActionResult } from "./replies.js";
import { type ListArguments, TOOL_FIELDS } from "./rules/definitions.js";

// Templates are files under `templates/`, whatever the store. One there hides a built-in one.

type TemplateSource = Pick<Runtime, "m" | "root" | "dataRoot">;

interface Template {
  source: "builtin" | "custom";
  title?: string;
  tags?: string[];
  rules?: string[];
  todos: TodoDraft[];
}

export async function listTemplates(runtime: TemplateSource): ActionResult<"list_templates"> {
  const templates = templateNames(runtime);
  const hint = runtime.m.templateHint;
  return { text: joinLines(templates.join(", "), hint), templates, hint };
}

export async function showTemplate(runtime: TemplateSource, args: ListArguments): ActionResult<"load_template"> {
  const { m } = runtime;
  const name = required(args.template, "template");
  const template = loadTemplate(runtime, name);
  const { source, title = name, todos } = template;
  const text = joinLines(oneLine(title), templateText(template, m), m.templateHint);
  return { text, template: name, source, title, todos };
}

export function loadTemplate(runtime: TemplateSource, name: string): Template {
  const wanted = stem(name).toLowerCase();
  const files = templateFiles(runtime).filter((file) => stem(file.name).toLowerCase() === wanted);
  const own = files.find(({ mayBeUsed }) => mayBeUsed);
  if (own) {
    const source = own.folder.read(`templates/${own.name}`) ?? "";
    return parsingFile(own.label, () => decodeTemplate(source));
  }
  const [title, ...steps] = new Map(Object.entries(runtime.m.templates)).get(wanted) ?? [];
  if (title) return { source: "builtin", title, todos: steps.map((content) => ({ content, status: "pending" })) };
  const [unused] = files;
  if (unused) throw new TaskkeelError("not_found", (m) => m.root.templateNotTakenUp(unused.label, runtime.root.path));
  const names = templateNames(runtime);
  throw new TaskkeelError("not_found", (m) => m.unknownTemplate(name, names));
}

/** A template's steps and rules, for a model that has not seen them. */
export function templateText({ todos, rules = [] }: Template, m: Messages): string {
  return joinLines(
    ...todos.map((todo, index) => `${index + 1}. ${oneLine(todo.content)}${checkLabel(todo, m)}`),
    rules.length > 0 && m.brief.rules,
    ...rules.map((rule) => `- ${oneLine(rule)}`),
  );
}

function templateNames(runtime: TemplateSource): string[] {
  const custom = templateFiles(runtime).flatMap(({ name, mayBeUsed }) => (mayBeUsed ? stem(name) : []));
  return [...new Set([...custom, ...Object.keys(runtime.m.templates)])];
}

/** A file may be used if it is the user's own, or the user has taken it up. */
function templateFiles({ root, dataRoot }: TemplateSource) {
  return [...new Set([root.path, dataRoot])].flatMap((path) => {
    const folder = new Folder(path);
    const names = folder.list("templates", "files").filter((name) => stem(name) !== name);
    const committed = templatesNotTakenUp(root, path);
    const label = (name: string): string => folder.describe(`templates/${name}`);
    return names.map((name) => ({ name, folder, label: label(name), mayBeUsed: !committed.includes(name) }));
  });
}

/** A template file holds the arguments of `start`, and is read as leniently. */
function decodeTemplate(source: string): Template {
  const { title, tags, rules } = TOOL_FIELDS.task_list;
  const { values } = readFields({ title, tags, rules, todos: newTodoList }, requireRecord(JSON5.parse(source)));
  const todos = required(values.todos, "todos").map((todo): TodoDraft => ({ status: "pending", ...todo }));
  return { ...values, todos, source: "custom" };
}

function stem(file: string): string {
  return file.replace(/\.json$/i, "");
}
