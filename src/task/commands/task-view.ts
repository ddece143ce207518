import type { Invocation } from "../../cli/invocation.js";
import { type Cell, table } from "../../cli/terminal.js";
import type { FileChange } from "../../git/snapshots/compare.js";
import { shownProof } from "../../proof/rules/proof.js";
import { isRunner } from "../../run/rules/runner-name.js";
import { oneLine } from "../../text/lines.js";
import type { TaskData } from "../../tools/rules/api.js";
import { workerLabel } from "../rules/claims.js";
import { Dependencies } from "../rules/dependencies.js";
import { isClaimed } from "../rules/in-progress.js";
import { detailLabels, proofLabel } from "../rules/labels.js";
import { phasesOf } from "../rules/phases.js";
import { progress } from "../rules/recap.js";
import type { Todo, TodoStatus } from "../rules/todo.js";
import { idLabel } from "../rules/todo-ids.js";

const MARKS: Record<TodoStatus, string> = {
  completed: "[x]",
  in_progress: "[>]",
  pending: "[ ]",
  blocked: "[!]",
  cancelled: "[-]",
};
const MAX_CONTENT = 100;
/** A longer reason goes below its row, where it widens no other. */
const MAX_REASON = 40;

export function taskView({ m, paint }: Invocation, task: TaskData): string {
  const tint: Record<TodoStatus, (text: string) => string> = {
    completed: paint.green,
    in_progress: paint.cyan,
    pending: String,
    blocked: paint.red,
    cancelled: paint.dim,
  };
  const verdict = (todo: Todo): Cell => {
    const proof = shownProof(todo, task.todos);
    const colour = proof === "verified" ? paint.green : proof === "failing" ? paint.red : paint.yellow;
    return proof ? [proofLabel(todo, proof, m), colour] : "";
  };
  const graph = new Dependencies(task.todos);
  const rows = task.todos.map((todo): Cell[] => {
    const { check, ...labels } = detailLabels({ ...todo, reason: hasLongReason(todo) ? undefined : todo.reason }, m);
    return [
      [MARKS[todo.status], tint[todo.status]],
      [idLabel(todo), paint.dim],
      [
        "· ".repeat(graph.ancestors(todo).length) + oneLine(todo.content, MAX_CONTENT),
        todo.status === "in_progress" ? paint.bold : String,
      ],
      ...Object.values(labels).map((label): Cell => [label, paint.dim]),
      [todo.worker && (isClaimed(todo) || !isRunner(todo.worker)) ? workerLabel(todo.worker) : "", paint.dim],
      verdict(todo),
      [check, paint.dim],
    ];
  });
  const facts = [task.slug, ...task.tags.map((tag) => `#${tag}`), task.cwd, task.plan_file].filter(Boolean).join("  ");
  const lines = table(rows)
    .split("\n")
    .map((line, index) => {
      const todo = task.todos[index];
      return todo && hasLongReason(todo) ? `${line}\n     ${table([[[todo.reason ?? "", paint.dim]]])}` : line;
    });
  const phases = phasesOf(task.todos).flatMap(({ name, todos }, index) => [
    ...(name || index > 0 ? ["", table([[[name ?? m.noPhase, paint.bold], progress(todos)]])] : [""]),
    ...lines.splice(0, todos.length),
  ]);
  return [
    table([[[task.title, paint.bold], progress(task.todos)]]),
    ...(facts ? [table([[[facts, paint.dim]]])] : []),
    ...phases,
  ].join("\n");
}

function hasLongReason({ reason = "" }: Todo): boolean {
  return reason.length > MAX_REASON;
}

export function fileTable({ paint, say }: Invocation, files: readonly FileChange[], words = say.code.kinds): string {
  const tint = { added: paint.green, deleted: paint.red, modified: paint.yellow };
  return table(files.map(({ kind, path }): Cell[] => [[words[kind], tint[kind]], path]));
}
