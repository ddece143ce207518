import { oneLine, safeCut } from "../../text/lines.js";

export interface Sentence {
  text: string;
  /** It is code or a pasted log. */
  isPaste: boolean;
  /** Its author has put a whole statement of it in bold. */
  isBold: boolean;
  /** The stems of the words that carry its meaning. */
  words: string[];
}

const MIN_SENTENCE = 28;
const MAX_SENTENCE = 420;
/** A heading or a lead-in up to this long says nothing without what follows. */
const MAX_LEAD_IN = 70;
const SENTENCE_END = /(?<=[^\d\s][.!?]|\w\w[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|[A-Z])\.) +(?=[^a-z])|(?<=[。！？])/;
const LOG_LINE =
  /^(?:at \S+ ?\(|at \S+:\d|\[?\d{4}-\d\d-\d\d|\[?\d\d:\d\d:\d\d|File "|@@|[$>] |\[?(?:INFO|DEBUG|WARN|TRACE)\b|[│├└╭╰])/;
const STOP_WORDS = new Set(
  `the and for that this with from have has had was were are been being will would should could can not but you your our
  its they them their there then than when what which while where who how why all any also just now let into onto out over
  about after before again some such only very more most other each both does did doing done here these those need needs
  like want going get got see one`.split(/\s+/),
);

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** A text's sentences, each on one line and without Markdown's emphasis, fences and rules. */
export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let [isFenced, leadIn] = [false, ""];
  let bold: string[] = [];
  const add = (whole: string, isPaste: boolean): void => {
    const isBold = bold.some((words) => whole.includes(words));
    for (const part of inParts(whole)) sentences.push({ text: part, isPaste, isBold, words: stemsOf(part) });
  };
  // A table's heading is the line above its rule.
  for (const raw of text.replace(/^\|.*\n(?=\|[-|: ]+$)/gm, "").split("\n")) {
    bold = raw.split("**").flatMap((words, n) => (n % 2 && isStatement(words) ? words.slice(0, MIN_SENTENCE) : []));
    const line = oneLine(
      isFenced ? raw : raw.replace(/\*\*(\S.*?)\*\*/g, "$1").replace(/\[([^\]]+)\]\(\/[^)]*\)/g, "$1"),
    );
    if (line.startsWith("```")) isFenced = !isFenced;
    if (/^```|^::[\w-]+\{|^[-|:=*_ ]*$/.test(line)) continue;
    if (
      isFenced ||
      LOG_LINE.test(line) ||
      (line.length > 30 && (line.match(/[\p{L} ]/gu)?.length ?? 0) < line.length * 0.6)
    ) {
      add(oneLine(`${leadIn} ${line}`), leadIn === "");
      leadIn = "";
    } else if (/^#+ |[:：]$/.test(line) && leadIn.length + line.length <= MAX_LEAD_IN) {
      leadIn = oneLine(`${leadIn} ${line.replace(/^#+ (.*?):?$/, "$1:")}`);
    } else {
      for (const [n, each] of splitLine(line).entries()) add(oneLine(`${n === 0 ? leadIn : ""} ${each}`), false);
      leadIn = "";
    }
  }
  add(leadIn, false);
  return sentences;
}

/** A label or a title in bold is short, or has a colon. */
function isStatement(text: string): boolean {
  return text.length >= MIN_SENTENCE && !/[:：?]/.test(text);
}

/** A very short sentence means nothing alone, and stays with the one before it. A table's row is one sentence. */
function splitLine(line: string): string[] {
  const joined: string[] = [];
  for (const part of line.startsWith("|") ? [line] : line.split(SENTENCE_END)) {
    const last = joined.at(-1) ?? "";
    const isJoined =
      last !== "" &&
      Math.min(last.length, part.length) < MIN_SENTENCE &&
      last.length < 4 * MIN_SENTENCE &&
      /[.!?]$/.test(last) &&
      !part.endsWith("?");
    joined.push(isJoined ? `${joined.pop()} ${part}` : part);
  }
  return joined;
}

/** What has no sentence ends is cut between words. */
function inParts(text: string): string[] {
  const parts: string[] = [];
  for (let rest = text; rest !== ""; ) {
    const space = rest.lastIndexOf(" ", MAX_SENTENCE / 2);
    const end = rest.length <= MAX_SENTENCE ? rest.length : space > 0 ? space : safeCut(rest, MAX_SENTENCE / 2);
    parts.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return parts;
}

export function stemsOf(text: string): string[] {
  const found = text.toLowerCase().match(/\p{Script=Han}{1,2}|(?:(?!\p{Script=Han})\p{L}){3,}|\d+/gu) ?? [];
  return [
    ...new Set(found.filter((word) => !isStopWord(word)).map((word) => (word.length > 12 ? word : word.slice(0, 6)))),
  ];
}
