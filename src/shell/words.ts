import type { Command, CommandArgument, Redirect, SyntaxNode, WordPart } from "unbash";

// A word is a string in which two Unicode noncharacters stand for what only a run can tell.

/** Any text at all. */
export const UNKNOWN = "\uFDD0";
/** The name of a file, a commit or the like. It is trusted to hold no flag and no shell syntax. */
export const NAME = "\uFDD1";
/** Every number is as harmless as this one. */
export const NUMBER = "1";

export const isLiteral = (word: string): boolean => !/[\uFDD0\uFDD1]/.test(word);

/** A name may turn out empty, so what follows it counts too. */
export const mayHideFlag = (word: string): boolean => /^\uFDD1*\uFDD0|^\uFDD1+-/.test(word);

/** Gives the text that a variable or a substitution stands for. */
export type Expander = (part: WordPart) => string;

/** The program and its arguments. */
export function wordsOf({ name, args }: Command, expander?: Expander): string[] {
  return name ? [name, ...args].flatMap((word) => expand(word, expander)) : [];
}

/** What the shell makes of one word. A word that may become several comes back twice. */
export function expand(word: CommandArgument, expander: Expander = () => UNKNOWN): string[] {
  if (word.type === "Assignment") return [word.text];
  if (!word.parts) return [word.value];
  const pieces = word.parts.map((part) => ({ text: textOf(part, expander), splits: splits(part) }));
  const text = pieces.map((piece) => piece.text).join("");
  const splitting = pieces.filter((piece) => piece.splits && piece.text !== NUMBER);
  if (splitting.length === 0) return [text];
  return [text, splitting.some((piece) => piece.text.includes(UNKNOWN)) ? UNKNOWN : text];
}

function textOf(part: WordPart, expander: Expander): string {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
      return part.value;
    case "AnsiCQuoted":
      return part.value.includes("\0") ? UNKNOWN : part.value;
    case "DoubleQuoted":
      return part.parts.map((child) => textOf(child, expander)).join("");
    case "Glob":
      return /[$`]/.test(part.text) ? UNKNOWN : NAME;
    case "BraceExpansion":
      return /[{,}]-|[^\w{},./*-]/.test(part.text) ? UNKNOWN : NAME;
    case "ProcessSubstitution":
      return `/dev/fd/${NAME}`;
    case "ArithmeticExpansion":
      return NUMBER;
    default:
      return expander(part);
  }
}

function splits(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.some((child) => /^\$(@|\{.*@)/s.test(child.text));
  return !["Literal", "SingleQuoted", "AnsiCQuoted", "ProcessSubstitution"].includes(part.type);
}

export const isDiscarded = (path: string): boolean => /^\/dev\/(null|stdout|stderr|tty)$/.test(path);

/** Whether the node is a redirection that opens a file for writing. */
export function writesFile(node: SyntaxNode): node is Redirect {
  if (node.type !== "Redirect" || node.operator === "<" || node.operator === "<&") return false;
  const target = node.target?.value ?? "";
  return !isDiscarded(target) && !(node.operator === ">&" && /^(\d+-?|-)$/.test(target));
}
