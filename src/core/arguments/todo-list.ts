import { LIMITS, limitCharacters, limitItems } from "../limits.js";
import { PRIORITIES, STATUSES, type Status, type TodoDraft } from "../task.js";
import {
  anything,
  choice,
  type Field,
  integer,
  invalid,
  isGiven,
  isRecord,
  readFields,
  required,
  text,
} from "./fields.js";
import { parseLiteral } from "./literal.js";

export const statusField = choice(STATUSES, {
  pending: "todo open new queued waiting planned not_started unstarted incomplete 待处理 待办 待执行 未开始",
  in_progress: "active running current doing started working ongoing processing wip 进行中 执行中",
  completed: "done complete finished closed resolved success succeeded 已完成 完成",
  cancelled: "canceled cancel skipped skip dropped abandoned deleted removed obsolete 已取消 取消",
  blocked: "failed failure error stuck on_hold paused 受阻 阻塞 失败",
});

export const priorityField = choice(PRIORITIES, {
  high: "urgent critical highest p0 p1 高",
  medium: "normal med mid p2 中",
  low: "minor lowest p3 低",
});

/** Where a todo's text may be. The first that is given wins. */
const CONTENT_KEYS = ["content", "title", "subject", "step", "task", "text", "description"] as const;
/** Keys that a whole list may be wrapped in. */
const WRAPPER_KEYS = ["todos", "items", "plan", "tasks"];
const MAX_WRAPPINGS = 6;

const CHECKBOXES: Record<string, Status> = {
  "": "pending",
  " ": "pending",
  x: "completed",
  "✓": "completed",
  "-": "in_progress",
  "~": "in_progress",
  ">": "in_progress",
  "/": "in_progress",
  "!": "blocked",
};
const LIST_ITEM = /^(?<bullet>[-*+•]\s+|\d+[.)]\s+|\d+、\s*)?(?:\[(?<box>[ x✓~>/!-]?)\]\s+)?(?<content>.*)$/is;
const FENCED = /^```[\w-]*(.*)```$/s;

const content = text(LIMITS.todo);
const id = integer();

/** A model's ids are only hints, so one such as `step2` is no error: it just matches nothing. */
const idHint: Field<number | undefined> = {
  schema: id.schema,
  read: (value, name) => (/^#?\d{1,9}$/.test(String(value)) ? id.read(value, name) : undefined),
};

const DETAILS = { id: idHint, status: statusField, priority: priorityField, check: text(LIMITS.check) };
const CONTENTS = Object.fromEntries(CONTENT_KEYS.map((key) => [key, anything]));
const CHECKMARKS = { done: anything, completed: anything };

/** The `todos` argument. An empty list reads as not given. */
export const todoList: Field<TodoDraft[] | undefined> = {
  schema: {
    type: "array",
    items: {
      type: "object",
      properties: {
        id: id.schema,
        content: content.schema,
        status: statusField.schema,
        priority: priorityField.schema,
        check: DETAILS.check.schema,
      },
      required: ["content", "status"],
    },
  },
  read(value, name) {
    const items = unwrapList(value, name);
    limitItems(name, items, LIMITS.todos);
    return items.length > 0 ? items.map((item, index) => readTodo(item, `${name}[${index}]`)) : undefined;
  },
};

function unwrapList(given: unknown, name: string): unknown[] {
  let value = given;
  for (let depth = 0; depth < MAX_WRAPPINGS; depth++) {
    if (!isGiven(value)) return [];
    if (Array.isArray(value)) {
      if (value.length > 1 || !holdsList(value[0])) return value;
      value = value[0];
    } else if (typeof value === "string") value = parseListText(value, name);
    else if (isRecord(value)) value = wrapped(value) ?? [value];
    else break;
  }
  throw invalid((m) => m.mustBeTodoList(name));
}

function holdsList(item: unknown): boolean {
  return typeof item === "string" ? /^\s*\[\s*[{"']/.test(item) : Array.isArray(item) || wrapped(item) !== undefined;
}

function wrapped(value: unknown): unknown {
  if (!isRecord(value) || isGiven(value.content)) return undefined;
  return WRAPPER_KEYS.map((key) => value[key]).find((inner) => inner !== undefined);
}

function parseListText(source: string, name: string): unknown {
  limitCharacters(name, source, LIMITS.listText);
  const body = (FENCED.exec(source.trim())?.[1] ?? source).trim();
  const lines = body
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !/^#+ /.test(line));
  if (lines.every((line) => LIST_ITEM.exec(line)?.groups?.content !== line)) return lines.map(listItem);
  if (/^([[{"']|(null|None)$)/.test(body)) return parseLiteral(body, name);
  throw invalid((m) => m.mustBeTodoList(name));
}

function listItem(line: string): { content?: string; status?: Status } {
  const { box, content } = LIST_ITEM.exec(line)?.groups ?? {};
  return { content, status: box === undefined ? undefined : CHECKBOXES[box.toLowerCase()] };
}

function readTodo(given: unknown, name: string): TodoDraft {
  const item = typeof given === "string" ? parseItemText(given.trim(), name) : given;
  if (!isRecord(item)) throw invalid((m) => m.mustBeTodo(name));

  const texts = readFields(CONTENTS, item).values;
  const found = CONTENT_KEYS.map((key) => texts[key]).find(isGiven);
  const todo = {
    content: content.read(required(found, `${name}.content`), `${name}.content`),
    ...readFields(DETAILS, item, `${name}.`).values,
  };
  const ticked = Object.values(readFields(CHECKMARKS, item).values).includes(true);
  return ticked ? { status: "completed", ...todo } : todo;
}

function parseItemText(source: string, name: string): unknown {
  if (/^\{\s*["']/.test(source)) return parseLiteral(source, name);
  const item = listItem(source);
  return item.status ? item : { content: source };
}
