import { describeError, TaskkeelError } from "../errors/errors.js";
import type { ImportedPlan } from "../plan-file/import.js";
import { BASE_FILE, linkedFile } from "../plan-file/location.js";
import { invalid, required } from "../schema/fields.js";
import { boundTask } from "../task/binding.js";
import { archiveTask, createTask, newTask } from "../task/lifecycle.js";
import { ownOpenTasks, readableOpenTasks } from "../task/open-tasks.js";
import { mayChange } from "../task/ownership.js";
import { readNotes } from "../task/read-notes.js";
import { withStarter } from "../task/rules/claims.js";
import { currentTodo } from "../task/rules/in-progress.js";
import { isLongPlan } from "../task/rules/phases.js";
import { headline, nextStepLine } from "../task/rules/position.js";
import { changeRules } from "../task/rules/rules.js";
import { isOpen, NOTES, type NoteName, TASK_FILES, type Task } from "../task/rules/task.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { joinLines } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { guardCompletion } from "./guards.js";
import { type ActionResult, adviceOnSize, archivedLine, taskData } from "./replies.js";
import type { ListArguments } from "./rules/definitions.js";
import { loadTemplate, templateText } from "./templates.js";

const LISTED_WARNINGS = 5;

export async function start(context: Context, args: ListArguments): ActionResult<"start"> {
  if (args.plan_file === undefined) return startTask(context, args);
  if (args.todos || args.template) throw invalid((m) => m.plan.orTodos);
  const { importFromProject } = await import("../plan-file/import.js");
  return startTask(context, args, await importFromProject(context, args.plan_file));
}

export async function startTask(context: Context, args: ListArguments, plan?: ImportedPlan): ActionResult<"start"> {
  const { m, worker } = context;
  const template = args.template === undefined ? undefined : loadTemplate(context, args.template);
  const listed = plan?.task ?? newTask(context, required(args.todos ?? template?.todos, "todos"));
  const details = {
    ...withStarter(undefined, listed, worker, context.now),
    title: args.title ?? template?.title ?? listed.title,
    tags: args.tags ?? template?.tags ?? [],
    cwd: args.cwd ?? "",
    rules: changeRules(template?.rules ?? [], args.rules ?? [], []),
  };
  // What a plan file has ticked is not the model's claim, so Plan mode lets it through.
  if (plan) await requireUnlinked(context, details);
  else await guardCompletion(context, undefined, details);

  const { notes, damage } = args.parallel ? {} : await makeRoom(context);
  const task = await createTask(context, details, args.workspace_slug);
  for (const note of NOTES) if (notes?.[note]) await context.tx.writeFile(task, TASK_FILES[note], notes[note]);
  if (plan && task.plan_file) await context.tx.writeFile(task, BASE_FILE, plan.source);

  const warnings = plan?.warnings ?? [];
  const text = joinLines(
    headline(task, m, worker?.name),
    m.started(task.slug, idsOf(task)),
    damage && m.setAside(describeError(damage, m)),
    ...warnings.slice(0, LISTED_WARNINGS),
    warnings.length > LISTED_WARNINGS && m.recap.more(warnings.length - LISTED_WARNINGS),
    isLongPlan(task)
      ? nextStepLine(task, m, worker?.name)
      : task.todos.some((todo) => todo.status === "pending") && !currentTodo(task.todos) && m.noneInProgress,
    template && templateText({ ...template, todos: args.todos ? [] : task.todos }, m),
    task.place === "open" && !context.caller.session && m.nameThisTask(task.slug),
    adviceOnSize(task, m),
    archivedLine(task, m),
  );
  const action = isOpen(task) ? "workspace_created" : "archived";
  return { text, ...taskData(task, m), action, files: Object.values(TASK_FILES) };
}

/** Refuses while the caller has a task of its own open. One that cannot be read is no obstacle. */
async function makeRoom(context: Context): Promise<{ notes?: Record<NoteName, string>; damage?: TaskkeelError }> {
  const { session } = context.caller;
  const { cleared } = context.session.state;
  const asDamaged = (error: unknown) => (error instanceof TaskkeelError ? { error } : Promise.reject(error));
  const own = session ? await boundTask(context).catch(asDamaged) : (await ownOpenTasks(context))[0];
  if (own && "error" in own) return cleared ? {} : { damage: own.error };
  if (!own || !isOpen(own)) return {};
  if (own.mirror && session) {
    // A list that the model keeps here takes over from the mirror of its host's, and from that one's notes.
    const notes = cleared ? undefined : await readNotes(context, own);
    await archiveTask(context, own);
    return { notes };
  }
  if (cleared || !mayChange(context, own)) return {};
  throw new TaskkeelError("task_open", (m) => m.taskOpen(own.slug));
}

/** A long plan's ids come one at a time, with its steps. */
function idsOf(task: Task): string[] {
  const { todos } = task;
  if (todos.every(({ id, key }, index) => id === index + 1 && (key ?? String(id)) === String(id)))
    return [todos.length === 1 ? "1" : `1-${todos.length}`];
  return isLongPlan(task) ? [] : todos.map(idLabel);
}

/** Two tasks on one file would have each step done twice. */
async function requireUnlinked(context: Pick<Context, "tx" | "project" | "root">, task: Task): Promise<void> {
  const file = linkedFile(context, task);
  const other = file && (await readableOpenTasks(context.tx)).find((open) => linkedFile(context, open) === file);
  if (other) throw new TaskkeelError("task_open", (m) => m.plan.alreadyLinked(other.slug));
}
