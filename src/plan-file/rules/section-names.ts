// What the words of a heading or a label say about what stands below it.

export const STEP_WORD =
  "step|task|phase|stage|milestone|session|sprint|iteration|步骤|任务|阶段|里程碑|步驟|任務|階段|フェーズ|ステップ|фаза|этап|шаг|fase|etapa|paso|schritt|étape";
const NUMERALS = "一二三四五六七八九十";
const STEP_LABEL = new RegExp(
  String.raw`^[^\p{L}\p{N}]*(?:\d[\d.]* )?((?:${STEP_WORD})\s*(?:\d+(?:\.\d+)*[a-z]?|[a-z]\d*(?=\s*[:：.—–-]))|(?:fix|change|修复|改动)\s*(?:\d+|[a-z])(?=[:：]))`,
  "iu",
);
const CHINESE_LABEL = new RegExp(
  String.raw`^(?:第\s*([\d${NUMERALS}]+)\s*(步|阶段)|(步骤|任务|阶段|里程碑)\s*([${NUMERALS}]+))[\s:：、]*`,
);
const ASIDE =
  /^(?:(?:key|design|development|guiding|core|executive|technical|implementation|critical|files?|current) )*(?:summary|overview|background|context|(?:non.)?goals?|objectives?|principles|decisions|constraints|assumptions|considerations|risks?|notes|references|problem|(?<= )state|files(?: (?:to \w+|changed|modified|touched))?|out of scope|open questions|decision log|rollback(?: plan)?|do not|don.?ts?|what .*not .*)(?: ?(?:and |[&/(]).*)?$|^do not\b|^.{0,4}(?:原则|背景|概述|目标|风险.{0,4}|注意事项|参考.{0,2}|总结|文件清单|问题分析)$/i;
const CRITERIA =
  /criteria|acceptance|definition of done|done when|verif(?:y|ication)|validation|\btest(?:s|ing)?(?: (?:list|plan|cases|checklist|steps|strategy))?$|prerequisites|验收|验证|确认|标准|测试(?:清单|用例|计划|要点)/i;
/** "Update the tests" is work, though "Tests" lists criteria. */
const ORDERS_WORK =
  /^(?:[\w-]+[:：] )?(?:add|write|create|update|remove|delete|fix|implement|migrate|refactor|extend)\s/i;
const NAMES_WORK =
  /\b(?:steps?|plan|tasks?|implementation|phases?|to-?dos?|changes|approach|order)\b|顺序|步骤|计划|任务|实施|阶段/i;
const ONLY_NAMES_WORK =
  /^(?:(?:implementation|execution|proposed|concrete|detailed|work|steps|plan|of|tasks|order|changes) ?)+$|^.{0,2}(?:步骤|计划|任务)$/i;

/** Without its number, its emphasis and its emoji. */
function bare(text: string): string {
  return text
    .replaceAll("*", "")
    .replace(/^[^\p{L}]*(?:[一二三四五六七八九十]+、)?/u, "")
    .replace(/[:：]\s*$/, "")
    .trim();
}

/** "阶段二" and "第二阶段" become "阶段2：", so that they have an id like any other step. */
export function withDigits(title: string): string {
  return title.replace(CHINESE_LABEL, (_, before?: string, unit?: string, word?: string, after?: string) => {
    const numeral = before ?? after ?? "";
    const [tens = "", ones = ""] = numeral.includes("十") ? numeral.split("十") : ["零", numeral];
    const digit = (text: string): number => (text ? NUMERALS.indexOf(text) + 1 : 0);
    return `${word ?? (unit === "步" ? "步骤" : unit)}${Number(numeral) || 10 * (tens ? digit(tens) : 1) + digit(ones)}：`;
  });
}

/** Such as "phase 2". */
export function stepLabel(title: string): string | undefined {
  return STEP_LABEL.exec(withDigits(title.replace(/^[^\p{L}\p{N}]+/u, "")))?.[1]?.toLowerCase();
}

/** Such as "Task 2" or "Step 2", which a plan splits into steps too small to stand alone. */
export const namesOneTask = (title: string): boolean => /^(?:task|step|任务|步骤)/.test(stepLabel(title) ?? "");
export const isNumbered = (title: string): boolean =>
  /^\W*(?:(?:T|TASK|US)-?)?\d{1,3}(?:\.\d+)*(?:[.):]?\s|[：、]|\.(?=\p{L}))/u.test(title);
export const isAside = (title: string): boolean => ASIDE.test(bare(title));
export const namesCriteria = (title: string): boolean =>
  !stepLabel(title) && CRITERIA.test(bare(title)) && !ORDERS_WORK.test(bare(title));
export const namesChecklist = (title: string): boolean => /^(?:progress|to-?dos?|进度)$/i.test(bare(title));

/** "2. Schema changes" is one step, and "2. Implementation steps" holds them all. */
export function namesWork(title: string): boolean {
  if (isAside(title) || namesCriteria(title)) return false;
  return (isNumbered(title) ? ONLY_NAMES_WORK : NAMES_WORK).test(bare(title));
}
