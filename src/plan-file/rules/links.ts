import { oneLine } from "../../text/lines.js";
import { isFenced, type Line } from "./markdown-lines.js";
import type { PlanStep, PlanWarning } from "./plan.js";
import { CODE } from "./step-check.js";

// Which steps a step waits for: as a format lists them, or as the text of a Markdown plan says.

const ID = String.raw`(?:[a-z]{1,8}[-_]?)?\d+(?:\.\d+)*[a-z]?`;
const RANGE = new RegExp(String.raw`(${ID})(?:\s*(?:-|–|\.\.|to|through)\s*(${ID}))?`, "gi");
/** The words open a clause, or follow the id that they are about, so "no longer depends on" is none. */
const CLAUSE = new RegExp(
  String.raw`(?:(?:^|[(（[,;.，；。—–]|\s-|^\s*[-*+])[\s*_]*|\b(${ID})[*\s]+)(?:depends on|blocked by|dependencies|(?<=\()after|依赖于?)[\s:：*_]*((?:[^()（）\]\n;]|\([^()\n]*\))*)`,
  "gi",
);

/** To a subtask, a plain number means its sibling if there is one, and else the task with that number. */
export function linkByKey(waits: ReadonlyMap<PlanStep, readonly string[]>, warnings: PlanWarning[]): void {
  const byKey = new Map<string, PlanStep>();
  for (const step of waits.keys()) {
    const { key, line } = step;
    if (key === undefined) continue;
    if (byKey.has(key)) {
      warnings.push({ line, text: (m) => m.plan.repeatedId(key) });
      step.key = undefined;
    } else byKey.set(key, step);
  }

  for (const [step, ids] of waits) {
    const after = ids.flatMap((id) => {
      const sibling = step.parent && byKey.get(`${step.parent.key}.${id}`);
      const found = sibling && sibling !== step ? sibling : byKey.get(id);
      if (!found) warnings.push({ line: step.line, text: (m) => m.plan.unknownDependency(oneLine(id, 60)) });
      return found && found !== step.parent ? found : [];
    });
    if (after.length > 0) step.after = after;
  }
}

/** 2.3 is a subtask of 2 even if it is not indented, and "(depends on T012, T013)" is a dependency. */
export function linkByText(steps: readonly PlanStep[], lines: readonly Line[], warnings: PlanWarning[]): void {
  const byKey = new Map(steps.flatMap((step) => (step.key ? [[step.key.toLowerCase(), step] as const] : [])));
  const link = (text: string, line: number, owner?: PlanStep): void => {
    // Nothing in a command is a dependency, but an id may be quoted as code.
    const prose = text.replace(new RegExp(CODE, "g"), (span) => (/\s/.test(span) ? "" : span));
    for (const [, subject, clause = ""] of prose.matchAll(CLAUSE)) {
      const step = subject === undefined ? owner : byKey.get(subject.toLowerCase());
      if (!step) continue;
      for (const [, from = "", to = from] of idsIn(clause).matchAll(RANGE)) {
        const [first, last] = [from, to].map((key) => byKey.get(key.toLowerCase()));
        if (first && last) {
          const range = steps.slice(steps.indexOf(first), steps.indexOf(last) + 1).filter((each) => each !== step);
          step.after = [...new Set([...(step.after ?? []), ...range])];
        } else warnings.push({ line, text: (m) => m.plan.unknownDependency(first ? to : from) });
      }
    }
  };

  for (const step of steps) {
    const above = step.key?.includes(".") ? byKey.get(step.key.toLowerCase().replace(/\.[^.]*$/, "")) : undefined;
    if (above && above.line < step.line) step.parent ??= above;
    for (const text of [step.content, ...(step.detail?.split("\n") ?? [])]) link(text, step.line, step);
  }
  // spec-kit has a section of lines such as "T006 depends on T005".
  for (const line of lines)
    if (/^[-*+] /.test(line.text) && !isFenced(line) && !line.text.includes("[")) link(line.text, line.number);
}

/** The ids that a clause begins with. A bare number counts only if nothing else follows, unlike in "3 other services". */
function idsIn(clause: string): string {
  const words = clause
    .replace(/\([^()]*\)|\b(?:tasks?|steps?|and)\b(?!-)|[#,，、&+`*_]|[.。]\s*$/gi, " ")
    .trim()
    .split(/\s+/);
  const end = words.findIndex((word) => !/\d|^(?:to|through|-|–)$/.test(word));
  const ids = end < 0 ? words : words.slice(0, end).filter((word) => !/^\d+$/.test(word));
  return ids.join(" ");
}
