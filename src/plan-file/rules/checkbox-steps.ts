import { reasonInStatus, statusField } from "../../task/rules/todo-schema.js";
import { oneLine } from "../../text/lines.js";
import { dedented, indentOf, isFenced, type Line, titleOf } from "./markdown-lines.js";
import type { PlanStep, PlanWarning } from "./plan.js";
import { namesOneTask, stepLabel } from "./section-names.js";
import { isCheckLine } from "./step-check.js";

/** What may stand before the box, the box with one mark at most, and Kiro's star for an optional step. A link is no box. */
const BOX =
  /^([\s>]*(?:#{1,6}\s+)?(?:(?:[-*+•]|\d{1,9}[.)、])\s*){0,4}\[)(?:(\s*)([^\]\s\d[]\ufe0f?)\s*\](?![(:]|\[[^\]]*\]$)|(\s*)\])(\\?\*(?=\s))?/u;
/** What would turn a box into a link once it has a mark. */
const LINK_END = /^(?:[(:]|\[[^\]]*\]$)/;
const STRAY_BOX = /(?:^|[\s|*])\[[ xX]\](?![:([])/;
const SIGN_FOR_BOX = /^\s*[-*+] *(?:✅|❌|⬜|☐|☑)/u;
const BULLET = /^[\s>]*(?:[-*+•]|\d{1,9}[.)])\s+(?=\S)/;
/** Such as "`[-]` = cancelled". */
const LEGEND = /\[([^\]\sxX])\]`?\s*[-=:：–—|]?\s*([\p{L}'’/ ]+)/gu;

const MAX_LEGEND_ITEM = 60;

type Meaning = Pick<PlanStep, "status" | "reason">;

const DONE = /^[xX✓✔✅√☑]/u;
const KIRO: Record<string, Meaning> = { "-": { status: "in_progress" }, "~": { status: "pending" } };
const AGREED: Record<string, Meaning> = { "/": { status: "in_progress" }, "!": { status: "blocked" } };
/** Tools disagree about these. None is read as finished, so a wrong guess cannot end a task. */
const GUESSED: Record<string, Meaning> = {
  "-": { status: "in_progress" },
  "~": { status: "blocked", reason: "deferred" },
};

/** A list item that the lines below it may belong to. One with no checkbox is a group, which names a phase. */
interface OpenItem {
  indent: number;
  step?: PlanStep;
  group?: string;
  below: Line[];
}

/** Each checkbox is a step, and what is indented under it is its detail. */
export function checkboxSteps(lines: readonly Line[], path: string, warnings: PlanWarning[]): PlanStep[] {
  const marks = meaningsIn(lines, path);
  const items: OpenItem[] = [];
  let open: OpenItem[] = [];
  let unclosedFence: Line | undefined;
  let isLegend = false;

  for (const line of lines) {
    const warn = (text: PlanWarning["text"]): void => void warnings.push({ line: line.number, text });
    const box = BOX.exec(line.text);
    const above = lines[line.number - 2];
    const indent = line.heading ? line.heading.level - 7 : indentOf(line);
    if (line.kind !== "fence") unclosedFence = line.kind === "unclosed_fence" ? line : undefined;
    if (line.kind !== "fence" && line.text.trim() !== "") open = open.filter((item) => item.indent < indent);
    const owner = open.findLast(({ step }) => step);

    if (!box && line.text.trim() !== "") isLegend = /^\W*(?:(?:status )?legend|图例)\W*$/iu.test(line.text);
    const explained =
      box && isLegend && line.text.length < MAX_LEGEND_ITEM && meaningOf(line.text.slice(box[0].length));
    if (explained) {
      if (explained.status !== "completed") marks[box[3] ?? ""] = explained;
      warn((m) => m.plan.legend);
    } else if (box && unclosedFence) {
      warnings.push({ line: unclosedFence.number, text: (m) => m.plan.unclosedFence });
      unclosedFence = undefined;
    } else if (isFenced(line)) owner?.below.push(line);
    else if (box && line.text.slice(box[0].length).trim() === "") warn((m) => m.plan.noText);
    else if (box) {
      const step = stepAt(line, box, marks, warn);
      const groups = open.flatMap(({ group }) => group ?? []).join(" / ");
      const item = { indent, step: Object.assign(step, { parent: owner?.step, phase: groups }), below: [] };
      if (line.kind === "example" && above?.kind !== "example") warn((m) => m.plan.indented);
      open.push(item);
      items.push(item);
    } else {
      if (STRAY_BOX.test(line.text.replace(/`[^`]*`/g, ""))) warn((m) => m.plan.strayBox);
      if (!owner && above?.text.match(BOX) && SIGN_FOR_BOX.test(line.text)) warn((m) => m.plan.noCheckbox);
      const isBullet = BULLET.test(line.text);
      const isWrapped = line.continues && !isBullet && !isCheckLine(line.text);
      if (owner?.step && owner === items.at(-1) && owner.below.length === 0 && isWrapped)
        owner.step.content += ` ${line.text.replace(/^[\s>]*/, "").trimEnd()}`;
      else if (owner) owner.below.push(line);
      else if (isBullet)
        open.push({ indent, group: oneLine(line.text.replace(BULLET, "").replaceAll("**", "")), below: [] });
    }
  }
  return items.flatMap(({ step, below }) => (step ? Object.assign(step, { detail: dedented(below) }) : []));
}

/**
 * Where a box is no item of a tight list, as in Superpowers, the prose and code below it are its instructions though they
 * are not indented. What stands between "Task 2" and its first box goes to that box.
 */
export function addInstructions(boxes: readonly PlanStep[], lines: readonly Line[]): void {
  const ends = (line: Line): boolean =>
    !isFenced(line) && (!!line.heading || BOX.test(line.text) || /^(?:-{3,}|\*{3,})\s*$/.test(line.text));
  for (const step of boxes) {
    const line = lines[step.line - 1] as Line;
    if (step.parent || line.heading) continue;
    let end = step.line;
    while (end < lines.length && !ends(lines[end] as Line)) end++;
    const below = lines.slice(step.line, end);
    const start = below.findIndex((each) => /^\S/.test(each.text) && each.kind !== "fence");
    const above = lines[step.line - 2]?.text ?? "";
    const standsAlone = stepLabel(line.text.replace(BOX, "")) || !(BOX.test(above) || /^\s+\S/.test(above));
    const headsGroup = indentOf(lines[end] ?? line) > indentOf(line);
    const own = start >= 0 && standsAlone && !headsGroup ? below.slice(start) : [];
    const task = line.under.at(-1);
    const before = task && namesOneTask(titleOf(task)) ? lines.slice(task.number, step.line - 1) : [];
    const parts = [before.some(ends) ? undefined : dedented(before), step.detail, dedented(own)];
    step.detail = parts.filter(Boolean).join("\n\n") || undefined;
  }
}

function stepAt(
  line: Line,
  box: RegExpExecArray,
  marks: Record<string, Meaning>,
  warn: (text: PlanWarning["text"]) => void,
): PlanStep {
  const [whole, opening = "", padding = "", mark = "", space = "", optional] = box;
  const rest = line.text.slice(whole.length);
  const content = rest.replace(/^\*\*(?=\s)/, "").trim();
  const known: Meaning | undefined =
    mark === "" ? { status: "pending" } : DONE.test(mark) ? { status: "completed" } : marks[mark];
  const meaning = known ?? GUESSED[mark] ?? { status: "pending" };
  if (!known) warn((m) => m.plan.guessedMark(mark, m.status[meaning.status]));
  else if (mark === "" && /^~~.+~~/.test(content)) warn((m) => m.plan.struckOut);
  const offset = line.offset + opening.length + padding.length;
  const tick =
    !optional && LINK_END.test(rest)
      ? { offset, length: space.length + 1, done: "x] ", open: " ] " }
      : { offset, length: mark.length || Math.min(1, space.length), done: "x", open: " " };
  return { line: line.number, content, ...meaning, priority: optional ? "low" : undefined, ticks: [tick] };
}

/** A file's own legend outranks its tool's habits. */
function meaningsIn(lines: readonly Line[], path: string): Record<string, Meaning> {
  const isKiro =
    /(^|[/\\])\.kiro[/\\]/.test(path) ||
    lines.some(({ text }) => /^\s*- (_(Requirements|需求)[:：]|\[.\]\* )/.test(text));
  const explains = ({ text }: Line): boolean => !BOX.test(text) || [...text.matchAll(LEGEND)].length > 1;
  const legend = lines.filter(explains).flatMap(({ text }) =>
    [...text.matchAll(LEGEND)].flatMap(([, mark = "", words = ""]): [string, Meaning][] => {
      const meaning = meaningOf(words);
      return meaning && meaning.status !== "completed" ? [[mark, meaning]] : [];
    }),
  );
  return { ...AGREED, ...(isKiro && KIRO), ...Object.fromEntries(legend) };
}

function meaningOf(words: string): Meaning | undefined {
  if (/^\W*(?:won.?t|not (?:needed|applicable)|n\/a)/i.test(words)) return { status: "cancelled" };
  if (/^\W*partial/i.test(words)) return { status: "in_progress" };
  const [word] = /(?:in |on |not )?\p{L}+/iu.exec(words) ?? [];
  const status = statusField.find(word);
  return status && { status, reason: reasonInStatus(word) };
}
