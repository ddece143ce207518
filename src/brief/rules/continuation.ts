import type { Task } from "../../task/rules/task.js";
import { oneLine } from "../../text/lines.js";
import { entriesOf, requestIn, type TrailEntry } from "../../trail/rules/entry.js";
import { isStopWord } from "./sentences.js";

// Whether a session's first message is about earlier work. "Carry on" is, and "Add a Continue button" is not.

const FILLER =
  "(?:(?:ok(?:ay)?|so|now|and|then|right|alright|hi|hey|please|pls|just|let'?s|(?:can|could|would) (?:you|we))\\b ?)*";
const GO_ON =
  "(?:carry on|continue|keep (?:going|working|at it)|go (?:on|ahead)|proceed|resume|pick (?:it |this |that )?(?:back )?up|take over(?: from \\w+)?|finish|do(?= the rest)|(?:get |go )?back to)";
/** Words that name no work of their own. */
const ANY_WORK =
  "(?: (?:please|up|with|on|from|it|this|that|there|here|the|your|our|my|work|working|task|job|plan|rest|session|previous|last|next|remaining|steps?|todos?|#?\\d+|(?:where|what) .*))*";
/** Each has to be a whole clause. */
const CARRY_ON = new RegExp(
  `^${FILLER}(?:${GO_ON}${ANY_WORK}|(?:continue|carry on|go on|keep going) (?:with|working on) the .*|next(?: step)?|what(?:'s| is) (?:left|next|remaining|the status)(?: to do)?|catch me up|where (?:were|are) we|what (?:were|was) (?:we|you|i) (?:doing|working on))$` +
    "|\\bwhere (?:did )?\\w+ (?:left off|leave off|stopped|got to)\\b" +
    "|^(?:好的?|那|嗯|请|我们|咱们|你)*(?:继续|繼續|接[着著]|接下去)(?:工作|(?:[做干写寫改修]|执行|完成|实现|上次|刚才|之前|昨天|剩下).*)?[吧啊呀]?$|把剩下的|(?:做|进行|说|改)到哪",
  "i",
);
/** With one of these, one word of the request is enough to name it. */
const REFERS_BACK = new RegExp(
  `\\b${GO_ON}\\b|\\b(?:yet|still|again|earlier|yesterday)\\b|继续|接着|好了吗|完了吗|刚才|上次|昨天`,
  "i",
);
/** An issue in a tracker, such as `PAY-123` or `#123`. */
const ISSUE_KEY = /\b(?!UTF|SHA|ISO|RFC|AES)[A-Z]{2,10}-\d+\b|#\d{2,}\b/g;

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
  "fini",
  "cont",
  "keep",
]);
/** A rule, such as "never change the public API", says what the work is not about. */
const PROHIBITION = /(?:\b(?:never|do not|don['’]t)\b|不要|不许|别)[^,.;!?\n，。；！？]*/gi;
const SHARED_CHINESE = 4;
const MAX_COMPARED = 600;

export function asksToCarryOn(message: string): boolean {
  const clauses = message
    .slice(0, MAX_COMPARED)
    .replaceAll("’", "'")
    .split(/[.,!?;:](?: |$)|[…\n，。！？]| - |(?<!ahead) and /);
  return clauses.some((clause) => CARRY_ON.test(oneLine(clause)));
}

/** Whether it names the work's task, one of its issues, a file that it edited, or two words in a row of what was asked. */
export function namesWork(message: string, trail: readonly TrailEntry[], task?: Pick<Task, "slug" | "title">): boolean {
  const start = message.slice(0, MAX_COMPARED);
  const asked = [task?.title ?? "", requestIn(trail)?.text.slice(0, MAX_COMPARED).replace(PROHIBITION, ".") ?? ""];
  const named = (start.match(/[\w./-]*\w/g) ?? []).map((word) => word.replace(/^\.\//, ""));
  const isEdited = (name: string): boolean =>
    /[./]/.test(name) &&
    entriesOf(trail, "edit").some(({ path }) => `/${path}`.endsWith(`/${name}`) || name.endsWith(`/${path}`));
  const isLoose = REFERS_BACK.test(start);
  const own = new Set(phrasesIn(start, isLoose));
  return (
    named.some((name) => isEdited(name) || (name === task?.slug && name.length > 3)) ||
    asked.some((text) => phrasesIn(text, isLoose).some((phrase) => own.has(phrase)))
  );
}

function phrasesIn(text: string, isLoose: boolean): string[] {
  const words = (
    text
      .toLowerCase()
      .replace(/\S+:\/\/\S+/g, ".")
      .match(/[a-z\d]+|[.,;!?\n]/g) ?? []
  ).map((word) =>
    word.length > 2 && !isStopWord(word) && !COMMON.has(word.slice(0, 4)) ? word.replace(/s$/, "").slice(0, 6) : "",
  );
  const pairs = words.flatMap((word, n) => (word && words[n + 1] ? `${word} ${words[n + 1]}` : []));
  const length = isLoose ? SHARED_CHINESE - 1 : SHARED_CHINESE;
  const chinese = (
    text.replace(/帮我|一下|这个|那个|请|的|修复|修改|添加|问题|代码|文件|测试/g, " ").match(/\p{Script=Han}+/gu) ?? []
  ).flatMap((run) => Array.from({ length: run.length - length + 1 }, (_, n) => run.slice(n, n + length)));
  return [...(isLoose ? words.filter(Boolean) : pairs), ...chinese, ...(text.match(ISSUE_KEY) ?? [])];
}
