import { isRecord } from "../../schema/fields.js";

// Of a payload that cannot be handled, enough is saved to tell which tool is about to run.

/** In a payload that stands for one that was too large to read. */
export const TOO_LARGE_KEY = "taskkeel_too_large";
/** Hosts put the names of the event and of the tool before the tool's input, or after it. */
export const KEPT_AT_EACH_END = 16 * 1024;

const NAMES = /"(host|hook_event_name|tool_name|type|name|kind)"\s*:\s*"([\w.:/-]{1,200})"/g;
const MAX_TEXT = 200;

/** The names in a payload, from the text at its two ends. */
export function namesIn(ends: string): Record<string, unknown> {
  // Those in the payload itself come before any that are nested in it.
  const found = [...ends.matchAll(NAMES)].reverse().map(([, key = "", value]) => [key, value]);
  const { name, kind, ...names }: Record<string, string> = Object.fromEntries(found);
  return { ...names, tool: { name, kind } };
}

/** A payload without its long texts and all that is deeply nested. */
export function shortFieldsOf(payload: Record<string, unknown>, depth = 2): Record<string, unknown> {
  const entries = Object.entries(payload).flatMap(([key, value]) => {
    if (isRecord(value) && depth > 1) return [[key, shortFieldsOf(value, depth - 1)]];
    return typeof value === "string" && value.length <= MAX_TEXT ? [[key, value]] : [];
  });
  return Object.fromEntries(entries);
}
