import type { Invocation } from "../../cli/invocation.js";
import type { Task } from "../../task/rules/task.js";
import type { TodoRef } from "../../task/rules/todo.js";
import { todoRef } from "../../task/rules/todo-schema.js";
import { checkName } from "../../text/names.js";
import type { Context } from "../../workspace/context.js";
import { PERSONS_SNAPSHOT_MS, taskToReview } from "../reviewed-task.js";

// What `verify`, `diff`, `rewind` and `report` have in common.

/** Runs `work` in one transaction of a person's, so that every session hears of what it changes. */
export function asPerson<T>({ workspace }: Invocation, work: (context: Context) => Promise<T>): Promise<T> {
  return workspace.within({}, (context) => work({ ...context, snapshotMs: PERSONS_SNAPSHOT_MS }));
}

export async function withReviewedTask<T>(
  invocation: Invocation,
  work: (context: Context, task: Task) => Promise<T>,
  named = invocation.flags.task,
): Promise<T> {
  const task = await invocation.workspace.within(invocation.caller, (context) =>
    taskToReview(context, named && checkName("task", named)),
  );
  return asPerson(invocation, (context) => work(context, task));
}

export function stepNamed(word: string | undefined): TodoRef | undefined {
  return word === undefined ? undefined : todoRef.read(word, "step");
}
