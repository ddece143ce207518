import type { Command, CommandNode, ParsedScript, SyntaxNode, Word, WordPart } from "unbash";
import { actionsOf } from "./launchers.js";
import { PICKS_LINES, PRINTS_NAMES } from "./readers.js";
import { type Expander, expand, mayHideFlag, NAME, NUMBER, UNKNOWN, wordsOf } from "./words.js";

/** Text of any kind that does not start like a flag. */
const PHRASE = `_${UNKNOWN}`;

/** What a line itself shows of the values in it. */
export interface Expansions {
  expander: Expander;
  /** Stands for a line of the command's standard input. */
  inputOf: (command: Command) => string;
  /** The variables that a node sets, each with its value. */
  bindingsOf: (node: SyntaxNode) => [name: string, value: string][];
}

/** `nodes` are all those of one line, in order. */
export function expansionsIn(nodes: readonly SyntaxNode[]): Expansions {
  const variables = new Map([
    ["HOME", "~"],
    ["PWD", NAME],
  ]);
  const fedNames = new Set(nodes.flatMap(readersOfNames));
  const inputOf = (command: Command): string => (fedNames.has(command) ? NAME : UNKNOWN);
  const expander: Expander = (part) => {
    if (part.type === "CommandExpansion") return part.script && substitutesNames(part.script) ? NAME : UNKNOWN;
    return variables.get(variableIn(part) ?? "") ?? UNKNOWN;
  };
  const kindOf = (words: readonly Word[] = []): string => commonKind(words.flatMap((word) => expand(word, expander)));

  const bindingsOf: Expansions["bindingsOf"] = (node) => {
    if (node.type === "For" || node.type === "Select") return [[node.name.value, kindOf(node.wordlist)]];
    if (node.type === "Assignment") {
      return [[node.name, node.value.type === "Word" && !node.append ? kindOf([node.value]) : UNKNOWN]];
    }
    if (node.type === "ParameterExpansion" && node.operation?.operator.endsWith("=")) {
      return [[node.prefix ? "_" : node.parameter, UNKNOWN]];
    }
    if (node.type !== "Command") return [];
    const names = actionsOf(wordsOf(node))
      .flatMap((action) => (action.kind === "program" && action.name === "read" ? action.args : []))
      .filter((word) => /^\w/.test(word));
    return names.map((name) => [name, names.length === 1 ? inputOf(node) : UNKNOWN]);
  };

  for (const node of nodes) {
    const used = variableIn(node);
    if (used && !variables.has(used)) variables.set(used, UNKNOWN);
    for (const [name, value] of bindingsOf(node)) {
      // In a loop, a later value can reach an earlier use, and from there any other variable.
      if ((variables.get(name) ?? value) !== value) return { expander: () => UNKNOWN, inputOf, bindingsOf };
      variables.set(name, value);
    }
  }
  return { expander, inputOf, bindingsOf };
}

/** The variable of `$f`, `${f}` or `${f%.ts}`, all of which start as its value does. */
function variableIn(node: SyntaxNode | WordPart): string | undefined {
  if (node.type === "SimpleExpansion") return node.text.slice(1);
  if (node.type !== "ParameterExpansion" || node.prefix || node.index) return undefined;
  return !node.operation || node.operation.operator.startsWith("%") ? node.parameter : undefined;
}

function commonKind(values: readonly string[]): string {
  if (values.length === 0 || values.some((value) => /^(-|$)/.test(value) || mayHideFlag(value))) return UNKNOWN;
  if (values.every((value) => /^\d+$/.test(value))) return NUMBER;
  return values.every((value) => /^[\w./@~+:\uFDD1-]+$/.test(value)) ? NAME : PHRASE;
}

/** How many stages at the start of a pipeline print only names. */
function namingStages(stages: readonly SyntaxNode[]): number {
  const end = stages.findIndex((stage, at) => {
    if (stage.type !== "Command" || !stage.redirects.every(silencesErrors)) return true;
    const words = wordsOf(stage);
    return words.some(mayHideFlag) || !(at === 0 ? PRINTS_NAMES : PICKS_LINES).test(words.join(" "));
  });
  return end < 0 ? stages.length : end;
}

const silencesErrors = (node: SyntaxNode): boolean => node.type === "Redirect" && node.target?.value === "/dev/null";

function substitutesNames({ commands: [statement, ...more] }: ParsedScript): boolean {
  if (!statement || more.length > 0) return false;
  const stages = statement.command.type === "Pipeline" ? statement.command.commands : [statement.command];
  return namingStages(stages) === stages.length;
}

/** The command that a pipeline hands names to: the next stage, or the condition of its `while`. */
function readersOfNames(node: SyntaxNode): CommandNode[] {
  if (node.type !== "Pipeline" || node.operators.includes("|&")) return [];
  const count = namingStages(node.commands);
  const stage = count > 0 ? node.commands[count] : undefined;
  const reader = stage?.type === "While" ? stage.clause.commands[0]?.command : stage;
  return reader?.type === "Command" && reader.redirects.every(({ operator }) => operator[0] !== "<") ? [reader] : [];
}
