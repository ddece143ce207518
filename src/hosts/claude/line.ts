import { typedByUser } from "../hooks/injected-text.js";
import { textOf } from "../hooks/json-lines.js";
import { INJECTIONS } from "./injections.js";

export interface Block {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  is_error?: boolean;
  content?: unknown;
}

/** One line of a transcript. Those of the conversation form a tree, through `parentUuid`. */
export interface Line {
  type?: string;
  subtype?: string;
  uuid?: string;
  parentUuid?: string | null;
  /** What a compaction follows. Its `parentUuid` is null. */
  logicalParentUuid?: string;
  timestamp?: string;
  sessionId?: string;
  cwd?: string;
  gitBranch?: string;
  isSidechain?: boolean;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  isApiErrorMessage?: boolean;
  message?: { model?: string; content?: string | Block[] };
  toolUseResult?: unknown;
  attachment?: { type?: string; prompt?: unknown; isMeta?: boolean };
  operation?: string;
  content?: unknown;
}

export function blocksIn({ message }: Line, type: string): Block[] {
  return Array.isArray(message?.content) ? message.content.filter((block) => block.type === type) : [];
}

export function elementIn(text: string, name: string): string | undefined {
  const [start, end] = [text.indexOf(`<${name}>`), text.lastIndexOf(`</${name}>`)];
  return start >= 0 && end > start ? text.slice(start + name.length + 2, end).trim() : undefined;
}

/** A message or a notice that comes in the middle of a turn is an attachment. */
export function textIn({ attachment, message }: Line): string {
  return textOf(attachment?.type === "queued_command" ? attachment.prompt : message?.content);
}

/** What the user typed for the model. A command that only the host handles, such as `/model`, starts with its name. */
export function promptIn(line: Line): string | undefined {
  const { type, isMeta, attachment, isCompactSummary, isSidechain } = line;
  if (type === "assistant" || isMeta || attachment?.isMeta || isCompactSummary || isSidechain) return undefined;
  const text = textIn(line);
  if (!text.startsWith("<command-message>")) return typedByUser(text, INJECTIONS);
  return [elementIn(text, "command-name"), elementIn(text, "command-args")].filter(Boolean).join(" ") || undefined;
}
