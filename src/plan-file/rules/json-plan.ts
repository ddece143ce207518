import { findNodeAtLocation, getNodeValue, type Node, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type { Messages } from "../../messages/index.js";
import { invalid } from "../../schema/fields.js";
import { priorityField, reasonInStatus, statusField } from "../../task/rules/todo-schema.js";
import { oneLine } from "../../text/lines.js";
import { linkByKey } from "./links.js";
import type { Plan, PlanStep, PlanWarning, Tick } from "./plan.js";
import { limitPieces, limitSteps } from "./size-limits.js";
import { takeOutCheck } from "./step-check.js";

// Ralph's prd.json has `userStories`, each with `passes`. Task Master's tasks.json has `tasks`, each with `status` and
// `subtasks`, either at the top or under each of its tags.

const LISTS = ["userStories", "stories", "tasks", "features"];
const TITLES = ["title", "name", "content", "description"];
const DETAILS = ["description", "details", "acceptanceCriteria", "steps", "testStrategy", "notes"];
const DEFAULT_TAG = "master";
const FAULTS: Record<string, keyof Messages["plan"]["badJson"]> = {
  CommaExpected: "comma",
  ColonExpected: "colon",
  ValueExpected: "value",
  UnexpectedEndOfString: "string",
  InvalidEscapeCharacter: "string",
  InvalidUnicode: "string",
  InvalidCharacter: "string",
  CloseBraceExpected: "bracket",
  CloseBracketExpected: "bracket",
  EndOfFileExpected: "bracket",
};

const child = (node: Node | undefined, key: string): Node | undefined => node && findNodeAtLocation(node, [key]);
const valueAt = (node: Node | undefined, key: string): unknown =>
  child(node, key) && getNodeValue(child(node, key) as Node);
const textAt = (node: Node | undefined, key: string): string | undefined => {
  const value = valueAt(node, key);
  return typeof value === "string" || typeof value === "number"
    ? String(value).trim().toWellFormed() || undefined
    : undefined;
};
/** The parser's objects have no prototype, so `String` and `Number` throw on them. */
const asWord = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
const listIn = (node: Node | undefined): Node | undefined =>
  [node, ...LISTS.map((key) => child(node, key))].find((each) => each?.type === "array");
const subtasksOf = (node: Node): Node[] => listIn(child(node, "subtasks"))?.children ?? [];
const countSteps = (nodes: Node[]): number => nodes.reduce((sum, node) => sum + 1 + countSteps(subtasksOf(node)), 0);

export function readJsonPlan(source: string, wantedTag?: string): Plan {
  try {
    return readTasks(source, wantedTag);
  } catch (error) {
    throw error instanceof RangeError ? invalid((m) => m.plan.tooDeep) : error;
  }
}

function readTasks(source: string, wantedTag?: string): Plan {
  const lineStarts = [...source.matchAll(/\r\n?|\n/g)].map(({ index }) => index);
  const lineAt = ({ offset }: { offset: number }): number => lineStarts.findLastIndex((start) => start < offset) + 2;
  const json = source.replace(/^\ufeff/, " ");
  const options = { allowTrailingComma: true };
  let values = 0;
  const count = (): void => limitPieces(++values);
  const onError = (error: number, offset: number): never => {
    const fault = json.slice(offset).trim() === "" ? "end" : (FAULTS[printParseErrorCode(error)] ?? "text");
    const found = oneLine(json.slice(offset, offset + 200).split(/[\r\n]/)[0] ?? "", 20);
    throw invalid((m) => m.plan.atLine(lineAt({ offset }), m.plan.badJson[fault](found)));
  };
  visit(json, { onObjectBegin: count, onArrayBegin: count, onLiteralValue: count, onError }, options);
  const root = parseTree(json, [], options);

  const warnings: PlanWarning[] = [];
  const tags = listIn(root)
    ? []
    : (root?.children ?? []).filter(({ children = [] }) => listIn(children[1])?.children?.length);
  const nameOf = (property: Node | undefined): string | undefined => property?.children?.[0]?.value;
  const tag = [wantedTag, DEFAULT_TAG, nameOf(tags[0])].find((name) => tags.some((each) => nameOf(each) === name));
  for (const other of tags.filter((each) => nameOf(each) !== tag))
    warnings.push({
      line: lineAt(other),
      text: (m) => m.plan.otherTag(oneLine(nameOf(other) ?? "", 60), oneLine(tag ?? "", 60)),
    });

  const holder = tag === undefined ? root : child(root, tag);
  const items = listIn(holder)?.children ?? [];
  limitSteps(countSteps(items));
  const usesPasses = child(holder, "userStories") !== undefined || items.some((item) => child(item, "passes"));
  const nodes = new Map<PlanStep, string[]>();
  const read = (node: Node, parent?: PlanStep): void => {
    const step = readStep(node, lineAt(node), usesPasses, parent, warnings);
    takeOutCheck(step, warnings);
    const given = valueAt(node, "dependencies") ?? valueAt(node, "dependsOn");
    nodes.set(step, Array.isArray(given) ? given.map(asWord) : []);
    for (const subtask of subtasksOf(node)) read(subtask, step);
  };
  for (const item of items) read(item);
  linkByKey(nodes, warnings);

  const ranks = items.map((item) => Number(textAt(item, "priority")));
  const outOfTurn = items.find((_, index) => (ranks[index] ?? 0) < (ranks[index - 1] ?? 0));
  if (outOfTurn) warnings.push({ line: lineAt(outOfTurn), text: (m) => m.plan.priorityOrder });

  const named = textAt(holder, "description") ?? textAt(holder, "project");
  const title = named ?? textAt(child(holder, "meta"), "projectName") ?? (tag === DEFAULT_TAG ? undefined : tag);
  return { title, tag, reading: "json", steps: [...nodes.keys()], warnings };
}

function readStep(
  node: Node,
  line: number,
  usesPasses: boolean,
  parent: PlanStep | undefined,
  warnings: PlanWarning[],
): PlanStep {
  const titleKey = TITLES.find((key) => textAt(node, key));
  if (!titleKey) throw invalid((m) => m.plan.atLine(line, m.required("title")));
  const id = textAt(node, "id");
  const passes = asWord(valueAt(node, "passes")) === "true" ? "done" : undefined;
  const word = (usesPasses ? passes : textAt(node, "status")) ?? "pending";
  const status = statusField.find(word);
  if (!status) warnings.push({ line, text: (m) => m.plan.unknownStatus(oneLine(word, 60)) });

  const details = DETAILS.filter((key) => key !== titleKey).flatMap((key) => {
    const value = valueAt(node, key);
    return Array.isArray(value)
      ? value.flatMap((each) => (typeof each === "string" ? `- ${each}` : []))
      : (textAt(node, key) ?? []);
  });
  return {
    line,
    key: id && (parent?.key && /^\d+$/.test(id) ? `${parent.key}.${id}` : oneLine(id, 64)),
    content: textAt(node, titleKey) ?? "",
    status: status ?? "pending",
    reason: reasonInStatus(word),
    priority: priorityField.find(valueAt(node, "priority")),
    detail: details.join("\n") || undefined,
    check: textAt(node, "check"),
    parent,
    ticks: [usesPasses ? tickAt(node, "passes", "true", "false") : tickAt(node, "status", '"done"', '"pending"')],
  };
}

/** A key that is missing is put in at the start of its object. */
function tickAt(node: Node, key: string, done: string, open: string): Tick {
  const value = child(node, key);
  if (value) return { offset: value.offset, length: value.length, done, open };
  return { offset: node.offset + 1, length: 0, done: ` "${key}": ${done},`, open: "" };
}
