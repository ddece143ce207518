import { LIMITS } from "../../errors/limits.js";
import { invalid } from "../../schema/fields.js";
import type { PlanFileLink } from "../../task/rules/task.js";
import { truncate } from "../../text/lines.js";
import { readJsonPlan } from "./json-plan.js";
import { readMarkdownPlan } from "./markdown-plan.js";
import type { Plan, PlanStep, PlanWarning } from "./plan.js";
import { limitLines } from "./size-limits.js";

/** `source` is the file's text as it is, with any byte order mark and line ends, so that ticks land in the right place. */
export async function readPlan(source: string, { path, tag, reading }: PlanFileLink): Promise<Plan> {
  limitLines(source, /\r\n?|\n/g);
  const plan =
    /\.json$/i.test(path) || /^\s*\{\s*"/.test(source)
      ? readJsonPlan(source, tag)
      : await readMarkdownPlan(source, path, reading);
  if (plan.steps.length === 0) {
    throw invalid((m) =>
      [m.plan.noSteps, ...plan.warnings.slice(0, 3).map(({ line, text }) => m.plan.atLine(line, text(m)))].join(" "),
    );
  }
  const warnings = [...plan.warnings, ...plan.steps.flatMap(cutToLimits)];
  return { ...plan, warnings: warnings.sort((a, b) => a.line - b.line) };
}

/** Nothing is lost by this, since the file still has it all. */
function cutToLimits(step: PlanStep): PlanWarning[] {
  const isCut = step.content.length > LIMITS.todo || (step.detail ?? "").length > LIMITS.detail;
  step.content = truncate(step.content, LIMITS.todo);
  step.detail &&= truncate(step.detail, LIMITS.detail);
  step.phase &&= truncate(step.phase, LIMITS.phase);
  return isCut ? [{ line: step.line, text: (m) => m.plan.cutShort }] : [];
}
