import type { ToolCall, ToolKind } from "../../events/agent-event.js";
import { isRecord } from "../../schema/fields.js";
import { jsonIn } from "../../schema/json.js";
import { isToolName } from "../../tools/rules/api.js";
import { SERVER_NAME } from "./adapter.js";
import { untagged } from "./caller-tag.js";

// What every host's `tools.ts` needs in order to read its tools' names and arguments.

/** What Claude Code and Codex put before the names of Taskkeel's tools. Claude Code adds the name of a server's plugin. */
export const OWN_PREFIX = new RegExp(`^mcp__(plugin_${SERVER_NAME}_)?${SERVER_NAME}__`);

export function withoutOwnPrefix(name: string): string {
  return name.replace(OWN_PREFIX, "");
}

/** For a host that puts only the server's name and a separator before a tool's. */
export function withoutServerName(name: string, separator: string): string {
  const bare = name.replace(SERVER_NAME + separator, "");
  return isToolName(bare) ? bare : name;
}

/** A host's own tools, as space-separated names. */
export type ToolTable = Partial<Record<ToolKind, string>>;

export function kindIn(table: ToolTable, name: string): ToolKind | undefined {
  return (Object.keys(table) as ToolKind[]).find((kind) => table[kind]?.split(" ").includes(name));
}

/** Completes a call from its `input`. With `isPlanFile`, its path is the file of the host's own plan mode. */
export function completeCall({ kind, input, dialect, ...call }: ToolCall, isPlanFile = false): ToolCall {
  return {
    ...call,
    kind: kind === "edit" && isPlanFile ? "meta" : kind,
    command: kind === "shell" ? textAt(input, "command") : undefined,
    dialect: kind === "shell" ? dialect : undefined,
    input: isRecord(input) ? untagged(input) : input,
  };
}

/** The first of `keys` that holds text. */
export function textAt(input: unknown, ...keys: string[]): string | undefined {
  return keys.map((key) => isRecord(input) && input[key]).find((value) => typeof value === "string");
}

/** As `path` if there is only one, else as `paths`. */
export function editedFiles(files?: string[] | null): Pick<ToolCall, "path" | "paths"> {
  const paths = [...new Set(files)];
  return paths.length > 1 ? { paths } : { path: paths[0] };
}

/** The files that an `apply_patch` changes. */
export function patchedFiles(patch = ""): Pick<ToolCall, "path" | "paths"> {
  return editedFiles(patch.match(/(?<=^\s*\*\*\* (?:\w+ File|Move to): ).*\S/gm));
}

/** The value at `keys` in a result, which may have come as JSON text. */
export function valueAt(result: unknown, ...keys: unknown[]): unknown {
  const parsed = typeof result === "string" ? jsonIn(result) : result;
  return keys.reduce((value, key) => (Object(value) as Record<string, unknown>)[String(key)], parsed);
}

/** The text of a message, which is a string or a list of blocks. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content.flatMap((block) => textAt(block, "text") || []).join("\n");
}
