import type { Messages } from "../../messages/index.js";
import { oneLine } from "../../text/lines.js";
import { workerLabel } from "./claims.js";
import { Dependencies } from "./dependencies.js";
import { checkLabel, detailLabels, todoLabel, verdict } from "./labels.js";
import { phasesOf } from "./phases.js";
import { progress } from "./recap.js";
import type { Task } from "./task.js";
import type { Todo } from "./todo.js";

/** The task as a Markdown page. It follows from the task alone, so a stale copy can be told by comparing. */
export function workOrder(task: Task, m: Messages): string {
  const facts = [
    `${m.workOrder.slug}: ${task.slug}`,
    `${m.workOrder.progress}: ${progress(task.todos)}`,
    ...(task.tags.length > 0 ? [`${m.workOrder.tags}: ${task.tags.join(", ")}`] : []),
    ...(task.cwd ? [`${m.workOrder.cwd}: ${task.cwd}`] : []),
    ...(task.plan_file ? [m.brief.planFile(task.plan_file.path)] : []),
  ];
  const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${oneLine(line)}`).join("\n");
  const graph = new Dependencies(task.todos);
  const blocks = [
    `# ${oneLine(task.title)}`,
    `<!-- ${m.workOrder.generated} -->`,
    bullets(facts),
    ...(task.rules.length > 0 ? [`## ${m.workOrder.rules}`, bullets(task.rules)] : []),
    `## ${m.workOrder.todos}`,
    ...phasesOf(task.todos).flatMap(({ name, todos }) => [
      ...(name || todos[0] !== task.todos[0] ? [`### ${oneLine(name ?? m.noPhase)}`] : []),
      todos.map((todo) => todoItem(todo, graph.ancestors(todo).length, m)).join("\n"),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function todoItem(todo: Todo, depth: number, m: Messages): string {
  const detail = todo.detail?.split("\n").map((line) => `  > ${line}`.trimEnd()) ?? [];
  return [`- ${oneLine(todoLine(todo, m))}`, ...detail].map((line) => "  ".repeat(depth) + line).join("\n");
}

function todoLine(todo: Todo, m: Messages): string {
  const { check: _check, ...labels } = detailLabels(todo, m);
  const state = [m.status[todo.status], ...Object.values(labels), todo.worker && m.byWorker(workerLabel(todo.worker))]
    .filter(Boolean)
    .join(", ");
  const box = todo.status === "completed" ? "[x]" : "[ ]";
  return `${box} ${todoLabel(todo)}${m.aside(state)}${checkLabel(todo, m)}${verdict(todo, m)}`;
}
