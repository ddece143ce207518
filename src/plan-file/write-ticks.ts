import { TaskkeelError } from "../errors/errors.js";
import { plainText } from "../files/text-file.js";
import { logFault } from "../supervision/fault-log.js";
import { saveTask } from "../task/lifecycle.js";
import { noteUnticked } from "../task/open-tasks.js";
import type { TaskRef } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { isWritable, readPlanFile, replacePlanFile } from "./file.js";
import { BASE_FILE, linkedFile } from "./location.js";
import { type PlanStep, withTicks } from "./rules/plan.js";
import { readPlan } from "./rules/read-plan.js";
import { dueTicks } from "./rules/step-links.js";
import { syncPlanFile } from "./sync.js";

/**
 * Ticks the boxes of the todos that have been completed. It runs after their change is stored and under the scope's lock,
 * so that two workers cannot overwrite each other's ticks. If it is cut off, the next call finds the ticks still due, or
 * finds them in the file.
 */
export async function writeTicks(context: Context, ref: TaskRef): Promise<void> {
  await tickFile(context, ref).catch(async (error: unknown) => {
    // A disk may recover, but a file that is no plan any more would fail every later call.
    if (!(error instanceof TaskkeelError) || error.code === "storage_error") throw error;
    await logFault(context, error);
  });
  await noteUnticked(context.tx, ref, false);
}

async function tickFile(context: Context, ref: TaskRef): Promise<void> {
  const { tx } = context;
  const stored = await tx.findTask(ref);
  const task = stored && (await syncPlanFile(context, stored));
  const file = task && linkedFile(context, task);
  const due = new Set(dueTicks(task?.todos ?? []));
  if (!task?.plan_file || !file || due.size === 0 || !isWritable(file)) return;

  const source = readPlanFile(file);
  if (plainText(source) !== (await tx.readFile(task, BASE_FILE))) return;
  const { steps } = await readPlan(source, task.plan_file);
  const wanted = new Map<PlanStep, boolean>();
  const todos = task.todos.map((todo) => {
    const step = todo.plan_step && steps[todo.plan_step.index];
    if (!step || !todo.plan_step || !due.has(todo)) return todo;
    wanted.set(step, todo.status === "completed");
    return { ...todo, plan_step: { ...todo.plan_step, done: todo.status === "completed" } };
  });

  const ticked = withTicks(source, wanted);
  if (ticked !== source && !replacePlanFile(file, source, ticked)) return;
  await tx.writeFile(task, BASE_FILE, ticked);
  await saveTask(context, { ...task, todos });
}
