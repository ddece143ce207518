import { keepsFailure } from "./check-run.js";
import { firstWritingPart } from "./read-only.js";
import { type Step, stepsOf, stepsRunning } from "./steps.js";
import { orElse, parseLine } from "./syntax.js";
import { runKind } from "./test-commands.js";
import { isLiteral, wordsOf } from "./words.js";

/** What a check's own text says about how it has to be run. */
export interface CheckShape {
  /** From a `cd` at its start. */
  folder?: string;
  /** The rest. */
  command: string;
  /** As in `npm test | tail`, which counts only with pipefail. */
  needsPipefail?: boolean;
  /** As in `npm test; echo done`, which never counts. */
  hidesFailure?: boolean;
}

const NEVER_FAILS = /^(echo|printf|true|:|exit|cat|tail|head)$/;

/** In `cat log | grep -q done`, the last exit code is the one that is meant. */
const JUDGES = /^(e?grep|rg|cmp|diff|jq)$/;

const wordsIn = (step: Step | undefined): string[] => (step?.node.type === "Command" ? wordsOf(step.node) : []);

/** Never throws. */
export function shapeOf(check: string): CheckShape {
  return orElse<CheckShape>({ command: check }, () => {
    const script = parseLine(check);
    const steps = script ? stepsOf(script) : [];
    const [first, second] = steps;
    const [program, folder, ...more] = wordsIn(first);
    const hasFolder =
      program === "cd" && folder !== undefined && isLiteral(folder) && more.length === 0 && second?.joint === "&&";
    const place = hasFolder ? { folder, command: check.slice(second.start) } : { command: check };

    const mayFail = ({ node, background }: Step): boolean =>
      !background && firstWritingPart(check.slice(node.pos, node.end)) !== undefined;
    const isJudged = JUDGES.test(wordsIn(steps.at(-1))[0] ?? "");
    const isPiped = steps.some(
      (step, at) => steps[at + 1]?.joint === "|" && !step.negated && (!isJudged || mayFail(step)),
    );
    const last = steps.findLast(({ joint }) => joint !== "|");
    const endsHarmlessly = NEVER_FAILS.test(wordsIn(last)[0] ?? "");
    const isLost = (step: Step, at: number): boolean =>
      !step.background &&
      !keepsFailure(steps.slice(at + 1)) &&
      (endsHarmlessly || runKind(wordsIn(step)) !== undefined);
    // A check that looks at an exit code, or sets the shell's options, knows what it is doing.
    const hidesFailure =
      !/\$\?|PIPESTATUS/.test(check) &&
      steps.some(
        (step, at) =>
          isLost(step, at) && !(/^set -\w*e/.test(check) && steps[at + 1]?.joint === ";") && wordsIn(step)[0] !== "set",
      );
    return { ...place, needsPipefail: isPiped && !/pipefail|PIPESTATUS/.test(check), hidesFailure };
  });
}

/** Whether the commands after a check leave the code as the check saw it: they only read, test, build, or commit with no hook. */
export function keepsCode(rest: string, checks: readonly string[], hasCommitHooks: boolean): boolean {
  return orElse(false, () => {
    const script = parseLine(rest);
    const isHarmless = (step: Step): boolean => {
      const [source, words] = [rest.slice(step.node.pos, step.node.end), wordsIn(step)];
      const isKnown =
        /^git (add|push|tag)\b/.test(source) ||
        (!hasCommitHooks && /^git commit\b/.test(source)) ||
        runKind(words) !== undefined;
      return isKnown || checks.includes(source) || firstWritingPart(source) === undefined;
    };
    return script !== undefined && stepsOf(script).every(isHarmless);
  });
}

/** Whether the line runs the check anywhere at all, such as in a loop or after `||`. */
export function holdsCheck(line: string, check: string): boolean {
  return orElse(false, () => {
    const [script, wanted] = [parseLine(line), parseLine(check)];
    return !!script && !!wanted && stepsRunning(script, stepsOf(wanted)).length > 0;
  });
}
