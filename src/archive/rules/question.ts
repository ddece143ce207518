import { startOfDay, startOfWeek } from "../../text/time.js";
import { searchTerms, type Term } from "./search.js";

// A keyword is often a whole question. Rarity does not tell its subject from its frame: in a project about a cache,
// "week" is rarer than "cache". So the words of the frame are listed.

const ENGLISH_FRAME =
  `a about again ago agree agreed an and any are at be been before can chat choice choose chose conclude
  concluded conclusion could day days decide decided decision decisions did discuss discussed discussion do does earlier
  for from had has have how i in is it last me month my of on or our please previous previously recall recently regarding
  remember remind s said say settle settled should talk talked tell that the there this to us was we week weeks were what
  when where which who why with would yesterday you your`.split(/\s+/);
const CHINESE_FRAME =
  /[我咱你]们?|上个?(?:周|星期|礼拜|月)|上次|[昨前]天|之前|以前|当时|最[近后终]|关于|对于|有关|为?什么|怎么样?|如何|哪[个些里种]|决[定策]|结论|讨论|商量|请问|还?记得|来着|[做定说]了|定的|[的了吗呢吧是啥]/g;

const ASKS_FOR_DECISION = /\b(?:deci[ds]|agree|cho[io]|chose|conclu|settle)|决[定策]|结论|定[了的]/i;
const DECIDING = "decid decision chose agreed settled go-with going-with went-with 决定 结论 采用 改用 选择";

export interface Question {
  /** The keyword as it was given. */
  all: Term[];
  /** What it is about. Text without spaces gives a term for each pair of characters, since its words cannot be told. */
  subject: Term[];
  /** Words of which the answer is likely to hold one. */
  signs: Term[];
}

export function readQuestion(keyword: string): Question {
  const all = searchTerms(keyword);
  const isFrame = ({ tokens }: Term): boolean => tokens.every((token) => ENGLISH_FRAME.includes(token));
  const words = keyword.replace(CHINESE_FRAME, " ").replace(/\p{sc=Han}+/gu, " $& ");
  const subject = searchTerms(words.replace(/[?？。！，]/g, " "))
    .filter((term) => !isFrame(term))
    .flatMap((term) => (term.prefix ? term : term.tokens.map((token) => ({ tokens: [token], prefix: false }))));
  // What is left of a word such as 目的 is no subject.
  const isLeftOver = ({ tokens: [token = ""] }: Term): boolean =>
    /^\p{sc=Han}$/u.test(token) && !all.some(({ tokens }) => tokens.join() === token);
  const whole = subject.filter((term) => !isLeftOver(term));
  const isQuestion = /[?？吗呢]|什么|怎么/.test(keyword);
  const kept = whole.length > 0 || !isQuestion ? whole : subject;
  return {
    all,
    subject: kept.length > 0 ? kept : all,
    signs: ASKS_FOR_DECISION.test(keyword) ? searchTerms(DECIDING) : [],
  };
}

/** The span of local time that a question names, such as "last week", from its start to just before its end. */
export function timeNamedIn(keyword: string, now: Date): [since: Date, before: Date] | undefined {
  const monday = startOfWeek(now);
  const month = (back: number): Date => new Date(now.getFullYear(), now.getMonth() - back);
  if (/\byesterday\b|昨天/i.test(keyword)) return [startOfDay(now, -1), startOfDay(now)];
  if (/\blast week\b|上个?(?:周|星期|礼拜)/i.test(keyword)) return [startOfDay(monday, -7), monday];
  return /\blast month\b|上个?月/i.test(keyword) ? [month(1), month(0)] : undefined;
}
