import type { SyntaxNode } from "unbash";
import { shellScript, unwrapAll } from "./launchers.js";
import { holdsAt, type Step, stepsOf, stepsRunning } from "./steps.js";
import { nodesIn, orElse } from "./syntax.js";
import { isLiteral, UNKNOWN, wordsOf } from "./words.js";

export type CheckRun =
  | { kind: "absent" }
  /** The line runs the check, but can exit 0 when it fails. */
  | { kind: "masked" }
  /** Exit 0 proves that the check ran and passed. `rest` is the source of what runs after it, and `cds` lead to where it ran. */
  | { kind: "decisive"; rest: string; cds?: string[] };

const ABSENT: CheckRun = { kind: "absent" };
const MASKED: CheckRun = { kind: "masked" };

interface Search {
  check: readonly Step[];
  /** The source, up to the end of the list that is searched. */
  source: string;
  pipefail: boolean;
  /** The check is itself a pipeline whose first part may fail unseen. */
  needsPipefail?: boolean;
}

/** What the exit code of a bash line says about a check. Never throws. */
export function checkRun(line: string, check: string, needsPipefail = false): CheckRun {
  if (check.trim() !== "" && line.trim() === check.trim())
    return needsPipefail ? MASKED : { kind: "decisive", rest: "" };
  return orElse(ABSENT, () =>
    inList(stepsOf(line), { check: stepsOf(check), source: line, pipefail: false, needsPipefail }),
  );
}

/** The last decisive run counts, since it has the least after it. */
function inList(steps: readonly Step[], search: Search): CheckRun {
  let { pipefail } = search;
  let best = ABSENT;
  const cds: string[] = [];
  for (const [at, step] of steps.entries()) {
    const run = atStep(steps, at, { ...search, pipefail });
    if (run.kind === "decisive" || best.kind === "absent") best = afterCds(run, [...cds, ...ownFolderOf(step)]);
    if (steps[at + 1]?.joint !== "|") cds.push(...cdsIn(step));
    if (mayFakeSuccess(step)) break;
    const set = /^set .*?([-+])[a-z]*o pipefail/.exec(textOf(step.node));
    if (set) pipefail = set[1] === "-" && step.joint === ";";
  }
  return best;
}

function afterCds(run: CheckRun, cds: readonly string[]): CheckRun {
  return run.kind === "decisive" && cds.length > 0 ? { ...run, cds: [...cds, ...(run.cds ?? [])] } : run;
}

/** Where a step leaves the shell. */
function cdsIn({ node, joint, background }: Step): string[] {
  if (joint === "|" || background || node.type === "Subshell") return [];
  const moves = (each: SyntaxNode): boolean => /^(cd|pushd|popd)$/.test(innermost(each)[0] ?? "");
  if (node.type !== "Command") return nodesIn(node).some(moves) ? [UNKNOWN] : [];
  if (!moves(node)) return [];
  const [name, ...args] = innermost(node);
  return [name === "popd" || args.at(-1) === "-" ? UNKNOWN : (args.at(-1) ?? "~")];
}

function ownFolderOf({ node }: Step): string[] {
  return /^env .*(-C|--chdir)/.test(textOf(node)) ? [UNKNOWN] : [];
}

function atStep(steps: readonly Step[], at: number, search: Search): CheckRun {
  const { check, source, pipefail } = search;
  const step = steps[at];
  if (!step || step.background || step.gate === "||") return ABSENT;

  const direct = holdsAt(steps, at, check);
  // In `a && b || c` and `a && b; c`, a failing `a` skips `b` and leaves the answer to `c`.
  if (direct && step.gate === "&&" && check.slice(1).some(({ joint }) => /;|\|\|/.test(joint))) return ABSENT;
  const inner: CheckRun = direct ? { kind: "decisive", rest: "" } : inNode(step.node, search);
  if (inner.kind !== "decisive") return inner;

  const own = steps.slice(at, at + (direct ? check.length : 1));
  const after = steps.slice(at + own.length);
  if (own.some(({ background }) => background)) return ABSENT;
  if (own.some(({ negated }, index) => negated !== (direct && check[index]?.negated))) return MASKED;
  if (direct && search.needsPipefail && !pipefail) return MASKED;
  if (after[0]?.joint === "|" && (!pipefail || after[0].negated)) return MASKED;
  if (!keepsFailure(after)) return MASKED;
  const next = after.find(({ joint }) => joint !== "||");
  return { ...inner, rest: [inner.rest, next ? source.slice(next.start) : ""].join("\n").trim() };
}

function inNode(node: SyntaxNode, search: Search): CheckRun {
  if (node.type === "Redirected") return inNode(node.command, search);
  if (node.type === "Subshell" || node.type === "BraceGroup") {
    return inList(stepsOf(node.body), { ...search, source: search.source.slice(0, node.end - 1) });
  }
  const script = shellScript(innermost(node));
  if (script && isLiteral(script.text))
    return inList(stepsOf(script.text), { ...search, source: script.text, pipefail: script.pipefail });
  // Conditions and substitutions run, but their exit codes go no further.
  const inner = "clause" in node ? node.clause : node.type === "Command" && node;
  return inner && stepsRunning(inner, search.check).length > 0 ? MASKED : ABSENT;
}

/** The words of a command, without its wrappers. Any other node has none. */
const innermost = (node: SyntaxNode): string[] => (node.type === "Command" ? unwrapAll(wordsOf(node)).words : []);

/**
 * Whether a list still fails once the step before these has. `set -e` earns no credit: a host that runs the line as
 * `eval "$line" && …` turns it off.
 */
export function keepsFailure(after: readonly Step[]): boolean {
  for (const [at, { node, joint, negated, background }] of after.entries()) {
    if (joint === "&&" || joint === "|") continue;
    if (negated || background || after[at + 1]?.joint === "|") return false;
    if (/^exit( \$\?)?$/.test(textOf(node)) || exitsFailing(node)) return true;
    if (textOf(node) !== "false" || joint === ";") return false;
  }
  return true;
}

/** `exit 1`, or a group that ends in it and has no other way out. */
function exitsFailing(node: SyntaxNode): boolean {
  if (node.type !== "BraceGroup") return /^exit ([1-9]\d?|1\d\d)$/.test(textOf(node));
  const steps = stepsOf(node.body);
  const last = steps.at(-1);
  return last?.joint === ";" && !last.background && exitsFailing(last.node) && !steps.some(mayFakeSuccess);
}

/** Whether the step can end the shell with 0, or change what later commands mean. */
function mayFakeSuccess({ node, joint }: Step): boolean {
  if (joint === "||" && /^exit( \$\?)?$/.test(textOf(node))) return false;
  return nodesIn(node).some((inner) => {
    if (inner.type !== "Command" || exitsFailing(inner)) return inner.type === "Function";
    const words = innermost(inner).join(" ");
    return /^(exit|return|alias|eval)\b|^exec |^trap .*\bexit\b|^set .*(-[a-z]*[nt]\b|noexec)/s.test(words);
  });
}

function textOf(node: SyntaxNode): string {
  return node.type === "Command" ? [node.name?.value, ...node.args.map(({ text }) => text)].join(" ") : "";
}
