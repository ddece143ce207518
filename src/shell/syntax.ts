import { forEachChild, type ParsedScript, parse, type SyntaxNode } from "unbash";

export const LONGEST_LINE = 100_000;

/** A command is judged once for each of a task's checks, and the checks recur, so the latest short lines are kept. */
const PARSED = new Map<string, ParsedScript | undefined>();
const KEPT = { lines: 200, length: 2000 };

/** Undefined if the line is too long or has an error, however deep in its substitutions. */
export function parseLine(line: string): ParsedScript | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  if (PARSED.has(line)) return PARSED.get(line);
  const parsed = parse(line);
  const script = nodesIn(parsed).some(isBroken) ? undefined : parsed;
  if (PARSED.size >= KEPT.lines) PARSED.clear();
  if (line.length <= KEPT.length) PARSED.set(line, script);
  return script;
}

function isBroken(node: SyntaxNode): boolean {
  return node.type === "Script" ? Boolean(node.errors?.length) : "script" in node && !node.script;
}

/** `root` and all below it, parents first, in the order of the source. */
export function nodesIn(root: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    nodes.push(node);
    forEachChild(node, visit);
  };
  visit(root);
  return nodes;
}

/** The text of one of the script's nodes. Between nested backticks, positions count in a text of their own. */
export function sourceOf(node: SyntaxNode, script: ParsedScript, line: string): string {
  if (!line.includes("`")) return line.slice(node.pos, node.end);
  const owner = nodesIn(script).findLast(
    (outer): outer is ParsedScript => outer.type === "Script" && !!outer.source && nodesIn(outer).includes(node),
  );
  return (owner?.source ?? line).slice(node.pos, node.end);
}

/** Deep nesting can exhaust the stack, in the parser or after it. Such a line gets the answer for a parse error. */
export function orElse<T>(fallback: T, judge: () => T): T {
  try {
    return judge();
  } catch {
    return fallback;
  }
}
