import { resolve } from "node:path";
import { addWorktree, Copy, removeCopy } from "../git/copy.js";
import { hasTrees } from "../git/snapshots/compare.js";
import type { SnapshotRepository } from "../git/snapshots/repository.js";
import { WorkingCopy } from "../git/working-copy.js";
import type { CommandOptions } from "../process/run-command.js";
import { isRunner } from "../run/rules/runner-name.js";
import { saveProof } from "../task/lifecycle.js";
import type { Task, TaskRef } from "../task/rules/task.js";
import type { StoredTodo, TodoRef } from "../task/rules/todo.js";
import { requireTodo } from "../task/rules/todo-ids.js";
import { joinLines } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { judgeWork } from "./judge-work.js";
import { afterLookAtCode, hasOwnCheck, type Judgement, wasVerified, withResult } from "./rules/proof.js";
import { roleOf } from "./rules/test-files.js";
import { type CheckOutput, runCheck } from "./run-check.js";
import { currentTree, repositoryOf } from "./snapshots.js";

export interface PlannedCheck {
  command: string;
  cwd: string;
  /** The same from the top of the project, if the agent ran it in a folder below. */
  folder?: string;
  /** The steps that share it. */
  steps: StoredTodo[];
}

/** `home` is the folder that checks start from. */
export function checksOf(task: Task, home: string, ref?: TodoRef): PlannedCheck[] {
  const steps = task.todos.filter(({ check, status }) => check && status !== "cancelled");
  const commands = (ref === undefined ? steps : [requireTodo(task.todos, ref)]).flatMap(({ check }) => check ?? []);
  return [...new Set(commands)].map((command) => {
    const own = steps.filter(({ check }) => check === command);
    const [folder] = own.flatMap(({ last_run, evidence }) => evidence?.folder ?? last_run?.folder ?? []);
    return { command, folder, cwd: resolve(home, folder ?? "."), steps: own };
  });
}

/**
 * Asks of each completed step that is not settled what its check says without its work. The check has passed on
 * the tree `present`. The runs are made in a copy, and each tree is run once.
 */
export async function judgeSteps(
  repository: SnapshotRepository,
  { command, cwd, steps }: PlannedCheck,
  present: string,
  options: Omit<CommandOptions, "cwd">,
): Promise<Map<number, Judgement>> {
  let copy: Copy | undefined;
  const results = new Map<string, CheckOutput>();
  const runOn = async (tree: string): Promise<CheckOutput> => {
    const known = results.get(tree);
    if (known) return known;
    copy ??= new Copy(new WorkingCopy(repository), await addWorktree(repository, "verify"));
    await copy.moveTo(tree);
    const { relocate, env } = copy.environment;
    const inCopy = { ...options, cwd: copy.counterpartOf(cwd), env: { ...process.env, ...env } };
    const result = await runCheck(relocate(command), inCopy);
    results.set(tree, result);
    return result;
  };

  const judgements = new Map<number, Judgement>();
  try {
    for (const step of steps) {
      const { status, start_tree: before, end_tree: end } = step;
      // A hook could not run the old tests, so it has not settled a step that changed them.
      const isSettled =
        wasVerified(step) && (isRunner(step.worker) || !step.files?.some((path) => roleOf(path) !== "code"));
      if (status !== "completed" || isSettled || !before || !end) continue;
      if (!(await hasTrees(repository, before, end))) continue;
      // A step that failed as it ended may have been mended since.
      const after = (await runOn(end)).passed ? end : present;
      const result = await runOn(after);
      // If the check cannot pass in a copy, its failures there say nothing.
      if (!result.passed || before === after) continue;
      const isOwn = hasOwnCheck(step, steps);
      const text = joinLines(step.content, step.detail);
      const judgement = await judgeWork({ repository, before, after, isOwn, text, result, runOn });
      // What mended it may be the work of a later step that shares the check.
      const isUnsure = after !== end && !isOwn && judgement.outcome === "verified";
      if (!isUnsure) judgements.set(step.id, judgement);
    }
  } finally {
    if (copy) await removeCopy(repository, copy.top);
  }
  return judgements;
}

/** `tree` is the code that the check ran on. Returns the task as it then is. */
export async function recordCheck(
  context: Context,
  ref: TaskRef,
  { command, folder }: PlannedCheck,
  { passed, tree, judgements }: { passed: boolean; tree?: string; judgements?: Map<number, Judgement> },
): Promise<Task | undefined> {
  const task = await context.tx.findTask(ref);
  if (!task) return undefined;
  // In git, a pass that cannot name its code verifies nothing.
  if (passed && !tree && repositoryOf(context, task)) return task;
  const recorded = withResult(task, command, { passed, at: context.now, tree, folder }, judgements);
  const seen = afterLookAtCode(recorded, await currentTree(context, task));
  await saveProof(context, seen, [context.m.log.verified(command, passed)]);
  return seen;
}
