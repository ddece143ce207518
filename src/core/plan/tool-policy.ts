import type { Config } from "../config.js";
import type { ToolCall, ToolKind } from "../events.js";
import { CONJUNCTIONS, EXCEPTIONS, READS, REPORTS, WRITES, WRITES_AS_VERB } from "./tool-words.js";

type Lists = Pick<Config, "extra_exempt_tools" | "extra_write_keywords">;

/** What Plan mode takes a tool for. The user's two lists come first. */
export function planKind(tool: ToolCall, config: Lists): ToolKind {
  if (config.extra_exempt_tools.includes(tool.name)) return "read";
  const text = `${tool.name}\n${tool.description ?? ""}`.toLowerCase();
  if (config.extra_write_keywords.some((keyword) => text.includes(keyword.toLowerCase()))) return "write";
  return tool.kind ?? ((tool.read_only_hint ?? nameReads(tool.name)) ? "read" : "write");
}

/** Whether a name says that its tool only reads. Words that are not known are taken for a namespace or an object. */
function nameReads(name: string): boolean {
  // In `mcp__server__tool`, the server's name says nothing about the tool.
  const own = name.split("__").at(-1) ?? "";
  const words =
    own
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const isVerb = (word: string): boolean => READS.has(word) && !words.some((other) => EXCEPTIONS[word]?.has(other));
  const found = words.findIndex(isVerb);
  const reader = found >= 0 ? found : REPORTS.has(words.at(-1) ?? "") ? words.length - 1 : -1;

  return (
    reader >= 0 &&
    words.every((word, index) => {
      if (CONJUNCTIONS.has(words[index - 1] ?? "")) return READS.has(word);
      return !writes(word, WRITES) && (index >= reader || !writes(word, WRITES_AS_VERB));
    })
  );
}

/** `reindex` and `unpin` write as `index` and `pin` do. */
function writes(word: string, verbs: ReadonlySet<string>): boolean {
  return verbs.has(word) || verbs.has(word.replace(/^(re|un|de)/, ""));
}
