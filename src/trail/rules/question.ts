import { joinLines, oneLine } from "../../text/lines.js";

// "Yes, the second one" says nothing once the reply that it answers has been compacted away.

/** What a reply of the model ended by asking. `options` is the list that came with it. */
export interface Question {
  text: string;
  options?: string;
}

const SHORT_ANSWER = 80;
const MAX_QUESTION = 200;
const MAX_OPTION = 70;
const MAX_OPTIONS = 6;
/** A question further from the end than this was rhetorical. */
const CLOSING_LINES = 12;

const ASKS =
  /[?？](?![\w=.?[])|\b(?:let me know|tell me) (?:which|if|whether)\b|\b(?:pick|choose) one\b|请(?:选择|告诉|确认)/i;
const ADDRESSES_USER =
  /\b(?:you|your|should (?:I|we)|shall|which|want me|OK to)\b[^.!]*[?？]|\?.*\b(?:1|a)\)|let me know (?:which|whether)|tell me|(?:pick|choose) one|[吗哪]|是否|还是|请(?:选择|告诉|确认)/i;
const NUMBERED = /^(?:#+ )?(?:(?:option|approach|方案) ?(?:\w\b|[一二三四五六])|\(?(?:\d|[a-f])[.)、](?!\d))/i;
const FIRST_NUMBER = /^(?:#+ )?(?:(?:option|approach|方案) ?|\()?[1a一]/i;
const BULLET = /^[-*•] /;
const NAMES_OPTION =
  /\b(?:\d|first|second|third|fourth|last|former|latter|both|option)\b|^\W*[a-f]\W*$|第.|方案|前者|后者|都/i;

export function closingQuestion(reply: string): Question | undefined {
  const all = reply.replaceAll("**", "").split("\n").filter(Boolean);
  const asking = all.findLastIndex((line, index) => index >= all.length - CLOSING_LINES && ASKS.test(line));
  // In "Shall I:" with a list below it, the question mark closes the last option.
  const start = all.findLastIndex((line, index) => index <= asking && !NUMBERED.test(line) && !BULLET.test(line));
  if (asking < 0) return undefined;
  const leadsIn = start < asking && /[:：?？]$/.test(all[start] ?? "");
  const sentences = (all[leadsIn ? start : asking] ?? "").split(/(?<=[.!?] |[。！？])/);
  const asksAt = sentences.findIndex((sentence) => ASKS.test(sentence));
  const firstAsking = Math.max(0, asksAt);
  // "Which do you prefer?" needs the sentence before it, which has the choices.
  const from = /\bwhich\b|哪/i.test(sentences[firstAsking] ?? "") ? Math.max(0, firstAsking - 1) : firstAsking;
  const text = oneLine(sentences.slice(from).join(""), MAX_QUESTION);

  const numbered = all.filter((line) => NUMBERED.test(line));
  const listStart = numbered.findLastIndex((line) => FIRST_NUMBER.test(line));
  const lastList = numbered.slice(Math.max(0, listStart));
  const listed = lastList.length > 1 ? lastList : all.slice(-CLOSING_LINES).filter((line) => BULLET.test(line));
  const options = listed
    .slice(0, MAX_OPTIONS)
    .map((line) => oneLine(line, MAX_OPTION))
    .join(" ");
  // "Shall I do these?" is about the list below it, whatever the answer.
  const pointsAtList = /\b(?:these|following)\b|以下|这些/i.test(text);
  return leadsIn || pointsAtList ? { text: `${text} ${options}` } : { text, options: options || undefined };
}

/** Whether a reply leaves the next word to the user. Options, or a line or two of advice, may follow its question. */
export function asksUser(reply: string): boolean {
  const lines = reply
    .slice(-3000)
    .replace(/```[\s\S]*?```|`[^`\n]*`/g, "code")
    .replaceAll("**", "")
    .split("\n")
    .filter((line) => line.trim() !== "");
  const at = lines.findLastIndex((line) => ASKS.test(line));
  const [asking = "", ...after] = at < 0 ? [] : lines.slice(at);
  const isOption = (line: string): boolean => NUMBERED.test(line) || BULLET.test(line) || /^[\s|]/.test(line);
  if (at < 0 || after.filter((line) => !isOption(line)).length > 2) return false;
  const endsInQuestion = /[?？][^\p{L}\p{N}]*$/u.test(asking);
  return (endsInQuestion && (after.length === 0 || after.some(isOption))) || ADDRESSES_USER.test(asking);
}

/** What has to be kept with a message for it to make sense. A longer message speaks for itself. */
export function questionAnswered(message: string, question: Question | undefined): string | undefined {
  if (!question || message.length > SHORT_ANSWER) return undefined;
  return oneLine(joinLines(question.text, NAMES_OPTION.test(message) && question.options));
}
