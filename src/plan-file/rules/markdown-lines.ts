import type { Token } from "markdown-it";
import { isNumbered, stepLabel } from "./section-names.js";

/** One line of a Markdown file, and what the parser makes of it. */
export interface Line {
  /** Counts from 1. */
  number: number;
  /** Where it starts in the file's text. */
  offset: number;
  /** Comments and front matter are blanked out, so every other character keeps its place. */
  text: string;
  /** `example` is indented code outside any list. */
  kind?: "fence" | "unclosed_fence" | "example" | "underline";
  heading?: { level: number; text: string };
  /** The headings in whose sections it stands, outermost first. */
  under: readonly Line[];
  /** It goes on with the paragraph of the line above. */
  continues?: boolean;
  /** It begins an item of a list that is in no other list. `end` is the index of the line after the item. */
  item?: { end: number; isNumbered: boolean };
}

export const FRONT_MATTER = /^\ufeff?---[ \t]*\r?\n(?=[\w"'-]+[ \t]*:)[\s\S]*?\n(?:---|\.\.\.)[ \t]*(?=\r?\n|$)/;
/** A comment, unless it is quoted as code. */
const COMMENT = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|<!--(?:(?!<!--)[\s\S])*?-->/g;
const BOLD_LABEL = /^(?:✅ )?\*\*[^*\d]{2,12}[\d.]+\** ?[:：.—–-]/;

const blank = (text: string): string => text.replace(/[^\r\n]/g, " ");

export async function readLines(source: string): Promise<Line[]> {
  const { default: MarkdownIt } = await import("markdown-it");
  const parser = new MarkdownIt({ maxNesting: 200 }).disable("inline");
  parser.core.ruler.before("block", "keep_line_tokens", ({ tokens }) => {
    // Nested lists and tables make many tokens for each line, so those that tell nothing are dropped as they come.
    const push = tokens.push.bind(tokens);
    tokens.push = (...made) => push(...made.filter(tellsOfLines));
  });
  const classify = (text: string): Line[] => {
    const lines = splitLines(text);
    // People leave out the space in `-[x]`, without which it is no list item.
    const mended = lines.map((line) => line.text.replace(/^(\s*(?:[-*+]|\d+[.)]))(?=\[.?\])/, "$1 ")).join("\n");
    describeLines(lines, parser.parse(mended, {}));
    return lines;
  };

  // Fences have to be known before comments can be, and the rest only afterwards.
  const body = source.replace(FRONT_MATTER, blank);
  const first = classify(body);
  if (!body.includes("<!--")) return first;
  const prose = first.map(({ kind, text, offset }, index) => {
    const whole = body.slice(offset, first[index + 1]?.offset);
    return kind === "fence" && !text.includes("-->") ? blank(whole) : whole;
  });
  const units = body.split("");
  for (const { 0: found, index } of (body.slice(0, first[0]?.offset) + prose.join("")).matchAll(COMMENT))
    if (found.startsWith("<")) for (const [at, unit] of blank(found).split("").entries()) units[index + at] = unit;
  return classify(units.join(""));
}

export function splitLines(source: string): Line[] {
  return [...source.matchAll(/(?<=^\ufeff?|\n|\r(?!\n))(?!^\ufeff)[^\r\n]*/g)].map(({ 0: text, index }, n) => ({
    number: n + 1,
    offset: index,
    text,
    under: [],
  }));
}

/** Whether `describeLines` needs it. */
function tellsOfLines({ type, level }: Token): boolean {
  return (level <= 1 && !type.endsWith("_close")) || type === "fence" || type === "paragraph_open";
}

function describeLines(lines: Line[], tokens: readonly Token[]): void {
  for (const [index, { type, tag, level, markup, map }] of tokens.entries()) {
    const [start, end] = map ?? [0, 0];
    const [first, ...rest] = lines.slice(start, end);
    if (!first) continue;

    if (type === "fence") {
      for (const line of [first, ...rest]) line.kind = "fence";
      if (!rest.at(-1)?.text.includes(markup)) first.kind = "unclosed_fence";
    } else if (type === "code_block" && level === 0) for (const line of [first, ...rest]) line.kind = "example";
    else if (type === "paragraph_open") for (const line of rest) line.continues = true;
    else if (type === "list_item_open" && level === 1) first.item = { end, isNumbered: /[.)]/.test(markup) };
    else if (type === "heading_open" && level === 0) {
      first.heading = { level: Number(tag.slice(1)), text: tokens[index + 1]?.content ?? "" };
      for (const line of rest.slice(-1)) line.kind = "underline";
    }
  }
  // A plan that has no heading such as "Step 1" or "1. Hull" may begin paragraphs with "Step 1" in bold.
  const titles = lines.filter(isSection).map(titleOf);
  if (!titles.some((title) => stepLabel(title) || isNumbered(title)))
    for (const line of lines)
      if (!line.kind && BOLD_LABEL.test(line.text) && stepLabel(line.text))
        line.heading = { level: 6, text: line.text };
  let open: readonly Line[] = [];
  for (const line of lines) {
    const level = line.heading?.level;
    line.under = level ? open.filter(({ heading }) => (heading?.level ?? 0) < level) : open;
    open = level ? [...line.under, line] : open;
  }
}

/** The first heading, if no other has its level of 1. */
export function titleLine(lines: readonly Line[]): Line | undefined {
  const [first, ...others] = lines.filter(({ heading }) => heading);
  return first?.heading?.level === 1 && others.every(({ heading }) => heading?.level !== 1) ? first : undefined;
}

export const isFenced = ({ kind }: Line): boolean => kind === "fence" || kind === "unclosed_fence";
export const titleOf = ({ heading }: Line): string => heading?.text ?? "";

/** The document's own title says nothing of its parts. */
const isSection = ({ heading }: Line): boolean => heading !== undefined && heading.level > 1;
export const titlesAbove = ({ under }: Line): string[] => under.filter(isSection).map(titleOf);

/** In columns, with a tab as four. The marks of a quotation count as part of it. */
export function indentOf({ text }: Line): number {
  return (/^[\s>]*/.exec(text)?.[0] ?? "").replaceAll("\t", "    ").length;
}

/** The lines as one text, moved left as far as they all can be. */
export function dedented(lines: readonly Line[]): string | undefined {
  const texts = lines.map(({ text }) => text.replace(/^\s+/, (space) => space.replaceAll("\t", "    ")).trimEnd());
  const margin = texts.filter(Boolean).reduce((least, text) => Math.min(least, text.search(/\S/)), Infinity);
  const moved = texts.map((text) => text.slice(margin)).join("\n");
  return moved.replace(/^\n+/, "").trimEnd() || undefined;
}
