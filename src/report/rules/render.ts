import { currentResults } from "../../brief/rules/test-runs.js";
import type { Messages } from "../../messages/index.js";
import { proofOf } from "../../proof/rules/proof.js";
import { proofLabel } from "../../task/rules/labels.js";
import { noteEntries } from "../../task/rules/notes.js";
import { phasesOf } from "../../task/rules/phases.js";
import { progressOf } from "../../task/rules/recap.js";
import type { Task } from "../../task/rules/task.js";
import { isFinished, type Todo } from "../../task/rules/todo.js";
import { groupBy } from "../../text/group-by.js";
import { normalised, oneLine, truncate } from "../../text/lines.js";
import { blockQuote, codeSpan, inlineText } from "../../text/markdown.js";
import { entriesOf, type TrailEntry } from "../../trail/rules/entry.js";
import { choicesIn, reasonsIn, requestsIn } from "./conversation.js";

const FILES_A_STEP = 20;
const NEWEST_DECISIONS = 20;
const MAX_TITLE = 80;
const MAX_CHOICE = 300;
const MAX_ENTRY = 2000;

export interface ReportSource {
  task?: Task;
  notes: readonly string[];
  trail: readonly TrailEntry[];
  commits: readonly string[];
  uncommitted: readonly string[];
  /** Files that were too large to be followed. */
  skipped: readonly string[];
}

/** The work as Markdown for a pull request. It claims no more than the evidence does, and says nothing twice. */
export function renderReport(source: ReportSource, m: Messages): string {
  const { task, trail, commits } = source;
  const todos = task?.todos ?? [];
  const requests = requestsIn(trail).map((text) => truncate(text, MAX_ENTRY));
  let said = normalised(requests.join(" "));
  const isNew = (text: string): boolean => {
    const isKnown = said.includes(normalised(text));
    said += ` ${normalised(text)}`;
    return !isKnown;
  };
  const title =
    task?.title ?? oneLine((requests[0] ?? commits[0] ?? "").split(/\n|(?<=[.!?] |[。！？])/)[0] ?? "", MAX_TITLE);
  const rules = (task?.rules ?? []).filter(isNew);
  const notes = source.notes.flatMap(noteEntries).filter(isNew);
  const choices = choicesIn(trail).map(
    ({ text, question = "", refused }) =>
      `${refused === undefined ? inlineText(question) : m.report.refused(codeSpan(truncate(refused, MAX_TITLE)))} **${inlineText(truncate(text, MAX_CHOICE))}**`,
  );
  const reasons = reasonsIn(trail).filter(isNew);
  const steps = phasesOf(todos).flatMap(({ name, todos: own }, index) => [
    ...(name || index > 0 ? [`### ${inlineText(name ?? m.noPhase)}`] : []),
    own.map((todo) => stepItem(todo, m)).join("\n"),
  ]);
  const proofs = groupBy(todos.filter(proofOf), (todo) => stateOf(todo, m)).map(
    ([state, own]) => `${own.length} ${state}`,
  );
  const blocks = [
    `# ${inlineText(title)}`,
    ...(task ? [m.report.summary(...progressOf(todos), proofs.join("; "))] : []),
    ...section(m.report.request, requests.filter((text) => normalised(text) !== normalised(title)).map(blockQuote)),
    ...section(m.workOrder.rules, bullets(rules.map(inlineText))),
    ...section(m.report.steps, steps),
    ...section(m.report.decisions, [
      ...bullets(choices.slice(-NEWEST_DECISIONS)),
      ...(notes.length > NEWEST_DECISIONS ? [m.report.earlierLeftOut(notes.length - NEWEST_DECISIONS)] : []),
      ...notes.slice(-NEWEST_DECISIONS).map((entry) => blockQuote(truncate(entry, MAX_ENTRY))),
      ...(reasons.length > 0 ? [m.report.agentSays, ...bullets(reasons.map(inlineText))] : []),
    ]),
    ...section(m.report.commits, bullets(commits.map(inlineText))),
    ...section(m.report.tests, bullets(testLines(source, m))),
    ...section(m.report.unproven, bullets(unproven(source, m))),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function section(heading: string, blocks: readonly string[]): string[] {
  return blocks.length > 0 ? [`## ${heading}`, ...blocks] : [];
}

function bullets(lines: readonly string[]): string[] {
  return lines.length > 0 ? [lines.map((line) => `- ${line}`).join("\n")] : [];
}

function isStale(trail: readonly TrailEntry[], run: TrailEntry): boolean {
  return trail.indexOf(run) < trail.findLastIndex(({ kind }) => kind === "edit");
}

/** A step shows the run of its own check. */
function testLines({ trail, task }: ReportSource, m: Messages): string[] {
  return currentResults(entriesOf(trail, "run"))
    .filter(({ command }) => !task?.todos.some(({ check, last_run }) => last_run && check === command))
    .map(
      (run) =>
        `${codeSpan(run.command)}: ${m.trail.outcome[run.outcome]}${isStale(trail, run) ? m.aside(m.trail.editedSince) : ""}`,
    );
}

function unproven({ task, trail, uncommitted, skipped }: ReportSource, m: Messages): string[] {
  const todos = task?.todos ?? [];
  const open = todos.filter((todo) => !isFinished(todo) || (proofOf(todo) ?? "verified") !== "verified");
  const isTested =
    todos.some((todo) => /^(verified|passing)$/.test(proofOf(todo) ?? "")) ||
    entriesOf(trail, "run").some((run) => run.test && run.outcome === "success" && !isStale(trail, run));
  return [
    ...groupBy(open, (todo) => stateOf(todo, m)).map(([state, own]) =>
      m.report.stepsThatAre(state, own.map(({ id, key }) => inlineText(key ?? String(id))).join(", ")),
    ),
    ...(isTested ? [] : [m.report.noTests]),
    ...(uncommitted.length > 0 ? [m.report.uncommitted(fileList(uncommitted))] : []),
    ...(skipped.length > 0 ? [m.report.skipped(fileList(skipped))] : []),
  ];
}

function fileList(files: readonly string[]): string {
  return [...files.slice(0, FILES_A_STEP).map(codeSpan), ...(files.length > FILES_A_STEP ? ["…"] : [])].join(", ");
}

function stepItem(todo: Todo, m: Messages): string {
  const { check, last_run } = todo;
  // What a run did on a step that it could not finish was set aside, and is not in the project.
  const files = (todo.status === "completed" && todo.files) || [];
  const proof = proofOf(todo);
  const run =
    last_run &&
    m.report.run(
      last_run.passed,
      inlineText(last_run.at.slice(0, 16).replace("T", " ")),
      last_run.tree && codeSpan(last_run.tree.slice(0, 12)),
    );
  return [
    `- [${todo.status === "completed" ? "x" : " "}] ${nameOf(todo)}: *${proof ? inlineText(proofLabel(todo, proof, m)) : stateOf(todo, m)}*${todo.reason ? m.aside(inlineText(todo.reason)) : ""}`,
    ...(check ? [`  - ${m.report.check(codeSpan(check))}${run ? `, ${run}` : ""}`] : []),
    ...(files.length > 0 ? [`  - ${m.report.files(fileList(files))}`] : []),
  ].join("\n");
}

function nameOf({ id, key, content }: Todo): string {
  return `**${inlineText(key ?? String(id))}** ${inlineText(content)}`;
}

function stateOf(todo: Todo, m: Messages): string {
  const proof = proofOf(todo);
  return proof ? m.proof[proof] : m.status[todo.status];
}
