import { invalid } from "../../schema/fields.js";
import { oneLine } from "../../text/lines.js";
import { checkboxSteps } from "./checkbox-steps.js";
import { isFenced, type Line, readLines } from "./markdown-lines.js";
import { linkSteps } from "./markdown-links.js";
import { numberedSteps, stepsPassedOver } from "./numbered-steps.js";
import { takeOwnIds } from "./own-ids.js";
import type { Plan, PlanStep, PlanWarning } from "./plan.js";
import { limitSteps } from "./size-limits.js";
import { takeOutCheck } from "./step-check.js";

export async function readMarkdownPlan(source: string, path: string): Promise<Plan> {
  const lines = await readLines(source);
  const conflict = lines.find((line) => /^<{7} /.test(line.text) && !isFenced(line));
  if (conflict) throw invalid((m) => m.plan.atLine(conflict.number, m.plan.conflict));
  const warnings: PlanWarning[] = [];
  const boxes = checkboxSteps(lines, path, warnings);
  limitSteps(boxes.length);
  const steps = boxes.length > 0 ? boxes : numberedSteps(lines, warnings);
  if (boxes.length > 0) warnings.push(...stepsPassedOver(lines, boxes));
  // First, so that nothing in a command is taken for a dependency.
  for (const step of steps) takeOutCheck(step);
  takeOwnIds(steps, lines, warnings);
  linkSteps(steps, lines, warnings);

  const stepLines = new Set(steps.map(({ line }) => line));
  const headings = lines.filter((line) => line.heading && !stepLines.has(line.number));
  const [first] = headings;
  const hasTitle = first?.heading?.level === 1 && !headings.some((line) => line !== first && line.heading?.level === 1);
  setPhases(steps, lines, headings.slice(hasTitle ? 1 : 0));
  return { title: hasTitle ? plainText(first) : undefined, steps, warnings };
}

/** A phase is the path of headings above a step, less those at its start that all steps share, such as `Tasks`. */
function setPhases(steps: readonly PlanStep[], lines: readonly Line[], headings: readonly Line[]): void {
  let open: Line[] = [];
  let next = 0;
  const paths = steps.map((step) => {
    for (let line = headings[next]; line && line.number < step.line; line = headings[++next]) {
      const level = line.heading?.level ?? 0;
      open = [...open.filter(({ heading }) => (heading?.level ?? 0) < level), line];
    }
    const ownLevel = lines[step.line - 1]?.heading?.level ?? Number.POSITIVE_INFINITY;
    open = open.filter(({ heading }) => (heading?.level ?? 0) < ownLevel);
    return open;
  });
  let shared = 0;
  while (paths.every((path) => path.length > shared + 1 && path[shared] === paths[0]?.[shared]) && paths.length > 0)
    shared++;
  for (const [index, step] of steps.entries())
    step.phase =
      [...(paths[index] ?? []).slice(shared).map(plainText), step.phase].filter(Boolean).join(" / ") || undefined;
}

function plainText({ heading }: Line): string {
  return oneLine(heading?.text.replaceAll("**", "") ?? "");
}
