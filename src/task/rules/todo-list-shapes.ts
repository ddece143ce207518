import { LIMITS, limitCharacters, limitItems } from "../../errors/limits.js";
import { limitLines, limitTodosSoFar } from "../../plan-file/rules/size-limits.js";
import { invalid, isGiven, isRecord } from "../../schema/fields.js";
import { parseLiteral } from "../../schema/lenient-json.js";
import { joinLines } from "../../text/lines.js";
import type { TodoDraft, TodoStatus } from "./todo.js";

// Models send a list as text, inside wrappers, or both.

/** Keys that a whole list may be wrapped in. */
const WRAPPER_KEYS = ["todos", "items", "plan", "tasks"];
const MAX_WRAPPINGS = 8;

const STARTS_AS_JSON = /^(```|"?\[?\s*\{\s*(\\?["']|\w+\s*:)|\[\s*["'])/;

const BOXES: [marks: string, status: TodoStatus][] = [
  [" ", "pending"],
  ["xX✓✔✅√", "completed"],
  ["-~>/*", "in_progress"],
  ["!", "blocked"],
];
/** One that was escaped once too often still ends an item, if another follows it. */
const LINE_BREAK = /\n|\\n(?=(?:[-*+] )?\[.?\] )/g;
const BULLET = /^(?:[-*+•](?:\s+|(?=\[.\]))|\d+[.)]\s+|\d+、\s*)/;
const BOX = /^\[(.?)\ufe0f?\]\s*/u;
/** A box that was cut off before its end. */
const OPEN_BOX = /^\[.?$/u;
/** A heading, or a line that introduces the list. */
const CAPTION = /^#+ |[:：]$/;

/** Peels off text and wrappers, from the list and from each of its items, until plain items are left. */
export function unwrapList(value: unknown, name: string, depth = 0): unknown[] {
  if (!isGiven(value)) return [];
  if (depth < MAX_WRAPPINGS) {
    if (typeof value === "string") return unwrapList(parseListText(value, name), name, depth + 1);
    if (isRecord(value)) return unwrapRecord(value, name, depth);
    if (Array.isArray(value)) {
      return expandItems(name, value, (item, index) =>
        isWrapping(item) ? unwrapList(item, `${name}[${index}]`, depth + 1) : [item],
      );
    }
  }
  throw invalid((m) => m.mustBeTodoList(name));
}

/** A `flatMap` that stops at the first item which takes the list past its limit. */
export function expandItems<T>(
  name: string,
  items: readonly unknown[],
  expand: (item: unknown, index: number) => T[],
): T[] {
  limitItems(name, items, LIMITS.todos);
  let all: T[] = [];
  for (const [index, item] of items.entries()) {
    all = all.concat(expand(item, index));
    limitTodosSoFar(name, all.length);
  }
  return all;
}

/** Whether an item of a list may hold todos, rather than being one. */
function isWrapping(item: unknown): boolean {
  if (typeof item !== "string") return Array.isArray(item) || isRecord(item);
  return STARTS_AS_JSON.test(item.trim()) || (readChecklist(item)?.every(({ status }) => status) ?? false);
}

/** An object stands for the list that it holds. If that is empty or null, the object is a todo with no children. */
function unwrapRecord(record: Record<string, unknown>, name: string, depth: number): unknown[] {
  if (isGiven(record.content)) return [record];
  for (const key of WRAPPER_KEYS) {
    const children = unwrapList(record[key], name, depth + 1);
    if (children.length > 0) return children;
  }
  const keys = Object.keys(record);
  return keys.length > 0 && keys.every((key) => WRAPPER_KEYS.includes(key)) ? [] : [record];
}

function parseListText(source: string, name: string): unknown {
  limitCharacters(name, source, LIMITS.literal);
  const trimmed = source.trim();
  const fenced = trimmed.startsWith("```") && trimmed.endsWith("```");
  const body = (fenced ? trimmed.slice(3, -3).replace(/^[\w-]*/, "") : trimmed).trim();
  const checklist = body === "[]" ? undefined : readChecklist(body);
  if (checklist) return checklist;
  if (/^([[{"']|(null|None)$)/.test(body)) return parseLiteral(body, name);
  throw invalid((m) => m.mustBeTodoList(name));
}

/** The items of a Markdown list or checklist, or nothing if `text` is anything else. */
function readChecklist(text: string): TodoDraft[] | undefined {
  limitLines(text, LINE_BREAK);
  const items: TodoDraft[] = [];
  let boxIndent = 0;
  for (const line of text.split(LINE_BREAK)) {
    const trimmed = line.trim();
    const item = readItem(trimmed);
    const last = items.at(-1);
    const indent = line.length - line.trimStart().length;
    if (item && !item.status && last?.status && indent > boxIndent) last.detail = joinLines(last.detail, trimmed);
    else if (item) {
      items.push(item);
      boxIndent = indent;
    } else if (trimmed === "" || CAPTION.test(trimmed)) continue;
    else if (last && /^\s/.test(line)) last.content += ` ${trimmed}`;
    else return undefined;
  }
  return items.length > 0 ? items : undefined;
}

function readItem(line: string): TodoDraft | undefined {
  const rest = line.replace(BULLET, "");
  const [box = "", mark] = BOX.exec(rest) ?? [];
  const status = mark === undefined ? undefined : BOXES.find(([marks]) => marks.includes(mark))?.[1];
  if (status) return { content: rest.slice(box.length), status };
  return rest === line ? undefined : { content: OPEN_BOX.test(rest) ? "" : rest };
}
