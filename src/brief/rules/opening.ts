import type { Messages } from "../../messages/index.js";
import { byTime, type LogEntry } from "../../session/rules/log.js";
import type { SessionState } from "../../session/rules/state.js";
import { progress } from "../../task/rules/recap.js";
import type { Task } from "../../task/rules/task.js";
import { joinLines, oneLine, truncate } from "../../text/lines.js";
import { localMinute } from "../../text/time.js";
import { entriesOf, isTrailEntry, requestIn } from "../../trail/rules/entry.js";
import { asksToCarryOn } from "./continuation.js";
import { stemsOf } from "./sentences.js";

export const MAX_OPENING = 600;
/** A shorter quotation would say too little. */
const MIN_QUOTE = 20;
/** Such a message does not say what the work is. */
const ANSWER = /^(?:yes|yeah|no|ok|okay|sure|thanks)\b|^(?:好|是|对|不)/i;

interface LastWork {
  slug: string;
  state: SessionState;
  /** Of its whole chain. */
  log: readonly LogEntry[];
  task?: Task;
  /** How many other chains there are on the branch. */
  others: number;
  /** One of those has worked since. */
  isOlder?: boolean;
}

export function openingText({ slug, state, log, task, others, isOlder }: LastWork, room: number, m: Messages): string {
  const say = m.carryOn;
  const entries = log.filter(isTrailEntry);
  const latest = entriesOf(entries, "message").findLast(
    ({ text, question, refused }) =>
      stemsOf(text).length > 1 && !ANSWER.test(text) && !question && refused === undefined && !asksToCarryOn(text),
  );
  const [request, reply] = [(latest ?? requestIn(entries))?.text, entriesOf(entries, "reply").at(-1)?.text];
  const render = (max: number): string =>
    joinLines(
      `[Taskkeel] ${lastWorkLine(state, log, m, isOlder)}${others > 0 ? ` ${say.otherCount(others)}` : ""}`,
      max >= MIN_QUOTE && request && say.request(oneLine(request, max)),
      max >= MIN_QUOTE && reply && say.lastWords(oneLine(reply, max)),
      task && say.task(oneLine(task.title, Math.max(MIN_QUOTE, max / 2)), progress(task.todos), task.slug),
      say.onlyIfMeant(m.trail.howToRead(slug)),
    );
  let max = 160;
  while (max >= MIN_QUOTE && render(max).length > room) max -= 10;
  return truncate(render(max), MAX_OPENING);
}

/** Where, when and in which agent a session last worked, and how that ended. */
export function lastWorkLine(
  { trail, agent: turn }: SessionState,
  log: readonly LogEntry[],
  m: Messages,
  isOlder = false,
): string {
  const { ending, lastWork } = m.carryOn;
  const isEvent = (entry: LogEntry): boolean =>
    entry.kind === "activity"
      ? /^(?:tool|reply)$/.test(entry.action)
      : entry.kind !== "tokens" && entry.kind !== "summary";
  const last = log.filter(isEvent).sort(byTime).at(-1);
  const stopped =
    last?.kind === "stopped" &&
    (last.error === undefined ? ending.interrupted : ending.failed(oneLine(last.error, 70)));
  const isReply = (last?.kind === "activity" ? last.action : last?.kind) === "reply";
  const isOver = turn?.state === "idle" || (isReply && turn?.state !== "working");
  const how = stopped || (isOver ? ending.replied : ending.midTurn);
  const { branch, agent, at = last?.at ?? "" } = trail ?? {};
  return lastWork(branch && oneLine(branch, 50), localMinute(at), agent, how, isOlder);
}
