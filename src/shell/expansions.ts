import type { Command, SyntaxNode, Word } from "unbash";
import { actionsOf } from "./launchers.js";
import { printsNames, readersOfNames } from "./name-lists.js";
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
    if (part.type === "CommandExpansion") return part.script && printsNames(part.script) ? NAME : UNKNOWN;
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
      .flatMap((action) => (action.kind === "program" && action.words[0] === "read" ? action.words.slice(1) : []))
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
function variableIn(node: SyntaxNode): string | undefined {
  if (node.type === "SimpleExpansion") return node.text.slice(1);
  if (node.type !== "ParameterExpansion" || node.prefix || node.index) return undefined;
  return !node.operation || node.operation.operator.startsWith("%") ? node.parameter : undefined;
}

function commonKind(values: readonly string[]): string {
  if (values.length === 0 || values.some((value) => /^(-|$)/.test(value) || mayHideFlag(value))) return UNKNOWN;
  if (values.every((value) => /^\d+$/.test(value))) return NUMBER;
  return values.every((value) => /^[\w./@~+:\uFDD1-]+$/.test(value)) ? NAME : PHRASE;
}
