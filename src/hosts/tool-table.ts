import { isRecord } from "../core/arguments/fields.js";
import { statusField } from "../core/arguments/todo-list.js";
import type { NativeTodo, ToolKind } from "../core/events.js";
import { SERVER_NAME } from "./host.js";

// What every host's `tools.ts` needs in order to read its tools' names and arguments.

/** What Claude Code and Codex put before the names of Taskkeel's tools. */
export const OWN_PREFIX = `mcp__${SERVER_NAME}__`;

export function withoutOwnPrefix(name: string): string {
  return name.startsWith(OWN_PREFIX) ? name.slice(OWN_PREFIX.length) : name;
}

/** A host's own tools, as space-separated names. */
export type ToolTable = Partial<Record<ToolKind, string>>;

export function kindIn(table: ToolTable, name: string): ToolKind | undefined {
  return (Object.keys(table) as ToolKind[]).find((kind) => table[kind]?.split(" ").includes(name));
}

/** The first of `keys` that holds text. */
export function textAt(input: unknown, ...keys: string[]): string | undefined {
  return keys.map((key) => isRecord(input) && input[key]).find((value) => typeof value === "string");
}

/** The list of a host's todo tool, whose items keep their text under `key`. */
export function nativeTodos(items: unknown, key: string): NativeTodo[] {
  return (Array.isArray(items) ? items : [])
    .filter(isRecord)
    .map((todo) => ({ content: String(todo[key]), status: statusField.find(todo.status) ?? "pending" }));
}

/** The file that an `apply_patch` changes, if it changes only one. */
export function patchedFile(patch = ""): string | undefined {
  const files = new Set(patch.match(/(?<=^\s*\*\*\* (?:\w+ File|Move to): ).*\S/gm));
  return files.size === 1 ? [...files][0] : undefined;
}
