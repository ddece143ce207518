import { TaskkeelError } from "../errors/errors.js";
import { LIMITS } from "../errors/limits.js";
import { currentTree } from "../proof/snapshots.js";
import { catchUp, livenessAt } from "../task/catch-up.js";
import { changeTask, reopenTask, saveProof } from "../task/lifecycle.js";
import { claimed } from "../task/rules/claims.js";
import { claimOf, currentTodo } from "../task/rules/in-progress.js";
import { isOpen, type Task, type TaskRef } from "../task/rules/task.js";
import type { StoredTodo } from "../task/rules/todo.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { allFinished, withStatus, withTodo } from "../task/rules/todo-list.js";
import { oneLine } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import type { Consent } from "./rules/consent.js";
import { nextStep, stepsUnderWay } from "./rules/next-step.js";
import { isClaimedByRunner } from "./rules/runner-name.js";

// What `taskkeel run` stores about a step. Its caller is the worker that holds, or is to hold, the claim.

export type Claim =
  | { task: Task; step: StoredTodo }
  /** With `othersAtWork`, a step may yet become ready. */
  | { task: Task; step?: undefined; othersAtWork: boolean };

export async function loadTask(context: Context, ref: TaskRef): Promise<Task> {
  const task = await context.tx.findTask(ref);
  if (!task) throw new TaskkeelError("not_found", (m) => m.unknownTask(ref.slug));
  return catchUp(context, task);
}

export async function claimNextStep(
  context: Context,
  ref: TaskRef,
  consent: Consent,
  leftByKilledRun?: string,
): Promise<Claim> {
  const { worker, now, m } = context;
  const before = await loadTask(context, ref);
  const next = isOpen(before) ? nextStep(before, consent, livenessAt(context)) : undefined;
  if (!next || !worker)
    return { task: before, othersAtWork: isOpen(before) && stepsUnderWay(before, livenessAt(context)).length > 0 };

  const tree = await currentTree(context, before, true);
  const start_tree = resumesWork(before, next, tree, leftByKilledRun) ? next.start_tree : tree;
  const step = claimed({ ...withStatus(next, "in_progress", now), start_tree }, worker, now);
  const after = { ...withTodo(before, step), mirror: undefined };
  return { task: (await changeTask(context, before, after, m.log.claimed(idLabel(step)))).task, step };
}

/** Whether the changes since a step began are all its own, because the code is still as its run left it. */
export function resumesWork(
  task: Task,
  step: StoredTodo,
  tree: string | undefined,
  leftByKilledRun: string | undefined,
): boolean {
  const left = isClaimedByRunner(step) ? leftByKilledRun : task.last_tree;
  return step.status === "in_progress" && !!step.start_tree && !!tree && tree === left;
}

/** The caller's step `id`, even if someone has ticked it. It is none once a person has blocked, cancelled, reset or removed it. */
export function ownStep({ worker }: Context, task: Task, id: number): StoredTodo | undefined {
  const { todos } = task;
  return (
    claimOf(isOpen(task) ? todos : [], worker?.name) ??
    todos.find((todo) => todo.id === id && todo.status === "completed")
  );
}

/** A tick on the last step archives its task, which a verdict on that step has to bring back. */
async function loadOpenTask(context: Context, ref: TaskRef): Promise<Task> {
  const task = await loadTask(context, ref);
  return isOpen(task) ? task : reopenTask(context, task);
}

export interface Completion {
  id: number;
  /** The check that has just passed, and the code that it left if that may have changed since. */
  pass?: { check: string; tree?: string; folder?: string };
  /** The code that the step began on, if that is no longer what its claim noted. */
  startTree?: string;
}

/** The task stays open even after its last step, until the run has checked the earlier ones again. */
export async function completeStep(
  context: Context,
  ref: TaskRef,
  { id, pass, startTree }: Completion,
): Promise<StoredTodo | undefined> {
  const { now, m, worker } = context;
  const before = await loadOpenTask(context, ref);
  const found = before.todos.find((todo) => todo.id === id);
  if (!found) return undefined;

  // Whatever else has been said of the step, only this pass counts.
  const open = { ...withStatus(found, "in_progress", now), evidence: undefined, last_run: undefined };
  const step = {
    ...open,
    check: found.check ?? pass?.check,
    worker: worker?.name,
    start_tree: startTree ?? found.start_tree,
  };
  const { check = "", tree = await currentTree(context, before), folder } = pass ?? {};
  const evidence = pass && step.check === check ? { passed: true, at: now, tree, folder } : undefined;
  const done = withTodo(before, withStatus({ ...step, evidence }, "completed", now));
  const after = { ...done, kept_open: allFinished(done.todos) || undefined };
  const cause = pass ? m.log.verified(check, true) : m.log.claimed(idLabel(step));
  const { task } = await changeTask(context, withTodo(before, { ...found, status: "in_progress" }), after, cause);
  return task.todos.find((todo) => todo.id === id);
}

/** `trees` are the code before and after its attempts, which is not the code that is there now. */
export async function blockStep(
  context: Context,
  ref: TaskRef,
  { id, reason, trees }: { id: number; reason: string; trees?: Pick<StoredTodo, "start_tree" | "end_tree" | "files"> },
): Promise<void> {
  const before = await loadOpenTask(context, ref);
  const step = before.todos.find((todo) => todo.id === id);
  if (!step) return;
  const blocked = { ...withStatus(step, "blocked", context.now), reason: oneLine(reason, LIMITS.reason) };
  const { task } = await changeTask(context, before, { ...withTodo(before, blocked), kept_open: undefined });
  if (trees) await saveProof(context, withTodo(task, { ...blocked, ...trees }));
}

/** Gives up the claim. A step whose changes stay in the checkout stays in progress, for the next run or any agent. */
export async function releaseStep(context: Context, ref: TaskRef, id: number, keepsChanges: boolean): Promise<void> {
  const stored = await loadTask(context, ref);
  const step = ownStep(context, stored, id);
  if (!step) return;
  const before = await loadOpenTask(context, ref);
  const tree = await currentTree(context, before, true);
  const isBegun = keepsChanges && tree !== step.start_tree && !currentTodo(before.todos);
  const released = isBegun
    ? { ...withStatus(step, "in_progress", context.now), worker: undefined, lease: undefined }
    : { ...withStatus(step, "pending", context.now), start_tree: undefined };
  await changeTask(context, before, { ...withTodo(before, released), last_tree: tree });
}
