import { invalid } from "../../schema/fields.js";
import { oneLine } from "../../text/lines.js";
import { addInstructions, checkboxSteps } from "./checkbox-steps.js";
import { readCursorPlan } from "./cursor-plan.js";
import { readGsdPlan } from "./gsd-plan.js";
import { linkByText } from "./links.js";
import { FRONT_MATTER, isFenced, type Line, readLines, titleLine, titleOf, titlesAbove } from "./markdown-lines.js";
import { isNamedAsWork } from "./outline-steps.js";
import { takeOwnIds } from "./own-ids.js";
import { MARKDOWN_READINGS, type Plan, type PlanStep, type PlanWarning } from "./plan.js";
import { type Readings, readingsOf } from "./readings.js";
import { limitSteps } from "./size-limits.js";
import { takeOutCheck } from "./step-check.js";

const SHOWN_STEPS = 3;

/** With no `wanted` reading it takes the likeliest. */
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
  if (!wanted) warnings.push(...doubtsAbout(readings, lines));

  takeOwnIds(steps, lines, warnings);
  linkByText(steps, lines, warnings);
  addInstructions(boxes, lines);
  for (const step of steps) takeOutCheck(step, warnings);

  const stepLines = new Set(steps.map(({ line }) => line));
  const title = titleLine(lines.filter((line) => !stepLines.has(line.number)));
  const headings = lines.filter((line) => line.heading && line !== title && !stepLines.has(line.number));
  setPhases(steps, lines, new Set(headings));
  return { title: title && plainText(title), reading, steps, warnings };
}

/** Names the other readings that the author may have meant, or else says so if the steps were only numbered. */
function doubtsAbout({ steps, likeliest, rivals }: Readings, lines: readonly Line[]): PlanWarning[] {
  if (rivals.length > 0)
    return [likeliest, ...rivals].map((name) => {
      const found = steps[name] ?? [];
      const shown = found.slice(0, SHOWN_STEPS).map(({ content }) => oneLine(content, 40));
      const list = [...shown, ...(found.length > SHOWN_STEPS ? ["…"] : [])].join("; ");
      const say = name === likeliest ? "readAs" : "couldBeReadAs";
      return { line: found[0]?.line ?? 1, text: (m) => m.plan[say](name, found.length, list) };
    });
  if (likeliest !== "list" && likeliest !== "sections") return [];
  const numbered = steps[likeliest]?.flatMap(({ line }) => lines[line - 1] ?? []) ?? [];
  const guessed =
    numbered.find((line) => !isNamedAsWork(line) && titlesAbove(line).length > 0) ??
    numbered.slice(1).find(({ text }) => /^\s*1[.)]/.test(text));
  return guessed ? [{ line: guessed.number, text: (m) => m.plan.listTaken }] : [];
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

const plainText = (line: Line): string => oneLine(titleOf(line).replaceAll("**", ""));
