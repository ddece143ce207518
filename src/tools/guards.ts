import { TaskkeelError } from "../errors/errors.js";
import { isReworded } from "../plan-file/rules/match-steps.js";
import { currentMode, planModeHint } from "../plan-mode/mode.js";
import { currentTree } from "../proof/snapshots.js";
import { invalid } from "../schema/fields.js";
import { outlineSeenByModel } from "../session/rules/state.js";
import { livenessAt } from "../task/catch-up.js";
import { changesBetween } from "../task/rules/changes.js";
import { requireOwnStep } from "../task/rules/claims.js";
import { isClaimed } from "../task/rules/in-progress.js";
import { todoLabel } from "../task/rules/labels.js";
import type { Task } from "../task/rules/task.js";
import { isFinished } from "../task/rules/todo.js";
import { allFinished } from "../task/rules/todo-list.js";
import { normalised, oneLine } from "../text/lines.js";
import type { Context } from "../workspace/context.js";

export async function refuseInPlanMode(context: Context): Promise<void> {
  const state = await currentMode(context);
  if (state.mode === "plan")
    throw new TaskkeelError("plan_mode", (m) => `${m.nothingCompletesInPlan} ${planModeHint(context, state, m)}`);
}

/** Refuses a change that completes a todo in Plan mode, or without a pass where one is required. */
export async function guardCompletion(context: Context, before: Task | undefined, after: Task): Promise<void> {
  const wasCompleted = new Set(before?.todos.filter((todo) => todo.status === "completed").map((todo) => todo.id));
  const completed = after.todos.filter((todo) => todo.status === "completed" && !wasCompleted.has(todo.id));
  const finishes = allFinished(after.todos) && !allFinished(before?.todos ?? []);
  if (completed.length > 0 || finishes) await refuseInPlanMode(context);

  // A new task stores what was done before it as given.
  if (!before || completed.length === 0 || !context.config.require_checks || !context.session.state.reportsResults)
    return;
  // While git gives no answer, a pass has to be enough, or no step could ever be completed.
  const tree = await currentTree(context, after);
  const unproven = completed.find(
    ({ check, verified, passing, last_run }) => check && (!(verified || passing) || (tree && last_run?.tree !== tree)),
  );
  if (unproven) {
    throw new TaskkeelError("check_required", (m) => m.checkRequired(unproven.id, oneLine(unproven.check ?? "")));
  }
}

/** Refuses a change that ends, resets or drops a step on which another worker is at work. */
export function guardClaims(context: Pick<Context, "worker" | "now">, before: Task, after: Task): void {
  for (const todo of before.todos.filter(isClaimed)) {
    if (after.todos.find(({ id }) => id === todo.id)?.status !== "in_progress")
      requireOwnStep(todo, context.worker, livenessAt(context));
  }
}

/** Other work under a step's id would tick a box in the user's file that nobody has done. */
export function guardPlanSteps(before: Task, after: Task): void {
  for (const old of before.todos.filter((todo) => todo.plan_step && todo.status !== "completed")) {
    const todo = after.todos.find(({ id }) => id === old.id);
    if (todo?.status === "completed" && !isReworded(normalised(old.content), normalised(todo.content)))
      throw invalid((m) => m.plan.otherStep(todoLabel(old, 80)));
  }
}

/** A model may leave steps undone, but not those that were added or reopened before it could have read of it. */
export function guardUnseenWork({ session }: Pick<Context, "session">, before: Task, after: Task): void {
  const unseen = changesBetween(outlineSeenByModel(session.state, before) ?? before, before).flatMap((change) =>
    change.kind === "added" || change.kind === "reopened" ? change.todo.id : [],
  );
  const left = after.todos.filter((todo) => unseen.includes(todo.id) && !isFinished(todo));
  if (left.length > 0)
    throw new TaskkeelError("stale", (m) => m.unseenWork(left.slice(0, 5).map((todo) => todoLabel(todo, 200))));
}
