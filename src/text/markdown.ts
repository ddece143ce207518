import { oneLine } from "./lines.js";

// People and models write Markdown, so their emphasis and code stay as they are. What would act on a page is made inert.

/** It takes no room, and keeps the characters on its two sides from being read together. */
const WORD_JOINER = "\u2060";
/** A tag, an image, a mention, and the number of an issue that the text would close. */
const ACTS =
  /<(?=[a-z/!?])|!(?=\[)|(?<!\w)@(?=\w)|(?<=\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +[\w./-]*)#(?=\d)/gi;
const CODE_SPAN = /((?<![\\`])`[^`|]+`(?!`))/;
const FENCE = /^```[\w+-]*$/;

/** Somebody's text as part of one line. */
export function inlineText(text: string): string {
  return inert(oneLine(text)).replace(/^(?=#+ |[-=]{3})/, WORD_JOINER);
}

export function codeSpan(text: string): string {
  const line = oneLine(text);
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, padding] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + padding + line + padding + fence;
}

/** Keeps the text's lines, lists and code blocks. A heading becomes bold, so that it cannot pose as one of ours. */
export function blockQuote(text: string): string {
  let isFenced = false;
  const lines = text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => {
      if (isFenced ? /^ {0,3}`{3,}\s*$/.test(line) : FENCE.test(line)) isFenced = !isFenced;
      else if (!isFenced) return inert(line.replace(/^\s*#+ +(.*)/, "**$1**").replace(/^\s*(?=~~~)/, WORD_JOINER));
      return line;
    });
  return lines.map((line) => `> ${line}`.trimEnd()).join("\n");
}

/** A backtick that opens no simple span could pair with a later one, and so turn code back into markup. */
function inert(line: string): string {
  const parts = line.split(CODE_SPAN);
  return parts
    .map((part, n) => (n % 2 === 1 ? part : part.replaceAll("`", "'").replace(ACTS, `$&${WORD_JOINER}`)))
    .join("");
}
