import { isHeld, type Liveness } from "../../task/rules/claims.js";
import { isClaimed } from "../../task/rules/in-progress.js";
import type { Task } from "../../task/rules/task.js";
import type { StoredTodo, Todo } from "../../task/rules/todo.js";
import { nameHash } from "../../text/hash.js";

// `taskkeel run` claims steps like any worker, under a name such as `run:k3x9-a7f.2`: its checkout, its run and its job.

/** In the environment of an agent that a run has started. It holds the name under which the agent's step is claimed. */
export const RUN_VARIABLE = "TASKKEEL_RUN";

const PREFIX = "run:";

/** What the names of all runs in one checkout of one machine begin with. */
export function runnersAt(machine: string, checkout: string): string {
  return `${PREFIX}${nameHash(`${machine}\n${checkout}`).slice(-4)}-`;
}

export function isRunner(worker: string | undefined): boolean {
  return worker?.startsWith(PREFIX) ?? false;
}

/** It stays so when the run is killed, until the next one takes the step over. */
export function isClaimedByRunner(todo: Todo): boolean {
  return isClaimed(todo) && isRunner(todo.worker);
}

export function isBeingRun({ todos }: Pick<Task, "todos">, liveness: Liveness): boolean {
  return todos.some((todo: StoredTodo) => isClaimedByRunner(todo) && isHeld(todo, liveness));
}
