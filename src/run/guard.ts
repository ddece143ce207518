import { TaskkeelError } from "../errors/errors.js";
import { taskOfOwnRun } from "../task/binding.js";
import { livenessAt } from "../task/catch-up.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { isBeingRun } from "./rules/runner-name.js";

// While a run is on, it alone decides what is done. An agent can read the task and write notes.

export function refuseWhileRunning(context: Pick<Context, "now">, task: Task | undefined): void {
  if (task && isOpen(task) && isBeingRun(task, livenessAt(context))) throw beingRun();
}

export async function refuseAgentOfRun(
  context: Pick<Context, "runWorker" | "tx" | "ticksDue" | "root">,
): Promise<void> {
  if (await taskOfOwnRun(context)) throw beingRun();
}

function beingRun(): TaskkeelError {
  return new TaskkeelError("claimed", (m) => m.beingRun);
}
