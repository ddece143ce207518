import { oneLine } from "./lines.js";

/** It takes no room, and keeps a forge from reading `@name` as a mention or `#12` as an issue to close. */
const WORD_JOINER = "&#8288;";

/** One line of somebody's text, which renders as that text and as nothing else. */
export function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>&|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=:]|^#|(?<=^\d+)[.)]/gu, "\\$&")
    .replace(/(@(?=\w)|#(?=\d))/g, `$1${WORD_JOINER}`);
}

export function codeSpan(text: string): string {
  const line = oneLine(text);
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, padding] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + padding + line + padding + fence;
}

/** Keeps the text's line breaks. */
export function blockQuote(text: string): string {
  const lines = text
    .trim()
    .split(/\r\n?|\n/)
    .map(escapeMarkdown);
  return lines.map((line, at) => `> ${line}${line && lines[at + 1] ? "\\" : ""}`.trimEnd()).join("\n");
}
