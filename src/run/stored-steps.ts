import { TaskkeelError } from "../errors/errors.js";
import { LIMITS } from "../errors/limits.js";
import { withJudgement } from "../proof/rules/proof.js";
import { catchUp, livenessAt } from "../task/catch-up.js";
import { changeTask, reopenTask, saveProof } from "../task/lifecycle.js";
import { claimed } from "../task/rules/claims.js";
import { claimOf } from "../task/rules/in-progress.js";
import { isOpen, type Task, type TaskRef } from "../task/rules/task.js";
import type { StoredTodo } from "../task/rules/todo.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { allFinished, withStatus, withTodo } from "../task/rules/todo-list.js";
import { oneLine } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { type Check, type Consent, checkOf } from "./rules/consent.js";
import { nextPiece, stepsUnderWay } from "./rules/next-step.js";
import type { Done } from "./rules/outcome.js";
import type { Piece } from "./rules/pieces.js";

// What `taskkeel run` stores about a step. Its caller is the worker that holds, or is to hold, the claim.

type Claim =
  /** The `step` that is claimed stands for its whole piece. It is the last that has a check. */
  | { step: StoredTodo; piece: Piece<StoredTodo>; others: StoredTodo[] }
  /** With `othersAtWork`, a step may yet become ready. */
  | { step?: undefined; othersAtWork: boolean };

export async function loadTask(context: Context, ref: TaskRef): Promise<Task> {
  const task = await context.tx.findTask(ref);
  if (!task) throw new TaskkeelError("not_found", (m) => m.unknownTask(ref.slug));
  return catchUp(context, task);
}

export async function claimNextStep(context: Context, ref: TaskRef, consent: Consent): Promise<Claim> {
  const { worker, now, m } = context;
  const before = await loadTask(context, ref);
  const piece = isOpen(before) ? nextPiece(before, consent, livenessAt(context)) : undefined;
  const next = piece?.steps.findLast((todo) => todo.check && checkOf(todo, consent)) ?? piece?.steps.at(-1);
  if (!piece || !next || !worker)
    return { othersAtWork: isOpen(before) && stepsUnderWay(before, livenessAt(context)).length > 0 };

  const step = claimed({ ...withStatus(next, "in_progress", now), start_tree: undefined }, worker, now);
  const after = { ...withTodo(before, step), mirror: undefined };
  await changeTask(context, before, after, m.log.claimed(idLabel(step)));
  return { step, piece, others: piece.steps.filter((todo) => todo !== next) };
}

/** The worker's step `id`, even if someone has ticked it. It is none once a person has blocked, cancelled, reset or removed it. */
export function ownStep(worker: string | undefined, task: Task, id: number): StoredTodo | undefined {
  const claim = isOpen(task) ? claimOf(task.todos, worker) : undefined;
  return claim ?? task.todos.find((todo) => todo.id === id && todo.status === "completed");
}

/** A tick on the last step archives its task, which a verdict on that step has to bring back. */
async function loadOpenTask(context: Context, ref: TaskRef): Promise<Task> {
  const task = await loadTask(context, ref);
  return isOpen(task) ? task : reopenTask(context, task);
}

/** Of the code without and with a step's changes. */
export type StepTrees = Pick<StoredTodo, "start_tree" | "end_tree" | "files">;

/** Work that has been accepted. */
export interface Completion {
  id: number;
  proof: { outcome: Done; editedTests?: string[] };
  check?: Check;
  /** They are the user's, and the check has passed on the second. */
  trees?: StepTrees;
  /** The other steps of its piece. One that has no check of its own is proved by that of the piece. */
  others?: (Completion & { content: string })[];
}

/** The task stays open even after its last step, until the run has checked the earlier ones again. */
export async function completeStep(context: Context, ref: TaskRef, completion: Completion): Promise<void> {
  const { todos } = await loadOpenTask(context, ref);
  for (const other of completion.others ?? []) {
    // A person may have changed or halted it meanwhile.
    const todo = todos.find(({ id, content }) => id === other.id && content === other.content);
    if (todo && todo.status !== "blocked" && todo.status !== "cancelled")
      await completeOne(context, ref, { ...other, trees: completion.trees });
  }
  await completeOne(context, ref, completion);
}

async function completeOne(context: Context, ref: TaskRef, { id, proof, check, trees }: Completion): Promise<void> {
  const { now, m, worker } = context;
  const before = await loadOpenTask(context, ref);
  const found = before.todos.find((todo) => todo.id === id);
  if (!found) return;

  // Whatever else has been said of the step, only this verdict counts.
  const open = { ...withStatus(found, "in_progress", now), evidence: undefined, worker: worker?.name };
  const step = { ...withStatus({ ...open, check: found.check ?? check?.check }, "completed", now), ...trees };
  const { outcome, editedTests } = proof;
  const pass = { passed: true, at: now, tree: trees?.end_tree, folder: check?.folder };
  const counts = outcome !== "claimed" && step.check === check?.check;
  const done = withTodo(before, counts ? withJudgement(step, { outcome, editedTests }, pass) : step);
  const after = { ...done, kept_open: allFinished(done.todos) || undefined };
  const cause = counts && check ? m.log.verified(check.check, true) : m.log.claimed(idLabel(step));
  await changeTask(context, withTodo(before, { ...found, status: "in_progress" }), after, cause);
}

/** `trees` are the code before and after its attempts, which is not the code that is there now. */
export async function blockStep(
  context: Context,
  ref: TaskRef,
  id: number,
  reason: string,
  trees?: StepTrees,
): Promise<void> {
  const before = await loadOpenTask(context, ref);
  const step = before.todos.find((todo) => todo.id === id);
  if (!step) return;
  const blocked = { ...withStatus(step, "blocked", context.now), reason: oneLine(reason, LIMITS.reason) };
  const { task } = await changeTask(context, before, { ...withTodo(before, blocked), kept_open: undefined });
  if (trees) await saveProof(context, withTodo(task, { ...blocked, ...trees }));
}

export async function releaseStep(context: Context, ref: TaskRef, id: number): Promise<void> {
  const step = ownStep(context.worker?.name, await loadTask(context, ref), id);
  if (!step) return;
  const before = await loadOpenTask(context, ref);
  await changeTask(context, before, withTodo(before, toDoAfresh(step, context.now)));
}

export function toDoAfresh(step: StoredTodo, now: string): StoredTodo {
  return { ...withStatus(step, "pending", now), start_tree: undefined };
}
