import { resolve } from "node:path";
import { type CommandOptions, type CommandResult, runCommand } from "../process/run-command.js";
import { shapeOf } from "../shell/check-shape.js";
import { saveProof } from "../task/lifecycle.js";
import type { Task, TaskRef } from "../task/rules/task.js";
import type { StoredTodo, TodoRef } from "../task/rules/todo.js";
import { requireTodo } from "../task/rules/todo-ids.js";
import type { Context } from "../workspace/context.js";
import { homesOf } from "./check-runs.js";
import { withCodeSeen, withResult } from "./rules/proof.js";
import { currentTree, repositoryOf } from "./snapshots.js";

// The one place where Taskkeel runs a check. Only a command that a person has confirmed leads here.

export interface PlannedCheck {
  command: string;
  cwd: string;
  /** The same from the top of the project, if the agent ran it in a folder below. */
  folder?: string;
  /** The steps that share it. */
  steps: StoredTodo[];
}

export function checksOf(context: Context, task: Task, ref?: TodoRef): PlannedCheck[] {
  const [home = context.cwd] = homesOf(context, task);
  const steps = task.todos.filter(({ check, status }) => check && status !== "cancelled");
  const commands = (ref === undefined ? steps : [requireTodo(task.todos, ref)]).flatMap(({ check }) => check ?? []);
  return [...new Set(commands)].map((command) => {
    const own = steps.filter(({ check }) => check === command);
    const [folder] = own.flatMap(({ last_run, evidence }) => evidence?.folder ?? last_run?.folder ?? []);
    return { command, folder, cwd: resolve(home, folder ?? "."), steps: own };
  });
}

/** A check that hides its own failure can prove nothing, and is not run. */
export async function runCheck(
  { command, cwd }: PlannedCheck,
  options: Omit<CommandOptions, "cwd">,
): Promise<CommandResult | undefined> {
  const { hidesFailure, needsPipefail } = shapeOf(command);
  if (hidesFailure) return undefined;
  return runCommand(["bash", ...(needsPipefail ? ["-o", "pipefail"] : []), "-c", "--", command], { ...options, cwd });
}

/** Returns the task as it then is. */
export async function recordCheck(
  context: Context,
  ref: TaskRef,
  { command, folder }: PlannedCheck,
  passed: boolean,
): Promise<Task | undefined> {
  const task = await context.tx.findTask(ref);
  if (!task) return undefined;
  const tree = await currentTree(context, task);
  // In git, a pass that cannot name its code verifies nothing.
  if (passed && !tree && repositoryOf(context, task)) return task;
  const recorded = withResult(task, command, { passed, at: context.now, tree, folder });
  const seen = tree ? withCodeSeen(recorded, tree) : recorded;
  await saveProof(context, seen, [context.m.log.verified(command, passed)]);
  return seen;
}
