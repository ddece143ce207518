import type { CommandNode, ParsedScript, SyntaxNode } from "unbash";
import { mayHideFlag, wordsOf } from "./words.js";

/** Commands that print nothing but names, as their words with a space between each two. */
const LISTERS = [
  /^(pwd|which( \w+)+|npm root( -g)?|go env GO[A-Z]*(PATH|ROOT|CACHE))$/,
  /^ls( -[1adrtAS]+| [^\s-]\S*)*$/,
  /^find\b(?!.* --?(printf|ls|exec|help|version))/s,
  /^fd( -[etHI]| [^\s-]\S*)*$/,
  /^(rg|grep|git grep)( -[rRiwEF]+)* (-[rRiwEF]*l[rRiwEFZ]*|--files)( -[gt]| --(include|exclude|glob|type)\S*| [^\s-]\S*)*$/,
  /^git (ls-files|diff --name-only)( -z| --(cached|staged|others|exclude-standard)?| [^\s-]\S*)*$/,
  /^git (merge-base|describe|rev-parse)( --(show-toplevel|abbrev-ref|short|tags|abbrev=0)| [^\s-]\S*)*$/,
  /^git (branch --show-current|(rev-list|log(?=.* --format=%[hH]))( -n| -\d+| --(format=%[hH])?| [^\s-]\S*)*)$/,
];

/** Commands that pass on some of the lines that they are given, and add none. */
const FILTERS = [/^(head|tail)( -n ?\d+| -\d+)?$/, /^(sort( -[rnuVz]+)*|uniq)$/, /^grep( -[viEF]+)* [^\s-]\S*$/];

/** How many stages at the start of a pipeline print only names. */
function namingStages(stages: readonly SyntaxNode[]): number {
  const end = stages.findIndex((stage, at) => {
    if (stage.type !== "Command" || !stage.redirects.every(silencesErrors)) return true;
    const words = wordsOf(stage);
    return words.some(mayHideFlag) || !(at === 0 ? LISTERS : FILTERS).some((form) => form.test(words.join(" ")));
  });
  return end < 0 ? stages.length : end;
}

const silencesErrors = (node: SyntaxNode): boolean => node.type === "Redirect" && node.target?.value === "/dev/null";

export function printsNames({ commands: [statement, ...more] }: ParsedScript): boolean {
  if (!statement || more.length > 0) return false;
  const stages = statement.command.type === "Pipeline" ? statement.command.commands : [statement.command];
  return namingStages(stages) === stages.length;
}

/** The command that a pipeline hands names to: the next stage, or the condition of its `while`. */
export function readersOfNames(node: SyntaxNode): CommandNode[] {
  if (node.type !== "Pipeline" || node.operators.includes("|&")) return [];
  const count = namingStages(node.commands);
  const stage = count > 0 ? node.commands[count] : undefined;
  const reader = stage?.type === "While" ? stage.clause.commands[0]?.command : stage;
  return reader?.type === "Command" && reader.redirects.every(({ operator }) => operator[0] !== "<") ? [reader] : [];
}
