import type { Task } from "../../task/rules/task.js";
import type { TrailEntry } from "../../trail/rules/entry.js";
import { entriesOf, requestIn } from "../../trail/rules/entry.js";
import { isStopWord } from "./sentences.js";

// Whether a session's first message is about earlier work. "Carry on" is, and "Add a Continue button" is not.

const FILLER = String.raw`(?:(?:ok(?:ay)?|so|now|right|alright|hi|hey|hello|good morning|please|pls|just|let'?s|(?:can|could|would) (?:you|we))\b[\s,.!]*)*`;
const GO_ON =
  "(?:carry on|continue|keep going|go on|go ahead|proceed|resume|pick (?:it |this |that )?(?:back )?up|take over|finish)";
const OBJECT = String.raw`(?=\s*(?:$|[.,!?;:…\n-])|\s+(?:please|where|from|with|on|up|and|it|work|working|what|(?:the|your|our|my|that|this) (?:work|task|job|plan|rest|session|previous|last|remaining))\b)`;
const CARRY_ON = new RegExp(
  [
    `^${FILLER}${GO_ON}${OBJECT}`,
    `^${FILLER}(?:next(?: step)?|status|what(?:'s| is) (?:left|next|remaining|the status)(?: to do)?|catch me up|try again)\\W*$`,
    String.raw`\bwhere (?:were|are) we\b|\bwhere (?:did )?(?:we|you|i|it|claude|codex) (?:left off|leave off|stop(?:ped)?|get to|got to)\b`,
    String.raw`\bwhat (?:were|was) (?:we|you|i) (?:doing|working on)\b|\b(?:the|our|my|your) (?:last|previous|earlier) (?:conversation|chat)\b`,
    "^(?:好的?|那|嗯|请|我们|咱们|你|[，,\\s])*(?:继续(?!按钮|键)|接着|接下去|往下做)|(?:做|进行|说|改)到哪|(?:上次|刚才|之前|昨天)(?:的|没做完的)?(?:工作|任务|会话|活)",
  ].join("|"),
  "i",
);
/** A ticket, such as `PAY-123` or `#123`. */
const TICKET = /\b(?!UTF|SHA|ISO|RFC|AES)[A-Z]{2,10}-\d+\b|#\d{2,}\b/g;
/** Any request might have these. */
const COMMON = new Set([
  "test",
  "file",
  "code",
  "make",
  "fix",
  "add",
  "bug",
  "new",
  "use",
  "work",
  "run",
  "plea",
  "upda",
  "chan",
  "func",
  "look",
  "chec",
  "writ",
  "erro",
  "typo",
]);
const SHARED_CHINESE = 4;
const MAX_COMPARED = 600;

export function asksToCarryOn(message: string): boolean {
  return CARRY_ON.test(message.slice(0, MAX_COMPARED).replaceAll("’", "'").trim());
}

/** Whether it names the work's task, one of its tickets, a file that it edited, or two words in a row of what was asked. */
export function namesWork(message: string, trail: readonly TrailEntry[], task?: Pick<Task, "slug" | "title">): boolean {
  const start = message.slice(0, MAX_COMPARED);
  const asked = [task?.title ?? "", requestIn(trail)?.text.slice(0, MAX_COMPARED) ?? ""];
  const named = (start.match(/[\w./-]*\w/g) ?? []).map((word) => word.replace(/^\.\//, ""));
  const isEdited = (name: string): boolean =>
    /[./]/.test(name) &&
    entriesOf(trail, "edit").some(({ path }) => `/${path}`.endsWith(`/${name}`) || name.endsWith(`/${path}`));
  const own = new Set(phrasesIn(start));
  return (
    named.some((name) => isEdited(name) || (name === task?.slug && name.length > 3)) ||
    asked.some((text) => phrasesIn(text).some((phrase) => own.has(phrase)))
  );
}

function phrasesIn(text: string): string[] {
  const words = (
    text
      .toLowerCase()
      .replace(/\S+:\/\/\S+/g, ".")
      .match(/[a-z\d]+|[.,;!?\n]/g) ?? []
  ).map((word) =>
    word.length > 2 && !isStopWord(word) && !COMMON.has(word.slice(0, 4)) ? word.replace(/s$/, "").slice(0, 6) : "",
  );
  const pairs = words.flatMap((word, n) => (word && words[n + 1] ? `${word} ${words[n + 1]}` : []));
  const chinese = (
    text.replace(/帮我|一下|这个|那个|请|的|修复|修改|添加|问题|代码|文件|测试/g, " ").match(/\p{Script=Han}+/gu) ?? []
  ).flatMap((run) =>
    Array.from({ length: run.length - SHARED_CHINESE + 1 }, (_, n) => run.slice(n, n + SHARED_CHINESE)),
  );
  return [...pairs, ...chinese, ...(text.match(TICKET) ?? [])];
}
