import { dedented, type Line } from "./markdown-lines.js";
import type { PlanStep, PlanWarning } from "./plan.js";
import { limitSteps } from "./size-limits.js";
import { isCheckLine } from "./step-check.js";

// The steps of a plan that has no checkboxes. A document may number many things, so this picks the likeliest, and names
// what it passes over.

const STEP_HEADING = /^\W*(?:(?:step|task|步骤|任务)\s*\d|第\s*[\d一二三四五六七八九十]+\s*步)/iu;
const NUMBERED_HEADING = /^\W*(?:(?:phase|stage|milestone|阶段)\s*)?\d+(?:\.\d+)*[.):：、]?\s/iu;
const NAMES_STEPS = /\b(?:steps?|plan|tasks?|implement\w*|phase|to-?do|changes|approach)\b|步骤|计划|任务|实施|阶段/i;
const LOOKS_DONE = /✅|✓|~~|[([—–-]\s*(?:done|completed?)\W*$|已完成/iu;
const SAYS_DONE = /^\W*status\W+(?:done|complete)/im;
const ITEM_NUMBER = /^\s*\d+[.)]\s*/;

export function numberedSteps(lines: readonly Line[], warnings: PlanWarning[]): PlanStep[] {
  const headingsLike = (pattern: RegExp): Line[] =>
    lines.filter(({ heading }) => heading && pattern.test(heading.text));
  const [worded, numbered] = [headingsLike(STEP_HEADING), headingsLike(NUMBERED_HEADING)];
  const items = lines.filter(({ numberedItem }) => numberedItem);
  const named = itemsUnderPlanHeadings(lines);

  const chosen =
    [
      worded.length > 1 ? worded : [],
      named.length > 1 ? named : [],
      numbered.length > 1 ? numbered : [],
      items,
      worded,
    ].find((each) => each.length > 0) ?? [];
  limitSteps(chosen.length);
  const steps = chosen.map((line) => (line.heading ? headingStep(lines, line, chosen) : itemStep(lines, line)));

  const taken = new Set(chosen);
  const firsts = items.filter((line) => line.numberedItem?.list === line.number - 1);
  const isInsideStep = (line: Line): boolean =>
    chosen.some((step) => step.heading && step.number < line.number && line.number <= sectionEnd(lines, step));
  for (const line of firsts.filter((each) => !taken.has(each) && !isInsideStep(each)))
    warnings.push({ line: line.number, text: (m) => m.plan.listLeftOut });
  for (const line of chosen === items ? firsts.slice(1) : [])
    warnings.push({ line: line.number, text: (m) => m.plan.listTakenToo });
  const [first] = chosen;
  const isUnderOtherHeading =
    chosen === items && lines.slice(0, first?.number).some(({ heading }) => (heading?.level ?? 1) > 1);
  if (first && isUnderOtherHeading && !named.includes(first))
    warnings.push({ line: first.number, text: (m) => m.plan.listTaken });
  for (const { line, content, detail = "" } of steps)
    if (LOOKS_DONE.test(content) || SAYS_DONE.test(detail)) warnings.push({ line, text: (m) => m.plan.looksDone });
  return steps;
}

/** Checkboxes always win, although a few of them may only be a closing checklist below the real steps. */
export function stepsPassedOver(lines: readonly Line[], boxes: readonly PlanStep[]): PlanWarning[] {
  const isEmpty = (heading: Line): boolean => {
    const end = sectionEnd(lines, heading);
    return !boxes.some(({ line }) => line >= heading.number && line <= end);
  };
  const headings = lines.filter((line) => line.heading && STEP_HEADING.test(line.heading.text) && isEmpty(line));
  const items = itemsUnderPlanHeadings(lines).filter(({ number }) => number < (boxes[0]?.line ?? 0));
  const passedOver = [...headings, ...items.slice(0, items.length > 1 ? 1 : 0)];
  return passedOver.map(({ number }) => ({ line: number, text: (m) => m.plan.noCheckbox }));
}

/** Those under a heading, other than the title, which says that they are the work. */
function itemsUnderPlanHeadings(lines: readonly Line[]): Line[] {
  let plannedAt: number | undefined;
  return lines.filter(({ heading, numberedItem }) => {
    if (heading && heading.level <= (plannedAt ?? 6))
      plannedAt = heading.level > 1 && NAMES_STEPS.test(heading.text) ? heading.level : undefined;
    return numberedItem && plannedAt !== undefined;
  });
}

/** The number of the section's last line. */
function sectionEnd(lines: readonly Line[], { number, heading }: Line, steps: readonly Line[] = []): number {
  for (let index = number; index < lines.length; index++) {
    const line = lines[index];
    if (line?.heading && (line.heading.level <= (heading?.level ?? 0) || steps.includes(line))) return index;
  }
  return lines.length;
}

function headingStep(lines: readonly Line[], line: Line, steps: readonly Line[]): PlanStep {
  const below = lines.slice(line.number, sectionEnd(lines, line, steps)).filter(({ kind }) => kind !== "underline");
  return { line: line.number, content: line.heading?.text ?? "", status: "pending", detail: dedented(below) };
}

function itemStep(lines: readonly Line[], line: Line): PlanStep {
  const below = lines.slice(line.number, line.numberedItem?.end);
  const wrapped = below.findIndex(({ continues, text }) => !continues || isCheckLine(text));
  const rest = wrapped < 0 ? [] : below.splice(wrapped);
  const content = [line.text.replace(ITEM_NUMBER, ""), ...below.map(({ text }) => text)]
    .map((text) => text.trim())
    .join(" ")
    .trim();
  return { line: line.number, content: content || line.text, status: "pending", detail: dedented(rest) };
}
