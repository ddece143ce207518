import { keepsFailure } from "./check-run.js";
import { firstWritingPart } from "./read-only.js";
import { type Step, stepsOf, stepsRunning } from "./steps.js";
import { orElse, parseLine } from "./syntax.js";
import { invocationOf } from "./test-commands.js";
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
    const steps = stepsOf(check);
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
    const isLost = (step: Step, at: number): boolean => {
      const isGuarded = /^set -\w*e/.test(check) && steps[at + 1]?.joint === ";";
      if (isGuarded || step.background || wordsIn(step)[0] === "set") return false;
      return !keepsFailure(steps.slice(at + 1)) && (endsHarmlessly || !!invocationOf(wordsIn(step)));
    };
    // A check that looks at an exit code, or sets the shell's options, knows what it is doing.
    const hidesFailure = !/\$\?|PIPESTATUS/.test(check) && steps.some(isLost);
    return { ...place, needsPipefail: isPiped && !/pipefail|PIPESTATUS/.test(check), hidesFailure };
  });
}

/** Whether the commands after a check leave the code as the check saw it: they only read, test, build, or commit with no hook. */
export function keepsCode(rest: string, checks: readonly string[], hasCommitHooks: boolean): boolean {
  const isHarmless = (step: Step): boolean => {
    const source = rest.slice(step.node.pos, step.node.end);
    if (/^git (add|push|tag)\b/.test(source) || (!hasCommitHooks && /^git commit\b/.test(source))) return true;
    return !!invocationOf(wordsIn(step)) || checks.includes(source) || firstWritingPart(source) === undefined;
  };
  return orElse(false, () => parseLine(rest) !== undefined && stepsOf(rest).every(isHarmless));
}

/** Whether the line runs the check anywhere at all, such as in a loop or after `||`. */
export function holdsCheck(line: string, check: string): boolean {
  return orElse(false, () => stepsRunning(parseLine(line), stepsOf(check)).length > 0);
}
