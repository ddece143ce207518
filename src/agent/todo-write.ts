import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { languageField } from "../config/rules/config.js";
import { describeError, TaskkeelError } from "../errors/errors.js";
import { LIMITS } from "../errors/limits.js";
import { MESSAGES } from "../messages/index.js";
import type { Language } from "../messages/language.js";
import { choice, invalid, readFields, text, type Values } from "../schema/fields.js";
import type { JsonSchema } from "../schema/json-schema.js";
import { recap } from "../task/rules/recap.js";
import type { TodoDraft } from "../task/rules/todo.js";
import { replaceTodos } from "../task/rules/todo-list.js";
import { newTodoList } from "../task/rules/todo-list-field.js";
import { argumentsRecord } from "../tools/rules/definitions.js";
import { AGENT_MESSAGES } from "./messages.js";
import { loadList, newestFile, saveList, timestamp, todoStatus } from "./todo-files.js";
import { type TodoItem, TodoList, type TodoStats } from "./todo-list.js";

type Action = "create" | "update" | "clear";

export interface TodoWriteOptions {
  projectRoot?: string;
  /** Relative to `projectRoot`. Defaults to `memory/todos`. */
  persistenceDir?: string;
  /** Defaults to `zh`. */
  language?: Language;
}

export interface TodoWriteArguments {
  summary?: string;
  /** The whole list. Other shapes that models send are read too. */
  todos?: readonly ({ content: string; status?: TodoItem["status"] } | string)[] | string;
  action?: Action;
}

export interface TodoWriteResponse {
  status: "success" | "error";
  /** The recap, or the error's message. */
  text: string;
  /** After an error, the list as it still is. */
  data: { action: Action; summary: string; stats: TodoStats };
  /** `INVALID_PARAM` if the call was wrong, and `INTERNAL_ERROR` if the list could not be saved. */
  errorInfo?: { code: "INVALID_PARAM" | "INTERNAL_ERROR"; message: string };
}

const FIELDS = { summary: text(LIMITS.todo), todos: newTodoList, action: choice(["create", "update", "clear"]) };

/** HelloAgents' TodoWrite: one list, replaced whole, with at most one todo in progress. */
export class TodoWriteTool {
  readonly name = "TodoWrite";
  readonly description: string;
  readonly inputSchema: JsonSchema;
  readonly language: Language;
  /** An absolute path. */
  readonly projectRoot: string;
  /** The absolute path of the folder that holds the lists. */
  readonly persistenceDir: string;
  #list = new TodoList("", [], "");

  constructor({ projectRoot = ".", persistenceDir = "memory/todos", language = "zh" }: TodoWriteOptions = {}) {
    this.language = languageField.read(language, "language");
    this.projectRoot = resolve(projectRoot);
    this.persistenceDir = resolve(projectRoot, persistenceDir);
    this.description = AGENT_MESSAGES[this.language].todoWrite;
    const item = { content: text().schema, status: todoStatus.schema };
    const todos: JsonSchema = {
      type: "array",
      items: { type: "object", properties: item, required: Object.keys(item) },
    };
    this.inputSchema = structuredClone({
      type: "object",
      properties: { summary: FIELDS.summary.schema, todos, action: FIELDS.action.schema },
    });
  }

  get currentTodos(): TodoList {
    return this.#list;
  }

  /** Never rejects. After an error, nothing has changed. */
  async run(args: TodoWriteArguments | Record<string, unknown>): Promise<TodoWriteResponse> {
    const m = MESSAGES[this.language];
    const say = AGENT_MESSAGES[this.language];
    let action: Action = "create";
    const data = (): TodoWriteResponse["data"] => ({
      action,
      summary: this.#list.summary,
      stats: this.#list.getStats(),
    });
    try {
      const { summary, todos, action: given } = readCall(args);
      action = given ?? action;
      if (!todos) throw invalid(() => say.todosRequired);

      if (action === "update" && !this.#list.createdAt) await this.loadTodos();
      const now = new Date();
      const list = nextList(this.#list, summary, todos, timestamp(now));
      saveList(this.persistenceDir, list, now);
      this.#list = list;
      return { status: "success", text: action === "clear" ? say.cleared : recap(list.todos, m), data: data() };
    } catch (error) {
      const message = describeError(error, m);
      const code = error instanceof TaskkeelError ? "INVALID_PARAM" : "INTERNAL_ERROR";
      return { status: "error", text: message, data: data(), errorInfo: { code, message } };
    }
  }

  /** With no path, resumes the newest list that was saved, if there is one. Rejects, naming the file, if it cannot be read. */
  async loadTodos(path?: string): Promise<TodoList> {
    const places = path === undefined ? [] : [resolve(this.projectRoot, path), resolve(path)];
    const file = places.find(existsSync) ?? places.at(-1) ?? newestFile(this.persistenceDir);
    try {
      if (file) this.#list = loadList(file);
    } catch (cause) {
      throw new Error(describeError(cause, MESSAGES[this.language]), { cause });
    }
    return this.#list;
  }
}

/** `clear` is read as an empty list with no summary. `todos` is missing if the call gave no list. */
export function readCall(args: unknown): Values<typeof FIELDS> {
  const record = argumentsRecord(args);
  const { values } = readFields(FIELDS, record);
  if (values.action === "clear") return { action: "clear", todos: [] };
  const isEmptyList =
    Array.isArray(record.todos) || (typeof record.todos === "string" && /^\s*\[\s*\]\s*$/.test(record.todos));
  return { ...values, todos: values.todos ?? (isEmptyList ? [] : undefined) };
}

function nextList(old: TodoList, summary: string | undefined, todos: TodoDraft[], now: string): TodoList {
  // The files have no ids, so todos are matched by their text alone.
  const before = { todos: old.todos.map((todo, index) => ({ ...todo, id: index })), next_id: old.todos.length };
  const drafts = todos.map(({ content, status }) => ({ content, status }));
  const after = replaceTodos(before, drafts, now).todos;
  const items = after.map(({ id, content, status }, index): TodoItem => {
    const was = old.todos[id];
    const unchanged = was?.content === content && was.status === status;
    return {
      content,
      status: todoStatus.read(status, `todos[${index}].status`),
      createdAt: was?.createdAt ?? now,
      updatedAt: unchanged ? was.updatedAt : now,
    };
  });

  // Models say `create` for every change, and `update` for new work, so a list goes on from the last one only if they share a todo.
  const goesOn = after.some(({ id }) => id < old.todos.length);
  return goesOn
    ? new TodoList(summary ?? old.summary, items, old.createdAt || now)
    : new TodoList(summary ?? "", items, now);
}
