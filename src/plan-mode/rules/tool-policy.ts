import type { Config } from "../../config/rules/config.js";
import type { ToolCall, ToolKind } from "../../events/agent-event.js";
import { isToolName } from "../../tools/rules/api.js";
import {
  CONJUNCTIONS,
  EXCEPTIONS,
  KNOWN_READERS,
  READS,
  REPORTS,
  SUBJECTS,
  WRITES,
  WRITES_AS_VERB,
} from "./tool-words.js";

type Lists = Pick<Config, "extra_exempt_tools" | "extra_write_keywords">;

/** What Plan mode takes a tool for. The user's two lists come first. */
export function planKind(tool: ToolCall, config: Lists): ToolKind {
  if (config.extra_exempt_tools.includes(tool.name)) return "read";
  const text = `${tool.name}\n${tool.description ?? ""}`.toLowerCase();
  if (config.extra_write_keywords.some((keyword) => text.includes(keyword.toLowerCase()))) return "write";
  return kindOf(tool);
}

/** The tools that Plan mode takes out of a request. A shell stays, since its calls are judged one by one. */
export function writersAmong(tools: readonly ToolCall[], config: Lists): string[] {
  return tools
    .filter((tool) => !isToolName(tool.name) && ["edit", "write"].includes(planKind(tool, config)))
    .map(({ name }) => name);
}

/** The host's word, else the annotation's, else the name's. What is still unknown writes. */
export function kindOf(tool: ToolCall): ToolKind {
  if (tool.kind) return tool.kind;
  // In `mcp__server__tool`, the server's name says nothing about the tool.
  const own = tool.name.split("__").at(-1) ?? "";
  const words =
    own
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z][a-z\d]*/g) ?? [];
  if (tool.read_only_hint ?? onlyReads(words)) return "read";
  return tool.path && words.some((word) => word === "patch" || WRITES.has(word)) ? "edit" : "write";
}

/** Beside a reading verb, words that are not known are taken for a namespace or an object. */
function onlyReads(words: readonly string[]): boolean {
  if (KNOWN_READERS.has(words.join("_"))) return true;
  const verb = words.findIndex((word) => READS.has(word) && !words.some((other) => EXCEPTIONS[word]?.has(other)));
  if (verb < 0) return REPORTS.has(words.at(-1) ?? "") && words.slice(0, -1).every((word) => SUBJECTS.has(word));

  return words.every((word, index) => {
    if (CONJUNCTIONS.has(words[index - 1] ?? "")) return READS.has(word);
    return !writes(word, WRITES) && (index >= verb || !writes(word, WRITES_AS_VERB));
  });
}

/** `unpin` and `redeploy` write as `pin` and `deploy` do. */
function writes(word: string, verbs: ReadonlySet<string>): boolean {
  return verbs.has(word) || verbs.has(word.replace(/^(re|un|de)/, ""));
}
