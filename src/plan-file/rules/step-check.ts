import { TaskkeelError } from "../../errors/errors.js";
import { LIMITS } from "../../errors/limits.js";
import { oneLine } from "../../text/lines.js";
import type { PlanStep } from "./plan.js";

// A step names its check as (check: `npm test`) on its own line, or as "- Check: `npm test`" below it. Without the
// backticks it is prose, such as "Check: the page loads".

/** As in Markdown, it ends at the first run of as many backticks as it began with. */
const CODE = /(`+)(?!`)((?:(?!(?<!`)\1(?!`)).)+)(?<!`)\1/.source;
const LABELLED = /(?:\*\*)?(?:check|verify|检查|验证)(?:\*\*)?\s*[:：](?:\*\*)?\s*/.source + CODE;
const IN_TEXT = new RegExp(`(?<!\\s)\\s*[(（]${LABELLED}[)）]`, "i");
const IN_DETAIL = new RegExp(`^[ \\t]*(?:[-*+] +)?${LABELLED}[.。]?[ \\t]*(?:\\n|$)`, "gim");

/** Such a line is never the wrapped end of the step's text above it. */
export function isCheckLine(text: string): boolean {
  return text.search(IN_DETAIL) === 0;
}

/**
 * Moves a check from the step's text or detail into its `check`. Several have to pass one after the other. The text comes
 * as it was written, since spaces count in a command, and is left as one line.
 */
export function takeOutCheck(step: PlanStep): void {
  const found = [IN_TEXT.exec(step.content), ...(step.detail ?? "").matchAll(IN_DETAIL)];
  const commands = [step.check, ...found.map((match) => match?.[2]?.trim())].filter(Boolean);
  step.content = oneLine(step.content.replace(IN_TEXT, "")) || oneLine(step.content);
  if (commands.length === 0) return;
  step.check = commands
    .map((each) => (commands.length > 1 && /[;|&]|\bcd\b/.test(each ?? "") ? `(${each})` : each))
    .join(" && ");
  step.detail = step.detail?.replace(IN_DETAIL, "").trimEnd() || undefined;
  if (step.check.length > LIMITS.check)
    throw new TaskkeelError("limit_exceeded", (m) => m.plan.atLine(step.line, m.tooLong("check", LIMITS.check)));
}
