import { isFenced, type Line } from "./markdown-lines.js";
import type { PlanStep, PlanWarning } from "./plan.js";
import { CODE } from "./step-check.js";

const ID = String.raw`(?:[a-z]{1,8}[-_]?)?\d+(?:\.\d+)*[a-z]?`;
const RANGE = new RegExp(String.raw`(${ID})(?:\s*(?:-|–|\.\.|to|through)\s*(${ID}))?`, "gi");
/** The words open a clause, or follow the id that they are about, so "no longer depends on" is none. */
const CLAUSE = new RegExp(
  String.raw`(?:(?:^|[(（[,;.，；。—–]|\s-|^\s*[-*+])[\s*_]*|\b(${ID})[*\s]+)(?:depends on|blocked by|dependencies|(?<=\()after|依赖于?)[\s:：*_]*((?:[^()（）\]\n;]|\([^()\n]*\))*)`,
  "gi",
);

/** 2.3 is a subtask of 2 even if it is not indented, and "(depends on T012, T013)" is a dependency. */
export function linkSteps(steps: readonly PlanStep[], lines: readonly Line[], warnings: PlanWarning[]): void {
  const byKey = new Map(steps.flatMap((step) => (step.key ? [[step.key.toLowerCase(), step] as const] : [])));
  const link = (text: string, line: number, owner?: PlanStep): void => {
    // Nothing in a command is a dependency, but an id may be quoted as code.
    const prose = text.replace(new RegExp(CODE, "g"), (span) => (/\s/.test(span) ? "" : span));
    for (const [, subject, clause = ""] of prose.matchAll(CLAUSE)) {
      const step = subject === undefined ? owner : byKey.get(subject.toLowerCase());
      for (const [, from = "", to = from] of step ? idsIn(clause).matchAll(RANGE) : []) {
        const [first, last] = [from, to].map((key) => byKey.get(key.toLowerCase()));
        if (!first || !last) warnings.push({ line, text: (m) => m.plan.unknownDependency(first ? to : from) });
        else if (step)
          step.after = [
            ...new Set([...(step.after ?? []), ...steps.slice(steps.indexOf(first), steps.indexOf(last) + 1)]),
          ].filter((each) => each !== step);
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
  return end < 0
    ? words.join(" ")
    : words
        .slice(0, end)
        .filter((word) => !/^\d+$/.test(word))
        .join(" ");
}
