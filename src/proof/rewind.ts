import { TaskkeelError } from "../errors/errors.js";
import { changedFiles, pathsBetween } from "../git/snapshots/compare.js";
import type { SnapshotRepository } from "../git/snapshots/repository.js";
import { planRestoration, type Restoration } from "../git/snapshots/restore.js";
import { isRunner } from "../run/rules/runner-name.js";
import { namedTask } from "../task/binding.js";
import { changeTask, reopenTask, saveProof, saveUndoCheckpoint } from "../task/lifecycle.js";
import { type Change, changesBetween } from "../task/rules/changes.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Todo } from "../task/rules/todo.js";
import { findTodo, requireTodo } from "../task/rules/todo-ids.js";
import { todoRef } from "../task/rules/todo-schema.js";
import { applyCheckpoint, requireCheckpoint } from "../tools/checkpoints.js";
import type { Context } from "../workspace/context.js";
import { requireSnapshot } from "./diff.js";
import { requireHere, requireRepository, treeOrError } from "./reviewed-task.js";
import { type RewindConflict, rewindConflicts } from "./rewind-conflicts.js";
import { withCodeSeen } from "./rules/proof.js";
import { beganAt, endedSince, mergedAt, rewoundTo } from "./rules/rewind.js";

// A rewind has four parts: it is planned, the present is saved, the files are restored, and then the list. If it is cut
// off anywhere, running it again finishes it, and the checkpoint undoes it.

const UNDO_CHECKPOINT = "before-rewind";

export interface Rewind {
  slug: string;
  /** A checkpoint, unless it has the id of a `step`. */
  target: { name: string; step?: number };
  repository: SnapshotRepository;
  /** The working files that the plan was made for. */
  present: string;
  files: Restoration;
  changes: Change[];
  conflicts: RewindConflict[];
}

/** `name` is a step, which means its start, or a checkpoint. */
export async function planRewind(context: Context, task: Task, name: string): Promise<Rewind> {
  requireHere(context, task);
  const repository = requireRepository(context, task);
  const saved = await context.tx.listCheckpoints(task);
  const names = saved.map((each) => each.name);
  const { name: checkpoint, at = "" } = saved.find((each) => each.name.toLowerCase() === name.toLowerCase()) ?? {};
  const step = checkpoint ? undefined : findTodo(task.todos, todoRef.read(name, "step"));
  if (!step && !checkpoint) throw new TaskkeelError("not_found", (m) => m.code.unknownTarget(name, names));

  const then = step
    ? rewoundTo(task, step, context.now)
    : (await requireCheckpoint(context, task, checkpoint ?? name)).task;
  const tree = await requireSnapshot(repository, step ? step.start_tree : then.last_tree, step);
  const present = await treeOrError(context, task, repository);
  const since = step ? beganAt(task, step) : at;
  const steps = endedSince(task, then);
  const whole = await planRestoration(repository, present, tree);
  const isOnlyRun = step && task.todos.every((todo, n) => todo === then.todos[n] || isRunner(todo.worker));
  const files = isOnlyRun ? await onlyFilesOf(repository, steps.filter(mergedAt), whole) : whole;
  // An undo takes back what the rewind itself wrote, which is nobody's work, even on a detached HEAD.
  const rewound = checkpoint?.startsWith(UNDO_CHECKPOINT) && steps.length === 0 ? task.last_tree : undefined;
  const atStake = rewound && new Set((await changedFiles(repository, rewound, present)).map(({ path }) => path));
  const paths = files.changes.map(({ path }) => path).filter((path) => !atStake || atStake.has(path));
  const branch = rewound ? undefined : task.branch;
  return {
    slug: task.slug,
    target: step ? { name: `#${step.id}`, step: step.id } : { name: checkpoint ?? name },
    repository,
    present,
    files,
    changes: changesBetween(task, { ...task, todos: then.todos }),
    conflicts: await rewindConflicts(context, task, { repository, since, tree, branch, present, paths, steps }),
  };
}

/** A run's steps are done in a copy, so whatever else has changed in the checkout is a person's, and stays. */
async function onlyFilesOf(
  repository: SnapshotRepository,
  steps: readonly Todo[],
  whole: Restoration,
): Promise<Restoration> {
  const own = new Set<string>();
  for (const { start_tree, end_tree } of steps)
    for (const path of await pathsBetween(repository, start_tree, end_tree)) own.add(path);
  return { ...whole, changes: whole.changes.filter(({ path }) => own.has(path)) };
}

/** Returns the checkpoint that undoes the rewind. It fails if the present code cannot be kept. */
export async function savePresent(context: Context, { slug, repository, present }: Rewind): Promise<string> {
  const task = await namedTask(context, slug);
  if ((await treeOrError(context, task, repository)) !== present)
    throw new TaskkeelError("stale", (m) => m.code.changedMeanwhile);
  repository.keep(task.id, present);
  return saveUndoCheckpoint(context, task, UNDO_CHECKPOINT, present);
}

export async function rewindList(context: Context, { slug, target, repository }: Rewind): Promise<Task> {
  const stored = await namedTask(context, slug);
  const before = isOpen(stored) ? stored : await reopenTask(context, stored);
  const task = await backTo(context, before, target);

  const last_tree = await treeOrError(context, task, repository);
  repository.keep(task.id, last_tree);
  const rewound = { ...withCodeSeen(task, last_tree), last_tree };
  await saveProof(context, rewound);
  return rewound;
}

async function backTo(context: Context, before: Task, { name, step }: Rewind["target"]): Promise<Task> {
  const cause = context.m.log.rewound(name);
  if (step === undefined)
    return applyCheckpoint(context, before, await requireCheckpoint(context, before, name), cause);
  const then = rewoundTo(before, requireTodo(before.todos, step), context.now);
  const after = { ...then, kept_open: undefined, rolled_back: { checkpoint: name, at: context.now } };
  return (await changeTask(context, before, after, cause)).task;
}
