import type { Dialect } from "../events/agent-event.js";
import { EDITORS, type Editor } from "./editors.js";
import { expansionsIn } from "./expansions.js";
import { hasFlag, listed, lookUp, readArguments, type Table, valuesOf } from "./flags.js";
import { type Action, actionsOf } from "./launchers.js";
import { actionReads } from "./read-only.js";
import { stepsOf, stepsRunning } from "./steps.js";
import { nodesIn, orElse, parseLine } from "./syntax.js";
import { LAUNCHER } from "./test-commands.js";
import { windowsActions } from "./windows/edits.js";
import { expand, isDiscarded, isLiteral, NAME, UNKNOWN, wordsOf, writesFile } from "./words.js";

export interface Edit {
  /** Where the `cd` commands before it had led. */
  folder: string;
  /** As it was written, with `*` for any part that is not literal. With none, it could be any file of the project. */
  path?: string;
}

/** What the commands of a line are known to change. `checks` are no edits, whatever they do. Never throws. */
export function editsIn(line: string, checks: readonly string[], dialect: Dialect): Edit[] {
  let folder = "";
  const editsOf = (action: Action): Edit[] => {
    if (action.kind === "script") return bashActions(action.text, checks).flatMap(editsOf);
    if (action.kind === "write") return action.paths.filter(isFile).map((path) => ({ folder, path: patternOf(path) }));
    if (action.kind === "export") return [];
    const [name, ...args] = action.words;
    const to = args.at(-1) ?? "~";
    if (name === "cd") folder = folder === "" || /^([/~]|[a-z]:)/i.test(to) ? to : `${folder}/${to}`;
    return actionReads(action) || args.includes("--help") ? [] : doneBy(action.words).flatMap(editsOf);
  };
  const actions = (): Action[] =>
    dialect === "bash" ? bashActions(line, checks) : windowsActions(line, checks, dialect);
  return orElse([{ folder }], () => actions().flatMap(editsOf));
}

const isFile = (path: string): boolean => path !== "-" && !isDiscarded(path) && !path.startsWith("/dev/fd/");

/** A path whose start is not literal could be anywhere. */
const patternOf = (path: string): string | undefined =>
  isLiteral(path.charAt(0)) ? path.replaceAll(NAME, "*").replaceAll(UNKNOWN, "*") : undefined;

function bashActions(line: string, checks: readonly string[]): Action[] {
  const script = parseLine(line);
  if (!script) return [];
  const nodes = nodesIn(script);
  const { expander, inputOf } = expansionsIn(nodes);
  const checkSteps = checks.flatMap((check) => stepsRunning(script, stepsOf(check)));
  const exempt = new Set(checkSteps.flatMap(({ node }) => nodesIn(node)));
  return nodes.flatMap((node): Action[] => {
    if (exempt.has(node)) return [];
    if (writesFile(node) && node.target) return [{ kind: "write", paths: expand(node.target, expander).slice(0, 1) }];
    return node.type === "Command" ? actionsOf(wordsOf(node, expander), inputOf(node)) : [];
  });
}

/** A program's own writes, and then the command that it launches. */
function doneBy([name = "", ...args]: readonly string[]): Action[] {
  const words = [name.replace(/^.*\/\.?bin\//, ""), ...args];
  const launcher = LAUNCHER.exec(words.join(" "))?.[0].split(" ").length;
  const start = launcher ? words.findIndex((word, at) => at >= launcher && !word.startsWith("-")) : -1;
  return [{ kind: "write", paths: targetsIn(EDITORS, words) }, ...(start > 0 ? actionsOf(words.slice(start)) : [])];
}

function targetsIn(table: Table<Editor>, [name = "", ...args]: readonly string[]): string[] {
  return lookUp(table, name).flatMap((editor) => {
    const { needs, unless, needsOperand, targets, targetFlag, subcommands } = editor;
    const read = readArguments(args, subcommands ? { ...editor, ordered: true } : editor);
    if (subcommands) return targetsIn(subcommands, read.operands);
    // `npm run lint -- --fix` and `cargo fmt -- --check` pass their flags on.
    const has = (flags?: string): boolean => hasFlag(read, flags) || args.some((word) => listed(flags, word));
    if ((needs && !has(needs)) || has(unless) || (needsOperand && read.operands.length === 0)) return [];
    const flagged = valuesOf(read, targetFlag).filter(Boolean);
    const paths = flagged.length > 0 ? flagged : (targets?.(read) ?? []);
    return paths.length > 0 ? paths : [UNKNOWN];
  });
}
