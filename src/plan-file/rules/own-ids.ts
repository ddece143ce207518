import { groupBy } from "../../text/group-by.js";
import type { Line } from "./markdown-lines.js";
import type { PlanStep, PlanWarning } from "./plan.js";
import { STEP_WORD } from "./section-names.js";

// The ids that a Markdown plan gives its steps.

/** Such as `T014`, `US-007:`, `2.3`, `[T014]`, `**Step 4:**` or `**1. Rig the mast**`. */
const OWN_ID = new RegExp(
  String.raw`^(?:✅\s*)?(\*\*)?(?:(?:${STEP_WORD})\s*)?\[?((?:([a-z]{1,8}[-_]?))?(\d{1,6}(?:\.\d{1,3}){0,4}[a-z]?))\]?(?:[.):](?!\d)|[：、])?(\*\*)?:?(?:(?<=[：、])|\s+)(?:[-–—]\s+)?(?=\S)`,
  "iu",
);
const LIST_NUMBER = /^\s*(\d{1,6})[.)]/;

/** Moves each step's id out of its text. `S3` in "S3 bucket" looks like one too, so ids are believed only as a series. */
export function takeOwnIds(steps: readonly PlanStep[], lines: readonly Line[], warnings: PlanWarning[]): void {
  const found = steps.flatMap((step) => {
    const [whole, opens, key, prefix = "", number = "", closes] = OWN_ID.exec(step.content) ?? [];
    // A bare number is as often a count, as in "3 retries", and P1 is a priority.
    if (!whole || !key || /^p\d$/i.test(key) || (/^\d+$/.test(key) && whole.trim() === key)) return [];
    const rest = (opens && !closes ? "**" : "") + step.content.slice(whole.length);
    return { step, key, rest, prefix, isPadded: prefix !== "" && number.startsWith("0") && number.length > 1 };
  });

  const topLevel = steps.filter(({ parent }) => !parent).length;
  for (const [, candidates] of groupBy(found, ({ prefix }) => prefix.toLowerCase())) {
    const firsts = new Map(candidates.toReversed().map((each) => [each.key.toLowerCase(), each]));
    const repeats = candidates.filter((each) => firsts.get(each.key.toLowerCase()) !== each);
    const isSeries = candidates.length === steps.length || (firsts.size > 1 && candidates.length * 5 >= topLevel);
    if (!candidates.some(({ isPadded }) => isPadded) && (!isSeries || repeats.length * 4 > candidates.length)) continue;
    for (const { step, key, rest } of firsts.values()) Object.assign(step, { key, content: rest });
    for (const { step, key } of repeats) warnings.push({ line: step.line, text: (m) => m.plan.repeatedId(key) });
  }
  if (steps.every(({ key }) => key === undefined)) takeListNumbers(steps, lines);
}

/** A list may restart, or number every item 1. Then its numbers name nothing. */
function takeListNumbers(steps: readonly PlanStep[], lines: readonly Line[]): void {
  const top = steps.filter(({ parent }) => !parent);
  const numbers = top.map(({ line }) => LIST_NUMBER.exec(lines[line - 1]?.text ?? "")?.[1]);
  if (numbers.includes(undefined) || new Set(numbers).size < top.length) return;
  for (const [index, step] of top.entries()) step.key = numbers[index];
}
