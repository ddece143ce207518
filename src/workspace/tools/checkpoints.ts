import { required } from "../../core/arguments/fields.js";
import { TaskkeelError } from "../../core/errors.js";
import { freeName } from "../../core/names.js";
import { recap } from "../../core/recap.js";
import { NOTES, TASK_FILES } from "../../core/task.js";
import type { Arguments } from "../../core/tools.js";
import { findTaskToRead, requireOpen, taskToChange } from "../binding.js";
import type { Context } from "../context.js";
import { changeTask, logProgress } from "../lifecycle.js";
import { pointer } from "./list-changes.js";
import { type Answer, lines, taskData } from "./replies.js";

type Args = Arguments<"task_list">;

export async function checkpoint(context: Context, args: Args): Answer<"checkpoint"> {
  const { tx, m } = context;
  const name = required(args.checkpoint_name, "checkpoint_name");
  const task = requireOpen(await taskToChange(context, args.workspace_slug));
  const replaced = (await tx.listCheckpoints(task)).some((each) => each.name === name);
  await tx.saveCheckpoint(task, name, context.now);
  await logProgress(context, task, [m.log.checkpoint(name)]);
  return {
    text: replaced ? m.checkpointReplaced(name) : m.checkpointSaved(name),
    checkpoint: name,
    todos_count: task.todos.length,
    files: Object.keys(TASK_FILES).length,
  };
}

/** Restores the list and the notes. Rules stay, since only the user may take one back, and the log goes on. */
export async function rollback(context: Context, args: Args): Answer<"rollback"> {
  const { tx, m } = context;
  const name = required(args.checkpoint_name, "checkpoint_name");
  const before = requireOpen(await taskToChange(context, args.workspace_slug));
  const names = (await tx.listCheckpoints(before)).map((each) => each.name);
  const saved = await tx.readCheckpoint(before, name);
  if (!saved) throw new TaskkeelError("not_found", (say) => say.unknownCheckpoint(name, names));

  const undo = await freeName("before-rollback", async (each) => names.includes(each));
  await tx.saveCheckpoint(before, undo, context.now);
  for (const note of NOTES) await tx.writeFile(before, TASK_FILES[note], saved.notes[note]);

  const { title, tags, cwd, todos, next_id } = saved.task;
  const after = { ...before, title, tags, cwd, todos, next_id: Math.max(next_id, before.next_id) };
  // As after reopening: a list that was saved finished must not archive the task before this can be undone.
  const { task } = await changeTask(context, before, { ...after, finished_at: context.now }, m.log.rolledBack(name));
  const text = lines(recap(task.todos, m), m.rolledBack(name, undo), pointer(task, m));
  return { text, ...taskData(task, m), action: "rolled_back", undo_checkpoint: undo };
}

export async function listCheckpoints(context: Context, args: Args): Answer<"list_checkpoints"> {
  const { tx, m } = context;
  const task = await findTaskToRead(context, args.workspace_slug);
  const checkpoints = task ? await tx.listCheckpoints(task) : [];
  const text = lines(...checkpoints.map(({ name, at, todos }) => m.checkpointLine(name, at, todos)));
  return { text: text || m.noCheckpoints, checkpoints };
}
