import { LIMITS, limitCharacters, limitItems } from "../../errors/limits.js";
import { limitLines, limitTodosSoFar } from "../../plan-file/rules/size-limits.js";
import { invalid, isGiven, isRecord } from "../../schema/fields.js";
import { parseLiteral } from "../../schema/lenient-json.js";
import { type ListItem, readChecklist } from "./checklist.js";

// Models send a list as text, inside wrappers, or both.

/** Keys that a whole list may be wrapped in. */
const WRAPPER_KEYS = ["todos", "items", "plan", "tasks"];
const MAX_WRAPPINGS = 8;

const STARTS_AS_JSON = /^(```|"?\[?\s*\{\s*(\\?["']|\w+\s*:)|\[\s*["'])/;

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

/** A line break that is still escaped counts too, if an item may follow it. */
function checklistIn(text: string): ListItem[] | undefined {
  limitLines(text, /\n|\\n(?=(?:[-*+] )?\[)/g);
  return readChecklist(text);
}

/** Whether an item of a list may hold todos, rather than being one. */
function isWrapping(item: unknown): boolean {
  if (typeof item !== "string") return Array.isArray(item) || isRecord(item);
  return STARTS_AS_JSON.test(item.trim()) || (checklistIn(item)?.every(({ status }) => status) ?? false);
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
  const body = fenced
    ? trimmed
        .slice(3, -3)
        .replace(/^[\w-]*/, "")
        .trim()
    : trimmed;
  const checklist = body === "[]" ? undefined : checklistIn(body);
  if (checklist) return checklist;
  if (/^([[{"']|(null|None)$)/.test(body)) return parseLiteral(body, name);
  throw invalid((m) => m.mustBeTodoList(name));
}
