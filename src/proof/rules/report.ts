import type { Messages } from "../../messages/index.js";
import { noteEntries } from "../../task/rules/notes.js";
import { phasesOf } from "../../task/rules/phases.js";
import { progressOf } from "../../task/rules/recap.js";
import type { NoteName, Task } from "../../task/rules/task.js";
import { isFinished, type Todo } from "../../task/rules/todo.js";
import { blockQuote, codeSpan, escapeMarkdown } from "../../text/markdown.js";
import { truncate } from "../../text/truncate.js";
import type { TrailEntry } from "../../trail/rules/entry.js";
import { proofOf } from "./proof.js";

const FILES_A_STEP = 20;
const LEADING_MESSAGES = 3;
const NEWEST_DECISIONS = 20;
const MAX_ENTRY = 2000;

export interface ReportSource {
  task: Task;
  notes: Record<NoteName, string>;
  trail: readonly TrailEntry[];
  /** Files that were too large to be followed. */
  skipped: readonly string[];
}

/** The task as Markdown for a pull request. It claims no more than the evidence does. */
export function renderReport({ task, notes, trail, skipped }: ReportSource, m: Messages): string {
  const { todos } = task;
  const count = (...proofs: string[]): number => todos.filter((todo) => proofs.includes(proofOf(todo) ?? "")).length;
  const [done, total] = progressOf(todos);
  const section = (heading: string, blocks: readonly string[]): string[] =>
    blocks.length > 0 ? [`## ${heading}`, ...blocks] : [];
  const bullets = (lines: readonly string[]): string[] =>
    lines.length > 0 ? [lines.map((line) => `- ${line}`).join("\n")] : [];

  const steps = phasesOf(todos).flatMap(({ name, todos: own }, index) => [
    ...(name || index > 0 ? [`### ${escapeMarkdown(name ?? m.noPhase)}`] : []),
    own.map((todo) => stepItem(todo, m)).join("\n"),
  ]);
  const decisions = [...noteEntries(notes.design), ...noteEntries(notes.note)];
  const unproven = todos.filter((todo) => !isFinished(todo) || ["claimed", "failing"].includes(proofOf(todo) ?? ""));
  const blocks = [
    `# ${escapeMarkdown(task.title)}`,
    m.report.summary(done, total, count("verified"), count("changed"), count("claimed"), count("failing")),
    ...section(m.report.request, requestIn(trail).map(blockQuote)),
    ...section(m.workOrder.rules, bullets(task.rules.map(escapeMarkdown))),
    ...section(m.report.steps, steps),
    ...section(m.report.decisions, [
      ...(decisions.length > NEWEST_DECISIONS ? [m.report.earlierLeftOut(decisions.length - NEWEST_DECISIONS)] : []),
      ...decisions.slice(-NEWEST_DECISIONS).map((entry) => blockQuote(truncate(entry, MAX_ENTRY))),
    ]),
    ...section(m.report.unproven, bullets(unproven.map((todo) => `${nameOf(todo)}: ${stateOf(todo, m)}`))),
    ...section(m.report.skipped, bullets(skipped.map(codeSpan))),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** What the user said last before the task was started, or else first after it. */
function requestIn(trail: readonly TrailEntry[]): string[] {
  const textsOf = (entries: readonly TrailEntry[]): string[] =>
    entries.flatMap((entry) =>
      entry.kind === "message" ? [entry.question, entry.text].filter(Boolean).join("\n") : [],
    );
  const leading = textsOf(
    trail.slice(
      0,
      Math.max(
        0,
        trail.findIndex(({ kind }) => kind === "task"),
      ),
    ),
  );
  return leading.length > 0 ? leading.slice(-LEADING_MESSAGES) : textsOf(trail).slice(0, 1);
}

function stepItem(todo: Todo, m: Messages): string {
  const { check, last_run, files = [] } = todo;
  const run =
    last_run &&
    m.report.run(
      last_run.passed,
      escapeMarkdown(last_run.at.slice(0, 16).replace("T", " ")),
      last_run.tree && codeSpan(last_run.tree.slice(0, 12)),
    );
  const named = [...files.slice(0, FILES_A_STEP).map(codeSpan), ...(files.length > FILES_A_STEP ? ["…"] : [])];
  return [
    `- [${todo.status === "completed" ? "x" : " "}] ${nameOf(todo)}: ${stateOf(todo, m)}`,
    ...(check ? [`  - ${m.report.check(codeSpan(check))}${run ? `, ${run}` : ""}`] : []),
    ...(named.length > 0 ? [`  - ${m.report.files(named.join(", "))}`] : []),
  ].join("\n");
}

function nameOf({ id, key, content }: Todo): string {
  return `**${escapeMarkdown(key ?? String(id))}** ${escapeMarkdown(content)}`;
}

function stateOf(todo: Todo, m: Messages): string {
  const proof = proofOf(todo);
  return `*${proof ? m.proof[proof] : m.status[todo.status]}*${todo.reason ? m.aside(escapeMarkdown(todo.reason)) : ""}`;
}
