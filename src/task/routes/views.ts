import { finishTime } from "../../archive/rules/finish-time.js";
import { skipUnusable } from "../../errors/unusable.js";
import type { ArchivedView, Current, TaskView } from "../../http/wire.js";
import { BASE_FILE } from "../../plan-file/location.js";
import { revisionOf } from "../../steering/rules/revision.js";
import type { DamagedTask } from "../../store/contract/tasks.js";
import { isoTime } from "../../text/time.js";
import { VERSIONS_FILE } from "../../transfer/handoff.js";
import type { Context } from "../../workspace/context.js";
import { findTaskToRead, summaryOf } from "../binding.js";
import { readOnce } from "../open-tasks.js";
import { isOpen, TASK_FILES, type Task } from "../rules/task.js";
import { publicTodo } from "../rules/todo.js";
import { countByStatus } from "../rules/todo-list.js";
import { planFileView } from "./plan-file.js";

/** What Taskkeel keeps in a task's folder only to compare with. */
const INTERNAL_FILES = [BASE_FILE, VERSIONS_FILE];

/** A page must show something, so among several parallel tasks it is the one that began last. */
export async function shownTask(context: Context, slug?: string, read = readOnce(context)): Promise<Task | undefined> {
  const { tx } = context;
  // A task that was picked, and has since been archived, gives way to the usual one.
  const task = (slug ? await tx.findOpen(slug) : undefined) ?? (await findTaskToRead(context, undefined, read));
  if (task) return isOpen(task) ? task : undefined;
  const newest = oldestFirst((await read()).tasks).at(-1);
  return newest && tx.findOpen(newest.slug);
}

/** An order that holds while agents work, so that nothing moves under a person's hand. */
function oldestFirst(tasks: readonly (Task | DamagedTask)[]): (Task | DamagedTask)[] {
  const began = (task: Task | DamagedTask): number => ("error" in task ? -1 : Date.parse(task.created_at ?? "") || 0);
  return tasks.toSorted((a, b) => began(a) - began(b));
}

async function taskView(context: Pick<Context, "tx" | "project" | "root" | "m">, task: Task): Promise<TaskView> {
  const { tx } = context;
  const { slug, title, tags, cwd, rules, todos, updated_at } = task;
  const files = (await tx.listFiles(task)).filter((name) => !INTERNAL_FILES.includes(name));
  const checkpoints = (await tx.listCheckpoints(task)).map((each) => ({ ...each, at: isoTime(each.at) ?? each.at }));
  const plan_file = planFileView(context, task);
  return { slug, title, tags, cwd, rules, todos: todos.map(publicTodo), updated_at, files, checkpoints, plan_file };
}

export async function archivedView(
  context: Pick<Context, "tx" | "project" | "root" | "m">,
  task: Task,
): Promise<ArchivedView> {
  const readLog = () => context.tx.readFile(task, TASK_FILES.progress).catch(skipUnusable);
  const { left_unfinished } = task;
  return { ...(await taskView(context, task)), completed_at: await finishTime(task, readLog), left_unfinished };
}

/** A page asks for `onlyNewest`, so that its cost does not grow with the number of open tasks. */
export async function currentView(context: Context, slug: string | undefined, onlyNewest: boolean): Promise<Current> {
  const { tx } = context;
  const read = readOnce(context);
  const task = await shownTask(context, slug, read);
  const newest = await read();
  const open_count = newest.total;
  const tasks = onlyNewest || open_count === newest.tasks.length ? newest.tasks : await tx.openTasks();
  const open = oldestFirst(tasks).map((each) => summaryOf(context, each));
  if (!task) return { active: false, open, open_count };
  return {
    active: true,
    ...(await taskView(context, task)),
    count: task.todos.length,
    completed: countByStatus(task.todos).completed,
    revision: revisionOf(task),
    open,
    open_count,
  };
}
