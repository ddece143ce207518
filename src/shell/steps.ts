import type { Command, CommandNode, CompoundList, ParsedScript, Redirection, SyntaxNode, WordPart } from "unbash";
import { unwrap } from "./launchers.js";
import { nodesIn, parseLine } from "./syntax.js";
import { UNKNOWN, writesFile } from "./words.js";

/** One command of a list, and how it is joined to the one before. */
export interface Step {
  node: CommandNode;
  joint: ";" | "&&" | "||" | "|";
  /** The joint of its pipeline, which decides whether it runs. */
  gate: ";" | "&&" | "||";
  /** Where it starts in the source, with any `!` or `time`. */
  start: number;
  negated: boolean;
  background: boolean;
}

/** A line that cannot be parsed has none. */
export function stepsOf(source: string | ParsedScript | CompoundList): Step[] {
  const list = typeof source === "string" ? parseLine(source) : source;
  return (list?.commands ?? []).flatMap(({ command, background = false }) => {
    const { commands, operators } = command.type === "AndOr" ? command : { commands: [command], operators: [] };
    return commands.flatMap((link, at): Step[] => {
      const gate = operators[at - 1] ?? ";";
      const pipeline = link.type === "Pipeline" ? link : { commands: [link], prefixes: [] };
      const negated = pipeline.prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
      return pipeline.commands.map((node, stage) => {
        return { node, gate, negated, background, joint: stage ? "|" : gate, start: stage ? node.pos : link.pos };
      });
    });
  });
}

/** Whether `steps` hold all of `check` from the index `at` on. They may negate what the check does not. */
export function holdsAt(steps: readonly Step[], at: number, check: readonly Step[]): boolean {
  const holds = (wanted: Step, offset: number): boolean => {
    const step = steps[at + offset];
    if (!step || (offset > 0 && step.joint !== wanted.joint) || (wanted.negated && !step.negated)) return false;
    if (step.node.type === "Command" && wanted.node.type === "Command") return runs(step.node, wanted.node);
    const bare = step.node.type === "Redirected" && wanted.node.type !== "Redirected" ? step.node.command : step.node;
    return bare.type === wanted.node.type && outline(bare) === outline(wanted.node);
  };
  return check.length > 0 && check.every(holds);
}

/** The steps that run `check` anywhere below `root`, such as in a loop or after `||`. */
export function stepsRunning(root: SyntaxNode | undefined, check: readonly Step[]): Step[] {
  return (root ? nodesIn(root) : []).flatMap((node) => {
    const steps = node.type === "Script" || node.type === "CompoundList" ? stepsOf(node) : [];
    return steps.flatMap((_, at) => (holdsAt(steps, at, check) ? steps.slice(at, at + check.length) : []));
  });
}

/** The same words, perhaps inside wrappers, with at least the wanted variables and redirections. */
function runs(command: Command, wanted: Command): boolean {
  const spelling = ({ name, args }: Command): string[] => (name ? [name, ...args].map(spell) : []);
  const given = settingsOf(command);
  const target = JSON.stringify(spelling(wanted));
  let words = spelling(command);
  while (JSON.stringify(words) !== target) {
    const inner = unwrap(words);
    if (!inner) return false;
    words = inner.words;
    given.push(...inner.assignments);
  }
  return settingsOf(wanted).every((setting) => given.includes(setting));
}

function settingsOf({ prefix, redirects }: Command): string[] {
  const matters = (redirect: Redirection): boolean => redirect.operator.startsWith("<") || writesFile(redirect);
  return [...prefix.filter((node) => node.type === "Assignment"), ...redirects.filter(matters)].map(spell);
}

/** A node's text without its quotes, except that what the shell expands differs from the same text in quotes. */
function spell(node: SyntaxNode): string {
  if (node.type === "Assignment") return `${node.name}=${spell(node.value)}`;
  if (node.type !== "Word") return outline(node);
  return node.parts ? node.parts.map((part) => spellPart(part, false)).join("") : node.value;
}

function spellPart(part: WordPart, quoted: boolean): string {
  if (part.type === "DoubleQuoted") return part.parts.map((child) => spellPart(child, true)).join("");
  if (part.type === "Literal" || part.type === "SingleQuoted" || part.type === "AnsiCQuoted") return part.value;
  return UNKNOWN + JSON.stringify([quoted, part.text.replace(/^\$\{(\w+)\}$/, "$$$1")]);
}

/** All that a node says, without its spacing. */
function outline(root: SyntaxNode): string {
  const said = (node: SyntaxNode): unknown[] => [
    node.type,
    "operator" in node && node.operator,
    "operators" in node && node.operators,
    "kind" in node && node.kind,
    "name" in node && typeof node.name === "string" && node.name,
    node.type === "Statement" && node.background,
    node.type === "Word" && spell(node),
    node.type === "HereDocBody" && node.text,
    node.type === "ArithmeticWord" && node.value,
  ];
  const isQuoting = ({ type }: SyntaxNode): boolean => /Literal|Quoted/.test(type);
  return JSON.stringify(nodesIn(root).flatMap((node) => (isQuoting(node) ? [] : said(node))));
}
