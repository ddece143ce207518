import { required } from "../../core/arguments/fields.js";
import { type Change, checkLabel, describeChange, todoLabel } from "../../core/changes.js";
import { TaskkeelError } from "../../core/errors.js";
import { oneLine } from "../../core/excerpt.js";
import { LIMITS } from "../../core/limits.js";
import type { Messages } from "../../core/messages/index.js";
import { defaultSlug, freeName } from "../../core/names.js";
import { recap } from "../../core/recap.js";
import { changeRules } from "../../core/rules.js";
import { TASK_FILES, type Task, type Todo } from "../../core/task.js";
import { advance, allFinished, currentTodo, isFinished, replaceTodos } from "../../core/todos.js";
import type { Arguments } from "../../core/tools.js";
import { bind, requireNoOpenTask, requireOpen, taskToChange } from "../binding.js";
import type { Context } from "../context.js";
import { archiveTask, changeTask, createTask } from "../lifecycle.js";
import { loadTemplate } from "../template-files.js";
import { type Answer, lines, taskData } from "./replies.js";

// The actions of `task_list` that change the list.

type Args = Arguments<"task_list">;

const MAX_NAMED = 80;

export async function start(context: Context, args: Args): Answer<"start"> {
  const { m, now } = context;
  const template = args.template === undefined ? undefined : loadTemplate(context.roots, args.template, m);
  const drafts = required(args.todos ?? template?.todos, "todos");
  const title = args.title ?? template?.title ?? oneLine(drafts[0]?.content ?? "", MAX_NAMED);
  const blank: Task = {
    id: crypto.randomUUID(),
    slug: "",
    place: "open",
    title,
    tags: args.tags ?? template?.tags ?? [],
    cwd: args.cwd ?? "",
    rules: changeRules(template?.rules ?? [], args.rules ?? [], []),
    todos: [],
    next_id: 1,
    created_at: now,
    updated_at: now,
  };
  const details = replaceTodos(blank, drafts, now);

  if (!args.parallel) await requireNoOpenTask(context);
  const slug = await slugFor(context, title, args.workspace_slug);
  const task = await createTask(context, { ...details, slug });
  bind(context, task);

  const text = lines(
    recap(task.todos, m),
    m.started(task.slug, task.todos.length),
    task.place === "open" && !context.caller.session && m.nameThisTask(task.slug),
    adviceOnSize(task, m),
    archivedLine(task, m),
  );
  const action = task.place === "archive" ? "archived" : "workspace_created";
  return { text, ...taskData(task, m), action, files: Object.values(TASK_FILES) };
}

export async function update(context: Context, args: Args): Answer<"update"> {
  const { m } = context;
  required(args.todos ?? args.rules ?? args.remove_rules ?? args.title ?? args.tags ?? args.cwd, "todos");
  const before = await taskToChange(context, args.workspace_slug);
  const after: Task = {
    ...(args.todos ? replaceTodos(before, args.todos, context.now) : before),
    title: args.title ?? before.title,
    tags: args.tags ?? before.tags,
    cwd: args.cwd ?? before.cwd,
    rules: changeRules(before.rules, args.rules ?? [], args.remove_rules ?? []),
  };
  if (before.place === "archive" && args.todos && allFinished(after.todos)) return changed(before, [], m);

  const { task, changes } = await changeTask(context, requireOpen(before), after);
  return changed(task, changes, m);
}

export async function advanceTodo(context: Context, args: Args): Answer<"advance"> {
  const id = required(args.id, "id");
  const before = await taskToChange(context, args.workspace_slug);
  if (before.place === "archive") return changed(before, [], context.m);

  const { task, changes } = await changeTask(context, before, advance(before, id, context.now));
  return changed(task, changes, context.m, changes.length === 0 ? context.m.alreadyFinished(id) : undefined);
}

export async function complete(context: Context, args: Args): Answer<"complete"> {
  const { m } = context;
  const found = await taskToChange(context, args.workspace_slug);
  const task = found.place === "archive" ? found : await archiveTask(context, found);
  const report = lines(recap(task.todos, m), archivedLine(task, m));
  const data = taskData(task, m);
  return { text: report, ...data, action: "completed", report, archive_path: data.workspace };
}

/** The reply to a change: the recap, then only what the model could not have known. */
async function changed(task: Task, changes: readonly Change[], m: Messages, remark?: string): Answer<"update"> {
  const todosOf = (kind: Change["kind"]): Todo[] =>
    changes.flatMap((change) => (change.kind === kind && "todo" in change ? [change.todo] : []));
  const added = todosOf("added");
  const unverified = task.place === "archive" ? [] : todosOf("moved").filter((todo) => todo.verified === false);
  const text = lines(
    recap(task.todos, m),
    remark,
    named(m.added, added, 30),
    named(
      m.dropped,
      todosOf("dropped").filter((todo) => !isFinished(todo)),
    ),
    named(m.unverifiedTodos, unverified),
    ...changes.filter((change) => change.kind === "rule_removed").map((change) => describeChange(change, m)),
    added.length > 0 && adviceOnSize(task, m),
    archivedLine(task, m) ?? pointer(task, m),
  );
  return { text, ...taskData(task, m), action: task.place === "archive" ? "archived" : "state_updated" };
}

/** The id that the next `advance` needs. */
export function pointer(task: Task, m: Messages): string | undefined {
  const current = currentTodo(task.todos);
  if (current) return m.currentId(current.id) + checkLabel(current, m);
  const next = task.todos.find((todo) => todo.status === "pending");
  return next && m.nextId(next.id);
}

function archivedLine(task: Task, m: Messages): string | undefined {
  if (task.place !== "archive") return undefined;
  return lines(
    m.archivedAs(task.slug),
    named(
      m.unfinishedTodos,
      task.todos.filter((todo) => !isFinished(todo)),
    ),
    named(
      m.unverifiedTodos,
      task.todos.filter((todo) => todo.status === "completed" && todo.check && !todo.verified),
    ),
  );
}

function named(label: string, todos: readonly Todo[], maxContent = MAX_NAMED): string | undefined {
  return todos.length > 0 ? `${label}: ${todos.map((todo) => todoLabel(todo, maxContent)).join("; ")}` : undefined;
}

function adviceOnSize(task: Task, m: Messages): string | undefined {
  return task.todos.length > LIMITS.advisedTodos ? m.adviseSplitting(task.todos.length) : undefined;
}

async function slugFor(context: Context, title: string, wanted?: string): Promise<string> {
  // Some file systems take two names that differ in case for one.
  const open = new Set((await context.tx.openTasks()).map((task) => task.slug.toLowerCase()));
  if (wanted && open.has(wanted.toLowerCase())) throw new TaskkeelError("task_open", (m) => m.slugInUse(wanted));
  const isTaken = async (slug: string): Promise<boolean> => open.has(slug.toLowerCase()) || context.tx.isArchived(slug);
  return freeName(wanted ?? defaultSlug(title, new Date(context.now)), isTaken);
}
