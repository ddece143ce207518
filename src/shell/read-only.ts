import type { Command, SyntaxNode } from "unbash";
import { isHarmlessExport, isSteering } from "./environment.js";
import { type Expansions, expansionsIn } from "./expansions.js";
import { type Arguments, hasFlag, lookUp, readArguments, type Table, valuesOf } from "./flags.js";
import { type Action, actionsOf } from "./launchers.js";
import { ALWAYS, READERS, type Reader } from "./readers.js";
import { nodesIn, orElse, parseLine, sourceOf } from "./syntax.js";
import { isLiteral, wordsOf, writesFile } from "./words.js";

/**
 * The source of the first part of a bash line that is not known to be read-only, or undefined if there is none.
 * A line that cannot be parsed is such a part as a whole. Never throws.
 */
export function firstWritingPart(line: string): string | undefined {
  return orElse(line, () => {
    const script = parseLine(line);
    if (!script) return line;
    const nodes = nodesIn(script);
    const expansions = expansionsIn(nodes);
    const part = nodes.find((node) => mayWrite(node, expansions));
    return part && sourceOf(part, script, line);
  });
}

/** Judges the node alone. Those below it get their own turn. */
function mayWrite(node: SyntaxNode, expansions: Expansions): boolean {
  switch (node.type) {
    case "Command":
      return node.redirects.some(writesFile) || !commandReads(node, expansions) || steers(node, expansions);
    case "Assignment":
      return !isHarmlessExport(node.text) && steers(node, expansions);
    case "ParameterExpansion":
      // `${x@P}` runs the substitutions in the value.
      return node.operation?.type === "Transform" || steers(node, expansions);
    case "SingleQuoted":
      // Arithmetic runs a substitution in a subscript, however it was quoted.
      return /\w\[\$\(/.test(node.value);
    case "Function":
    case "Coproc":
    case "FileDescriptorVariable":
    // To zsh, `*(e:…:)` is a command to run.
    case "ExtendedGlob":
      return true;
    default:
      return writesFile(node) || steers(node, expansions);
  }
}

function steers(node: SyntaxNode, { bindingsOf }: Expansions): boolean {
  return bindingsOf(node).some(([name]) => isSteering(name));
}

function commandReads(command: Command, { expander, inputOf }: Expansions): boolean {
  const assignments = [...command.prefix, ...command.args].filter((node) => node.type === "Assignment");
  const harmless = assignments.every(({ text }) => isHarmlessExport(text));
  // A new IFS that outlasts one command would change how later words split.
  const keepsSplitting = assignments.every(({ name }) => name !== "IFS");
  if (!command.name) return keepsSplitting;
  if (command.name.value === "export") return harmless && keepsSplitting && assignments.length === command.args.length;
  return harmless && actionsOf(wordsOf(command, expander), inputOf(command)).every(actionReads);
}

/** Whether this is known to change nothing. */
export function actionReads(action: Action): boolean {
  switch (action.kind) {
    case "program":
      return tableAllows(READERS, action.words);
    case "script":
      return firstWritingPart(action.text) === undefined;
    case "export":
      return isHarmlessExport(action.assignment);
    case "write":
      return false;
  }
}

function tableAllows(table: Table<Reader>, [name = "", ...args]: readonly string[]): boolean {
  return lookUp(table, name).some((reader) => reader === ALWAYS || readerAllows(reader, args));
}

function readerAllows(reader: Reader, args: readonly string[]): boolean {
  const { never, needs, operands, script, subcommands } = reader;
  const read = readArguments(args, subcommands ? { only: "", ...reader, ordered: true } : reader);
  if (!read.understood || (never && isForbidden(never, args, read)) || (needs && !hasFlag(read, needs))) return false;
  if (subcommands) return tableAllows(subcommands, read.operands);
  if (script) return scriptsIn(read).every((text) => isLiteral(text) && script(text));
  if (operands instanceof RegExp) return operands.test(read.operands.join(" "));
  return operands === undefined || read.operands.length <= operands;
}

function isForbidden(never: string | RegExp, args: readonly string[], read: Arguments): boolean {
  if (never instanceof RegExp) return args.some((word) => never.test(word));
  // A long flag counts wherever it stands, since the table does not list every flag that could take `--` as its value.
  const long = args.flatMap((word) => word.match(/^--[^=]+/) ?? []);
  const forbidden = never.split(" ");
  return hasFlag(read, never) || long.some((name) => forbidden.some((flag) => flag.startsWith(name)));
}

function scriptsIn(read: Arguments): string[] {
  const given = valuesOf(read, "-e --expression");
  return given.length > 0 ? given : read.operands.slice(0, 1);
}
