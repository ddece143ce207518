import { LIMITS } from "../errors/limits.js";
import type { Messages } from "../messages/index.js";
import type { Change } from "../task/rules/changes.js";
import { describeChange, planFileLine, todoLabel } from "../task/rules/labels.js";
import { headline, nextStepLine } from "../task/rules/position.js";
import { recap } from "../task/rules/recap.js";
import { isOpen, locationOf, type Task } from "../task/rules/task.js";
import { publicTodo, type Todo } from "../task/rules/todo.js";
import { countByStatus, unfinished } from "../task/rules/todo-list.js";
import { joinLines, normalised } from "../text/lines.js";
import type { Page } from "../text/page.js";
import type { Context } from "../workspace/context.js";
import type { ActionData, TaskData } from "./rules/api.js";

const MAX_NAMED = 80;

/** What an action returns: a successful reply, less its `ok`. */
export type ActionResult<Action extends keyof ActionData> = Promise<ActionData[Action] & { text: string }>;

export function taskData(task: Task, m: Messages): TaskData {
  const { slug, title, tags, cwd, rules, todos } = task;
  return {
    slug,
    title,
    tags,
    cwd,
    rules,
    todos: todos.map(publicTodo),
    count: todos.length,
    ...countByStatus(todos),
    summary: recap(todos, m),
    workspace: `${locationOf(task)}/`,
    ...(task.plan_file && { plan_file: task.plan_file.path }),
  };
}

export function pageText(page: Page, m: Messages): string {
  return joinLines(page.content || m.nothingToRead, page.next_offset !== undefined && m.nextPage(page.next_offset));
}

/** The reply to a change: the recap, then only what the model could not have known. */
export function changeReply(
  { m, worker }: Pick<Context, "m" | "worker">,
  task: Task,
  changes: readonly Change[] = [],
  remark?: string,
): Awaited<ActionResult<"update">> {
  const todosOf = (kind: Change["kind"]): Todo[] =>
    changes.flatMap((change) => (change.kind === kind && "todo" in change ? [change.todo] : []));
  const added = todosOf("added");
  // A todo that was matched by its id alone may have been overwritten by mistake.
  const replaced = changes.flatMap((change) =>
    change.kind === "reworded" && normalised(change.was.content) !== normalised(change.todo.content)
      ? [change.was]
      : [],
  );
  const unverified =
    task.place === "archive" ? [] : todosOf("moved").filter((todo) => todo.verified === false && !todo.passing);
  const text = joinLines(
    headline(task, m, worker?.name),
    remark,
    task.plan_file?.problem && planFileLine(task.plan_file, m),
    named(m.added, added, 30),
    named(m.dropped, unfinished(todosOf("dropped"))),
    named(m.reworded, unfinished(replaced)),
    named(m.unverifiedTodos, unverified),
    ...changes.filter((change) => change.kind === "rule_removed").map((change) => describeChange(change, m)),
    added.length > 0 && adviceOnSize(task, m),
    archivedLine(task, m) ?? nextStepLine(task, m, worker?.name),
  );
  return { text, ...taskData(task, m), action: isOpen(task) ? "state_updated" : "archived" };
}

export function archivedLine(task: Task, m: Messages): string | undefined {
  if (isOpen(task)) return undefined;
  const unverified = task.todos.filter(
    (todo) => todo.status === "completed" && todo.check && !todo.verified && !todo.passing,
  );
  return joinLines(
    m.archivedAs(task.slug),
    named(m.unfinishedTodos, unfinished(task.todos)),
    named(m.unverifiedTodos, unverified),
  );
}

function named(label: string, todos: readonly Todo[], maxContent = MAX_NAMED): string | undefined {
  const shown = todos.slice(0, LIMITS.shortList).map((todo) => todoLabel(todo, maxContent));
  if (todos.length > shown.length) shown.push(`… (${todos.length})`);
  return todos.length > 0 ? `${label}: ${shown.join("; ")}` : undefined;
}

export function adviceOnSize(task: Task, m: Messages): string | undefined {
  return task.todos.length > LIMITS.shortList && !task.plan_file && !task.todos.some(({ phase }) => phase)
    ? m.adviseSplitting(task.todos.length)
    : undefined;
}
