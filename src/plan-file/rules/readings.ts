import { LIMITS } from "../../errors/limits.js";
import { type Line, titleOf, titlesAbove } from "./markdown-lines.js";
import { isNamedAsWork, type Outline, type OutlineStep, outlinesOf } from "./outline-steps.js";
import type { PlanStep, Reading } from "./plan.js";
import { isAside, namesChecklist, namesCriteria } from "./section-names.js";

// A Markdown file may hold several things that look like its steps. Each is a reading.

export interface Readings {
  steps: Partial<Record<Reading, PlanStep[]>>;
  likeliest: Reading;
  /** The others that the author may have meant. */
  rivals: Reading[];
}

const holds = ({ line, end }: OutlineStep, step: PlanStep): boolean => line <= step.line && step.line <= end;

export function readingsOf(lines: readonly Line[], boxes: PlanStep[]): Readings {
  const outlines = outlinesOf(lines);
  const lineOf = (step: PlanStep): Line => lines[step.line - 1] as Line;
  const isNamed = (name: Outline): boolean => outlines[name].slice(0, 1).some((step) => isNamedAsWork(lineOf(step)));
  // Outlines are compared pair by pair, so only as far as a plan can reach.
  const startOf = (name: Outline): OutlineStep[] => outlines[name].slice(0, LIMITS.todos);
  const tabled = startOf("headings").filter((heading) => outlines.table.some((row) => holds(heading, row)));
  const work = boxes.filter((box) => !isCriterion(lines, box));
  const order: Outline[] = [
    ...(["table", "headings"] as const).slice(tabled.length * 2 > outlines.headings.length ? 0 : 1),
    ...(["sections", "table", "list"] as const).filter((name) => name === "table" || isNamed(name)),
    "sections",
    ...(work.length === 0 ? (["bullets"] as const) : []),
    "list",
  ];
  const name = order.find((each) => outlines[each].length > 1) ?? order.find((each) => outlines[each].length > 0);
  const outline = name ? outlines[name] : [];

  const bare = outline.filter((step) => !work.some((box) => holds(step, box)));
  const mixed = [...work, ...bare].sort((a, b) => a.line - b.line);
  const steps = { ...outlines, checkboxes: boxes, mixed };
  if (!name) return { steps, likeliest: "checkboxes", rivals: [] };

  const outside = work.filter((box) => !outline.some((step) => holds(step, box)));
  const boxed = outline.length - bare.length;
  const isLog = outside.some((box) => lineOf(box).under.map(titleOf).some(namesChecklist));
  // As in spec-kit, OpenSpec and Kiro.
  const haveIds = boxes.filter(({ content }) => /^\W*(?:T\d{3}|\d+\.)/.test(content)).length * 2 > boxes.length;
  const isStrong = outline.length > 1 && (name === "headings" || name === "table" || isNamed(name));

  const choose = (): Reading => {
    if (boxes.length === 0) return name;
    if (haveIds || outline.length < 2) return "checkboxes";
    if (work.length === 0) return isStrong || name === "sections" ? name : "checkboxes";
    if (!isStrong) return "checkboxes";
    // A short log of what has been done says nothing of the work that the plan goes on to describe.
    const isBehind = work.length * 2 <= bare.length && work.every(({ status }) => status === "completed");
    if (isLog) return isBehind ? "mixed" : "checkboxes";
    if (name === "list" || outside.length >= outline.length || bare.length === 0) return "checkboxes";
    return boxed <= 1 && bare.filter(({ status }) => status !== "completed").length > boxed ? name : "mixed";
  };
  const likeliest = choose();

  if (likeliest === "checkboxes")
    return { steps, likeliest, rivals: !haveIds && isStrong && bare.length > 0 ? [boxed > 0 ? "mixed" : name] : [] };
  const isElsewhere = (step: OutlineStep): boolean =>
    !outline.some((taken) => holds(taken, step) || holds(step, taken));
  // Beside "Step 1" or a table of tasks, what is merely numbered is no rival.
  const numbered = (["sections", "list"] as const).filter(
    (each) => isNamed(each) || (name !== "headings" && name !== "table"),
  );
  const plausible: Outline[] = [name === "headings" ? "phases" : "headings", "table", ...numbered];
  const others = plausible.filter((each) => startOf(each).filter(isElsewhere).length > 1);
  return { steps, likeliest, rivals: boxes.length > 0 ? ["checkboxes", ...others] : others };
}

/** It stands under a heading or a label such as "Success criteria". */
function isCriterion(lines: readonly Line[], box: PlanStep): boolean {
  let above = box.line - 2;
  while (above >= 0 && /^(?:\s|$|[-*+] ?\[|\d+[.)] )/.test(lines[above]?.text ?? "")) above--;
  const label = /^(?:[-*] )?(?:\*\*[^*]{1,40}\*\*[:：]?|[^#`]{1,40}[:：])\s*$/.exec(lines[above]?.text ?? "")?.[0];
  const [nearest = "", outer = ""] = titlesAbove(lines[box.line - 1] as Line).reverse();
  if (/^\W*step \d/i.test(box.content)) return false;
  if (/^done$/i.test(nearest)) return box.status !== "completed";
  return [label ?? "", nearest, outer].some(namesCriteria) || isAside(nearest);
}
