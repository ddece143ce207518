import { invalid } from "../../schema/fields.js";
import { oneLine } from "../../text/lines.js";
import { addInstructions, checkboxSteps } from "./checkbox-steps.js";
import { readCursorPlan } from "./cursor-plan.js";
import { readGsdPlan } from "./gsd-plan.js";
import { FRONT_MATTER, isFenced, type Line, readLines, titleLine } from "./markdown-lines.js";
import { linkSteps } from "./markdown-links.js";
import { isNamedAsWork } from "./outline-steps.js";
import { takeOwnIds } from "./own-ids.js";
import { MARKDOWN_READINGS, type Plan, type PlanStep, type PlanWarning } from "./plan.js";
import { readingsOf } from "./readings.js";
import { limitSteps } from "./size-limits.js";
import { takeOutCheck } from "./step-check.js";

const SHOWN_STEPS = 3;

/** With no `wanted` reading it takes the likeliest, and names the others that the author may have meant. */
export async function readMarkdownPlan(source: string, path: string, wanted?: string): Promise<Plan> {
  const lines = await readLines(source);
  const conflict = /^<{7} /m.test(FRONT_MATTER.exec(source)?.[0] ?? "")
    ? lines[0]
    : lines.find((line) => /^<{7} /.test(line.text) && !isFenced(line));
  if (conflict) throw invalid((m) => m.plan.atLine(conflict.number, m.plan.conflict));
  const certain =
    ((wanted ?? "cursor") === "cursor" && (await readCursorPlan(source))) ||
    ((wanted ?? "gsd") === "gsd" && readGsdPlan(source, lines));
  if (certain) return certain;

  const aboutBoxes: PlanWarning[] = [];
  const boxes = checkboxSteps(lines, path, aboutBoxes);
  limitSteps(boxes.length);
  const readings = readingsOf(lines, boxes);
  const reading = MARKDOWN_READINGS.find((name) => name === wanted) ?? readings.likeliest;
  const steps = wanted && wanted !== reading ? [] : (readings.steps[reading] ?? []);
  limitSteps(steps.length);
  const warnings = reading === "checkboxes" || reading === "mixed" ? aboutBoxes : [];
  if (!wanted && readings.rivals.length > 0)
    for (const name of [reading, ...readings.rivals]) {
      const found = readings.steps[name] ?? [];
      const shown = found.slice(0, SHOWN_STEPS).map(({ content }) => oneLine(content, 40));
      const list = [...shown, ...(found.length > SHOWN_STEPS ? ["…"] : [])].join("; ");
      const say = name === reading ? "readAs" : "couldBeReadAs";
      warnings.push({ line: found[0]?.line ?? 1, text: (m) => m.plan[say](name, found.length, list) });
    }
  const isUnnamed = ({ line }: PlanStep): boolean =>
    !isNamedAsWork(lines[line - 1] as Line) && !!lines[line - 1]?.under.some(({ heading }) => heading?.level !== 1);
  const restarts = ({ line }: PlanStep, index: number): boolean =>
    index > 0 && /^\s*1[.)]/.test(lines[line - 1]?.text ?? "");
  const guessed =
    reading === "list" || reading === "sections" ? (steps.find(isUnnamed) ?? steps.find(restarts)) : undefined;
  if (!wanted && guessed && warnings.length === 0) warnings.push({ line: guessed.line, text: (m) => m.plan.listTaken });

  takeOwnIds(steps, lines, warnings);
  linkSteps(steps, lines, warnings);
  addInstructions(boxes, lines);
  for (const step of steps) takeOutCheck(step, warnings);

  const stepLines = new Set(steps.map(({ line }) => line));
  const title = titleLine(lines.filter((line) => !stepLines.has(line.number)));
  const headings = lines.filter((line) => line.heading && line !== title && !stepLines.has(line.number));
  setPhases(steps, lines, new Set(headings));
  return { title: title && plainText(title), reading, steps, warnings };
}

/** A phase is the path of headings above a step, less those at its start that all steps share, such as `Tasks`. */
function setPhases(steps: readonly PlanStep[], lines: readonly Line[], headings: ReadonlySet<Line>): void {
  const paths = steps.map(({ line }) => lines[line - 1]?.under.filter((above) => headings.has(above)) ?? []);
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
