import { EDITORS, type Editor } from "./editors.js";
import { expansionsIn } from "./expansions.js";
import { hasFlag, listed, lookUp, readArguments, type Table } from "./flags.js";
import { type Action, actionsOf } from "./launchers.js";
import { actionReads } from "./read-only.js";
import { stepsOf, stepsRunning } from "./steps.js";
import { nodesIn, orElse, parseLine } from "./syntax.js";
import { LAUNCHER } from "./test-commands.js";
import { expand, isDiscarded, isLiteral, NAME, UNKNOWN, wordsOf, writesFile } from "./words.js";

export interface EditOptions {
  /** Commands that are no edits, whatever they do. */
  checks: readonly string[];
  /** Gets a path as it was written, with `*` for any part after its start that is not literal. */
  isProjectFile: (path: string) => boolean;
  /** Hears of each `cd`, in the order of the line. */
  onCd?: (folder: string) => void;
}

/** Whether a bash line holds a command that is known to change project files. Never throws. */
export function editsFiles(line: string, options: EditOptions): boolean {
  return orElse(false, () => {
    const script = parseLine(line);
    if (!script) return false;
    const nodes = nodesIn(script);
    const { expander, inputOf } = expansionsIn(nodes);
    const checks = options.checks.flatMap((check) => parseLine(check) ?? []).map(stepsOf);
    const exempt = new Set(checks.flatMap((check) => stepsRunning(script, check)).flatMap(({ node }) => nodesIn(node)));
    return nodes.some((node) => {
      if (exempt.has(node)) return false;
      if (writesFile(node)) return !!node.target && inProject(expand(node.target, expander).slice(0, 1), options);
      if (node.type !== "Command") return false;
      return actionsOf(wordsOf(node, expander), inputOf(node)).some((action) => actionEdits(action, options));
    });
  });
}

export function actionEdits(action: Action, options: EditOptions): boolean {
  if (action.kind === "script") return editsFiles(action.text, options);
  if (action.kind !== "export" && action.name === "cd") options.onCd?.(action.args.at(-1) ?? "~");
  if (action.kind === "export" || actionReads(action) || action.args.includes("--help")) return false;
  const words = [action.name.replace(/^.*\/\.?bin\//, ""), ...action.args];
  if (tableEdits(EDITORS, words, options)) return true;
  const launcher = LAUNCHER.exec(words.join(" "))?.[0].split(" ").length;
  const start = launcher ? words.findIndex((word, at) => at >= launcher && !word.startsWith("-")) : -1;
  return start > 0 && actionsOf(words.slice(start)).some((inner) => actionEdits(inner, options));
}

function tableEdits(table: Table<Editor>, [name = "", ...args]: readonly string[], options: EditOptions): boolean {
  return lookUp(table, name).some((editor) => {
    const { needs, unless, needsOperand, targets, targetFlag, subcommands } = editor;
    const read = readArguments(args, subcommands ? { ...editor, ordered: true } : editor);
    if (subcommands) return tableEdits(subcommands, read.operands, options);
    // `npm run lint -- --fix` and `cargo fmt -- --check` pass their flags on.
    const has = (flags?: string): boolean => hasFlag(read, flags) || args.some((word) => listed(flags, word));
    if ((needs && !has(needs)) || has(unless) || (needsOperand && read.operands.length === 0)) return false;
    const flagged = read.flags.flatMap(({ name, value }) => (value && listed(targetFlag, name) ? value : []));
    const paths = flagged.length > 0 ? flagged : (targets?.(read) ?? []);
    return paths.length === 0 || inProject(paths, options);
  });
}

/** A path whose start is not literal could be anywhere, so it counts. */
export function inProject(paths: readonly string[], { isProjectFile }: EditOptions): boolean {
  return paths.some((path) => {
    if (path === "-" || isDiscarded(path) || path.startsWith("/dev/fd/")) return false;
    return !isLiteral(path.charAt(0)) || isProjectFile(path.replaceAll(NAME, "*").replaceAll(UNKNOWN, "*"));
  });
}
