import { describeError, TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import { plainText } from "../files/text-file.js";
import { hasEnded } from "../process/process-mark.js";
import { withoutProgressFromFile } from "../run/rules/plan-changes.js";
import { markKeptOpen, saveTask, saveUndoCheckpoint, storeChange } from "../task/lifecycle.js";
import { changesBetween } from "../task/rules/changes.js";
import { isOpen, type PlanFileLink, type Task } from "../task/rules/task.js";
import { dropsMostOpenTodos } from "../task/rules/todo-list.js";
import type { Context } from "../workspace/context.js";
import { isWritable, readPlanFile } from "./file.js";
import { BASE_FILE, copyDigest, linkedFile } from "./location.js";
import { MARKDOWN_READINGS, type Plan, type PlanStep } from "./rules/plan.js";
import { dueTicks, withReading } from "./rules/step-links.js";

/** Picks up what was changed in the task's plan file. While nothing was, this costs two reads and loads no parser. */
export async function syncPlanFile(context: Context, stored: Task): Promise<Task> {
  const file = isOpen(stored) ? linkedFile(context, stored) : undefined;
  const task = file ? await pinReading(context, stored) : stored;
  if (!file || !task.plan_file) return task;
  const { tx, now, m } = context;
  const link = { ...task.plan_file, read_in: copyDigest(context, file), problem: undefined };
  const isAnotherCopy = link.read_in !== task.plan_file.read_in;
  const base = (await tx.readFile(task, BASE_FILE)) ?? "";
  let source: string;
  let merged = task;
  try {
    source = readPlanFile(file);
    if (plainText(source) !== base) {
      const { readPlan } = await import("./rules/read-plan.js");
      const { mergePlan } = await import("./rules/merge-plan.js");
      const { steps } = await readPlan(source, link);
      const versions = { base: await stepsLastRead(context, task), steps, onlyAdds: isAnotherCopy };
      merged = withoutProgressFromFile(task, mergePlan(task, versions, now), { now, hasEnded });
    }
  } catch (error) {
    // The task goes on without its file, and its ticks wait.
    if (!(error instanceof TaskkeelError)) throw error;
    return withProblem(context, task, describeError(error, m));
  }

  const problem = isWritable(file) ? undefined : m.plan.readOnly;
  if (!problem && dueTicks(merged.todos).length > 0) context.ticksDue.add(task);
  if (merged === task && !isAnotherCopy) return withProblem(context, task, problem);
  await tx.writeFile(task, BASE_FILE, source);
  return applyChanges(context, task, { ...merged, plan_file: { ...link, problem } });
}

/** For a task that was stored before links named their reading, so that it keeps the steps that it has. */
async function pinReading(context: Pick<Context, "tx">, task: Task): Promise<Task> {
  const link = task.plan_file;
  if (!link || link.reading) return task;
  const plans: Plan[] = [];
  for (const reading of MARKDOWN_READINGS) plans.push(...(await planLastRead(context, task, { ...link, reading })));
  const { reading = "checkboxes", todos } = withReading(task.todos, plans);
  return saved(context, { ...task, todos, plan_file: { ...link, reading } });
}

/** A file saved half-way, or from a stale editor, looks just like a person taking steps back, so that can be undone. */
async function applyChanges(context: Context, before: Task, after: Task): Promise<Task> {
  const changes = changesBetween(before, after);
  if (changes.length === 0) return saved(context, after);
  const dropsMost = dropsMostOpenTodos(before.todos, after.todos);
  const takenBack = changes.filter(({ kind }) => kind === "dropped" || kind === "reopened");
  const undo =
    dropsMost || takenBack.length > 1 ? await saveUndoCheckpoint(context, before, "before-plan-file") : undefined;
  const kept = dropsMost ? markKeptOpen(after) : { ...after, kept_open: undefined };
  return (await storeChange(context, before, kept, { cause: context.m.log.planFileChanged(undo), byHand: true })).task;
}

async function withProblem(context: Pick<Context, "tx">, task: Task, problem: string | undefined): Promise<Task> {
  // Processes may differ in language, and must not take turns at rewording it.
  if (!task.plan_file || Boolean(problem) === Boolean(task.plan_file.problem)) return task;
  return saved(context, { ...task, plan_file: { ...task.plan_file, problem } });
}

async function saved(context: Pick<Context, "tx">, task: Task): Promise<Task> {
  await saveTask(context, task);
  return task;
}

export async function stepsLastRead(context: Pick<Context, "tx">, task: Task): Promise<PlanStep[]> {
  return (task.plan_file && (await planLastRead(context, task, task.plan_file))[0]?.steps) ?? [];
}

/** There is none if the file had no steps in that reading. */
async function planLastRead({ tx }: Pick<Context, "tx">, task: Task, link: PlanFileLink): Promise<Plan[]> {
  const base = await tx.readFile(task, BASE_FILE);
  const { readPlan } = await import("./rules/read-plan.js");
  const plan = base && (await readPlan(base, link).catch(ignoring(TaskkeelError)));
  return plan ? [plan] : [];
}
