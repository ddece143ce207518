import { TaskkeelError } from "../errors/errors.js";
import { relinked } from "../plan-file/rules/step-links.js";
import { stepsLastRead } from "../plan-file/sync.js";
import { required } from "../schema/fields.js";
import type { Checkpoint } from "../store/contract/tasks.js";
import { findTaskToRead, requireOpen, taskToChange } from "../task/binding.js";
import { changeTask, logProgress, markKeptOpen, saveCheckpoint, saveUndoCheckpoint } from "../task/lifecycle.js";
import { NOTES, TASK_FILES, type Task } from "../task/rules/task.js";
import { joinLines } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { guardClaims, refuseInPlanMode } from "./guards.js";
import { type ActionResult, changeReply } from "./replies.js";
import type { ListArguments } from "./rules/definitions.js";

type Named = Checkpoint & { name: string };

export async function checkpoint(context: Context, args: ListArguments): ActionResult<"checkpoint"> {
  const { m } = context;
  const name = required(args.checkpoint_name, "checkpoint_name");
  const task = requireOpen(await taskToChange(context, args.workspace_slug));
  const text = (await keepCheckpoint(context, task, name)) ? m.checkpointReplaced(name) : m.checkpointSaved(name);
  return { text, checkpoint: name, todos_count: task.todos.length, files: Object.keys(TASK_FILES).length };
}

/** Returns whether it has replaced one of that name. */
export async function keepCheckpoint(context: Context, task: Task, name: string): Promise<boolean> {
  // Some file systems take two names that differ in case for one, so all stores do.
  const saved = await context.tx.listCheckpoints(task);
  const replaced = saved.find((each) => each.name.toLowerCase() === name.toLowerCase());
  await saveCheckpoint(context, task, replaced?.name ?? name);
  await logProgress(context, task, [context.m.log.checkpoint(name)]);
  return replaced !== undefined;
}

export async function rollback(context: Context, args: ListArguments): ActionResult<"rollback"> {
  const name = required(args.checkpoint_name, "checkpoint_name");
  const before = requireOpen(await taskToChange(context, args.workspace_slug));
  await refuseInPlanMode(context);
  const { task, undo } = await restoreCheckpoint(context, before, name);
  const reply = changeReply(context, task, [], context.m.rolledBack(name, undo));
  return { ...reply, action: "rolled_back", undo_checkpoint: undo };
}

/**
 * Restores the list and the notes, once they are saved as the checkpoint `undo`. The title, the tags, the folder and
 * the rules stay, and the log goes on.
 */
export async function restoreCheckpoint(
  context: Context,
  before: Task,
  name: string,
): Promise<{ task: Task; undo: string }> {
  const saved = await requireCheckpoint(context, before, name);
  const undo = await saveUndoCheckpoint(context, before, "before-rollback");
  return { task: await applyCheckpoint(context, before, saved, context.m.log.rolledBack(name)), undo };
}

export async function requireCheckpoint({ tx }: Pick<Context, "tx">, task: Task, name: string): Promise<Named> {
  const names = (await tx.listCheckpoints(task)).map((each) => each.name);
  const found = names.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;
  const saved = await tx.readCheckpoint(task, found);
  if (!saved) throw new TaskkeelError("not_found", (say) => say.unknownCheckpoint(name, names));
  return { ...saved, name: found };
}

export async function applyCheckpoint(context: Context, before: Task, saved: Named, cause: string): Promise<Task> {
  for (const note of NOTES) await context.tx.writeFile(before, TASK_FILES[note], saved.notes[note]);

  const { todos, next_id } = saved.task;
  // The code may not be as it was, so what was seen of the checks back then no longer holds.
  const unproven = relinked(todos, before.todos, await stepsLastRead(context, before)).map(
    ({ evidence: _evidence, ...todo }) => todo,
  );
  const after = { ...before, todos: unproven, next_id: Math.max(next_id, before.next_id) };
  guardClaims(context, before, after);
  const plan_file = after.plan_file && { ...after.plan_file, left_out: undefined };
  const rolled_back = { checkpoint: saved.name, at: context.now };
  return (await changeTask(context, before, markKeptOpen({ ...after, plan_file, rolled_back }), cause)).task;
}

export async function listCheckpoints(context: Context, args: ListArguments): ActionResult<"list_checkpoints"> {
  const { tx, m } = context;
  const task = await findTaskToRead(context, args.workspace_slug);
  const checkpoints = task ? await tx.listCheckpoints(task) : [];
  const text = joinLines(...checkpoints.map(({ name, at, todos }) => m.checkpointLine(name, at, todos)));
  return { text: text || m.noCheckpoints, checkpoints };
}
