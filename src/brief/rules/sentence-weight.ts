import type { SpokenEntry } from "../../trail/rules/entry.js";
import type { Sentence } from "./sentences.js";

// How much a sentence is likely to matter to someone who takes over. Only the ratios count.

const CONSTRAINT =
  /\b(?:never|always|must|don['’]?t|do not|should(?:n['’]t| not)|only|avoid|without|instead|make sure|keep|no need|not allowed|important|prefer|leave)\b|不要|不能|不许|不得|别|必须|务必|只能|禁止|注意|保持/i;
const FINDING =
  /\b(?:because|since|so|cause[ds]?|turns? out|found|instead|rather|decided?|chose|recommend\w*|ruled? out|not|no|never|only|but|unrelated|actually|fail\w*|issue|problem|bug|warning|careful|beware|remain\w*|pushed|committed|pass(?:ed|es))\b|n['’]t\b|因为|原因|发现|决定|建议|排除|不是|不要|注意|问题|失败|还没/i;
const REASON =
  /\b(?:because|rather than|instead of|root cause|turns? out|ruled? out|decided|chose|warning|beware|do not|never)\b|因为|原因|决定|排除|不要/i;
const PROBLEM = /\b(?:bug|problem|fail(?:s|ed|ure)|cause|won['’]t|can['’]t|cannot|too \w+|issue)\b|问题|失败|无法/i;
const INTENT =
  /^(?:(?:now|next|first|then|ok|okay|good|great|perfect|so)\b[,.!]? )*(?:let me|let['’]s|i['’]ll|i will|i['’]m (?:going|now|\w+ing)|i need to|now )|^(?:让我|我来|我先|现在|接下来)/i;
/** What the agent means to look at says nothing, since what it then found follows. */
const LOOKING =
  /^(?:(?:now|next|first|then|also|ok|okay|good|great|perfect|so)\b[,.!]? )*(?:let me|let['’]s|i['’]ll|i need to|i['’]m going to) (?:also |now |first |quickly |start by )*(?:check|read|look|see|verify|search|find|examin|explor|inspect|trace|understand)|^(?:让我|我来|我先)(?:先|再)?(?:看|读|查|检查)/i;
/** It overturns something that the brief may hold. */
const CORRECTION =
  /\b(?:revert\w*|undo\w*|i was wrong|i mis\w+|my (?:earlier|previous|mistake)|correction|retract\w*|no longer|known limitation)\b|撤销|回退|更正|我错了/i;
const POLLING =
  /\bstill (?:running|compiling|building|waiting|going|working|pending|linking|quiet|in progress)\b|\b(?:keep|i['’]m|i['’]ll) (?:wait|poll|watch)|\bno (?:new )?(?:output|failures|red)\b|\b(?:still|is|are) (?:queued|pending)\b|^waiting\b|(?:仍|还)在(?:运行|编译|等待)/i;

/** An item of a list that is no sentence says little without the rest of its list. */
const FRAGMENT = /^(?:[-*•|]|\d+\.) .{0,90}[^.!?。！？]$/;

const BY_KIND: Record<SpokenEntry["kind"], number> = {
  message: 1.3,
  reply: 1,
  plan: 1.1,
  summary: 1,
  todos: 1,
  result: 0.7,
};

export function isConstraint({ text, isPaste }: Sentence): boolean {
  return !isPaste && CONSTRAINT.test(text);
}

export function givesReason({ text, isPaste }: Sentence): boolean {
  return !isPaste && REASON.test(text) && !POLLING.test(text) && /[.!。]$/.test(text);
}

export function isPolling({ text }: Sentence): boolean {
  return POLLING.test(text);
}

export function isProblem(sentence: Sentence | undefined): boolean {
  return sentence?.isPaste === false && PROBLEM.test(sentence.text);
}

/** What an agent means to do is soon out of date, unless it `responds` to the newest message or to a problem that it has just named. */
export function weightOf({ text, isPaste, isBold }: Sentence, kind: SpokenEntry["kind"], responds: boolean): number {
  if (isPaste) return 0.3;
  if (kind === "message") return BY_KIND.message;
  const cue = isBold || REASON.test(text) || CORRECTION.test(text) ? 2 : FINDING.test(text) ? 1.45 : 1;
  return BY_KIND[kind] * cue * formOf(text, cue, responds);
}

function formOf(text: string, cue: number, responds: boolean): number {
  if (text.split(/(?<=[.!]) (?=[A-Z])/).every((part) => LOOKING.test(part))) return cue > 1 ? 0.15 : 0;
  if (POLLING.test(text)) return 0.15;
  if (INTENT.test(text)) return responds || CORRECTION.test(text) ? 1.1 : 0.3 * cue;
  return FRAGMENT.test(text) ? 0.6 : responds ? 1.1 : 1;
}
