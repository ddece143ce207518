import { dedented, isFenced, type Line, titleLine, titleOf, titlesAbove } from "./markdown-lines.js";
import type { PlanStep } from "./plan.js";
import { isAside, isNumbered, namesCriteria, namesOneTask, namesWork, stepLabel, withDigits } from "./section-names.js";
import { markedField, markedTitle } from "./status-marks.js";
import { isCheckLine } from "./step-check.js";

// The steps that a plan has apart from its checkboxes: headings, numbered items and the rows of tables.

export type Outline = "headings" | "phases" | "sections" | "table" | "list" | "bullets";

/** `end` is the number of its last line. */
export type OutlineStep = PlanStep & { end: number };

const STATUS_LINE = /^[\s*-]*(?:status|状态)\**[:：]\**\s*/i;
const ID_COLUMN = /^(?:#|id|no\.?|phase|(?:step|task)(?: ?(?:#|id))?|编号|序号|步骤|阶段|任务 ?(?:id|编号))$/i;
const TITLE_COLUMN = /^(?:task|step|action|(?:work )?item|feature|to-?do)s?\b(?! ?(?:#|id$))|任务|步骤|事项|工作|功能/i;
const STATUS_COLUMN = /^(?:status|state|done|completed?|progress)\??$|状态|进度|完成/i;

export function outlinesOf(lines: readonly Line[]): Record<Outline, OutlineStep[]> {
  const labels = labelled(lines);
  return {
    headings: innermost(labels).map((line) => headingStep(lines, line)),
    phases: labels.filter(isPhase).map((line) => headingStep(lines, line)),
    sections: numberedHeadings(lines).map((line) => headingStep(lines, line)),
    table: tableRows(lines),
    list: numberedItems(lines).map((line) => itemStep(lines, line)),
    bullets: lines.filter(isWorkBullet).map((line) => itemStep(lines, line)),
  };
}

const isInAside = (line: Line): boolean => {
  const last = titlesAbove(line).findLast((title) => isAside(title) || namesCriteria(title) || namesWork(title));
  return last !== undefined && !namesWork(last);
};

/** The headings such as "Task 2", "Phase 2" or "阶段二". */
function labelled(lines: readonly Line[]): Line[] {
  const title = titleLine(lines);
  return lines.filter((line) => {
    const label = line.heading && line !== title && stepLabel(titleOf(line));
    return label && !isInAside(line) && !line.under.some((above) => stepLabel(titleOf(above)) === label);
  });
}

const isOutermost = (line: Line): boolean => !titlesAbove(line).some(stepLabel);
const isPhase = (line: Line): boolean => isOutermost(line) && !namesOneTask(titleOf(line));

/** Where tasks stand under phases, the tasks are the steps. So they are if they have a section that spells the phases out. */
function innermost(all: readonly Line[]): Line[] {
  const phases = all.filter(isPhase);
  const sections = new Set(phases.map(({ under }) => under.at(-1)));
  const tasks = all.filter(
    (line) => isOutermost(line) && !isPhase(line) && isNamedAsWork(line) && !sections.has(line.under.at(-1)),
  );
  const aside = new Set(tasks.length >= phases.length ? phases : []);
  const outer = new Set(all.flatMap(({ under }) => under));
  return all.filter((line) => !outer.has(line) && ![line, ...line.under].some((each) => aside.has(each)));
}

/** The outermost ones, and only those under a heading such as "Changes" if there are any. */
function numberedHeadings(lines: readonly Line[]): Line[] {
  const all = lines.filter((line) => isNumbered(titleOf(line)) && !isInAside(line) && !isAside(titleOf(line)));
  const named = all.filter((line) => titlesAbove(line).some(namesWork));
  const scope = new Set(named.length > 1 ? named : all);
  return [...scope].filter(({ under }) => !under.some((line) => scope.has(line)));
}

/** Those under a heading such as "Steps" if there are any, and else all that are not principles, risks and the like. */
function numberedItems(lines: readonly Line[]): Line[] {
  const all = lines.filter((line) => line.item?.isNumbered && !isInAside(line));
  const named = all.filter(isNamedAsWork);
  return named.length > 1 ? named : all;
}

/** It stands under a heading such as "Key changes", which is how Codex writes a plan. */
const isWorkBullet = (line: Line): boolean =>
  !!line.item && /^\s*[-*+] +(?!\[.?\])\S/.test(line.text) && isNamedAsWork(line) && !isInAside(line);

/** What has no mark of its own is done if its phase is marked so. */
function withPhaseStatus({ under }: Line, step: OutlineStep): OutlineStep {
  const isDone = (title: string): boolean => !!stepLabel(title) && markedTitle(title, 0).status === "completed";
  const inherits = step.ticks.every(({ length }) => length === 0) && under.map(titleOf).some(isDone);
  return inherits ? { ...step, status: "completed" } : step;
}

export function isNamedAsWork(line: Line): boolean {
  return namesWork(titlesAbove(line).findLast((title) => isNumbered(title) || namesWork(title)) ?? "");
}

/** A table is a plan if it has a column of tasks, and one of ids or of states. A later one with the same columns goes on with it. */
function tableRows(lines: readonly Line[]): OutlineStep[] {
  let header: string[] = [];
  const taken = new Set<string>();
  return lines.flatMap((line, index) => {
    if (isFenced(line) || !line.text.includes("|")) header = [];
    else if (/^[\s|:]*-[\s|:-]*$/.test(line.text)) {
      header = cellsOf(lines[index - 1] ?? line).map(({ text }) => text.replaceAll("*", ""));
      if (!isInAside(line)) taken.add(header.join("|"));
    } else if (taken.has(header.join("|"))) return rowStep(line, header) ?? [];
    return [];
  });
}

function cellsOf({ text, offset }: Line): { text: string; offset: number }[] {
  return [...text.matchAll(/(?<=^(?!\s*\|)|\|)(?:\\\||[^|])+|(?<=\|)(?=\|)/g)].map(({ 0: cell, index }) => ({
    text: cell.trim(),
    offset: offset + index + (cell.trim() ? cell.search(/\S/) : Math.min(1, cell.length)),
  }));
}

function rowStep(line: Line, header: readonly string[]): OutlineStep | undefined {
  const cells = header.length > 0 ? cellsOf(line) : [];
  const id =
    ID_COLUMN.test(header[0] ?? "") && /^\W*\p{L}{0,8}[-_ ]?[\d.]+\w?\W*$/u.test(cells[0]?.text ?? "") && cells[0];
  const state = cells[header.findIndex((name) => STATUS_COLUMN.test(name))];
  const named = cells.find((cell, at) => cell !== id && cell !== state && TITLE_COLUMN.test(header[at] ?? ""));
  const title = named ?? (id && /task|step|任务|步骤/i.test(header[0] ?? "") ? cells[1] : undefined);
  if (!title?.text || !(id || state)) return undefined;
  const marked = markedTitle(title.text, title.offset, state && markedField(state.text, state.offset));
  const rest = cells.flatMap((cell, at) =>
    cell.text && ![id, state, title].includes(cell) ? `${header[at]}: ${cell.text}` : [],
  );
  const content = id ? `${id.text.replace(/[*`]|\.$/g, "")}: ${marked.content}` : marked.content;
  const detail = rest.join("\n") || undefined;
  return withPhaseStatus(line, { ...marked, line: line.number, end: line.number, content, detail });
}

function headingStep(lines: readonly Line[], line: Line): OutlineStep {
  let end = line.number;
  while (lines[end]?.under.includes(line)) end++;
  const below = lines.slice(line.number, end).filter(({ kind }) => kind !== "underline");
  const state = below.find((each) => each.under.at(-1) === line && !isFenced(each) && STATUS_LINE.test(each.text));
  const value = state?.text.replace(STATUS_LINE, "") ?? "";
  const field = state && markedField(value, state.offset + state.text.length - value.length);
  // The title as the file has it, since the parser replaces some characters.
  const [, opening = "", title = ""] = /^(\s*(?:#+\s+)?)(.*)$/s.exec(line.text) ?? [];
  const marked = markedTitle(title.trimEnd().replace(/ #+$/, ""), line.offset + opening.length, field);
  const detail = dedented(below.filter((each) => each !== state));
  return withPhaseStatus(line, { ...marked, line: line.number, end, content: withDigits(marked.content), detail });
}

function itemStep(lines: readonly Line[], line: Line): OutlineStep {
  const end = line.item?.end ?? line.number;
  const below = lines.slice(line.number, end);
  const wrapped = below.findIndex(({ continues, text }) => !continues || isCheckLine(text));
  const rest = wrapped < 0 ? [] : below.splice(wrapped);
  const title = line.text.replace(/^\s*(?:\d+[.)]|[-*+])\s*/, "");
  const marked = markedTitle(title.trimEnd(), line.offset + line.text.length - title.length);
  const content = [marked.content, ...below.map(({ text }) => text.trim())].join(" ").trim() || line.text;
  return withPhaseStatus(line, { ...marked, line: line.number, end, content, detail: dedented(rest) });
}
