import { currentMode } from "../plan-mode/mode.js";
import { readNotes } from "../task/read-notes.js";
import { isOpen, NOTES, TASK_FILES, type Task } from "../task/rules/task.js";
import type { TodoDraft } from "../task/rules/todo.js";
import { hashText } from "../text/hash.js";
import type { Context } from "../workspace/context.js";
import { dispatch } from "./dispatch.js";
import type { SessionEventOf } from "./rules/events.js";
import { snapshotOf, type TaskSnapshot } from "./rules/state.js";

// Each function here loads the facts that one session event needs. Those that return a line bring the model up to date.

/** From here on, the model is taken to have been sent the task as it is now. */
export async function markTaskSent(context: Context, task: Task | undefined): Promise<void> {
  await dispatch(context, { type: "task_sent", snapshot: await loadSnapshot(context, task) });
}

/** The model has changed the task itself, having heard of all that others did before. `list` is the whole list, if it sent one. */
export async function markTaskWritten(
  context: Context,
  task: Task | undefined,
  list?: readonly TodoDraft[],
): Promise<void> {
  await dispatch(context, { type: "task_written", snapshot: await loadSnapshot(context, task), list });
}

/** The model has read or edited one of the task's files itself. It still has to hear what others did to the rest. */
export async function markFileSeen(context: Context, task: Task, file: string | undefined): Promise<void> {
  if (context.session.state.lastSent?.task !== task.id) return;
  if (file === TASK_FILES.state) return markTaskWritten(context, task);
  const note = NOTES.find((name) => TASK_FILES[name] === file);
  if (note)
    await dispatch(context, { type: "note_seen", note, digest: hashText((await readNotes(context, task))[note]) });
}

/** A plan is usually approved before its task is started, so it waits in the session until there is one. */
export async function savePendingPlan(context: Context, task: Task | undefined): Promise<void> {
  if (task && isOpen(task)) await dispatch(context, { type: "task_ready" }, task);
}

/** What others have done to the session's task since `since`, or else since it was last sent. */
export async function taskNotice(
  context: Context,
  task?: Task,
  options: Pick<SessionEventOf<"task_loaded">, "since" | "isAutomatic"> = {},
): Promise<string | undefined> {
  const snapshot = await loadSnapshot(context, task);
  return task && dispatch(context, { type: "task_loaded", task, snapshot, worker: context.worker?.name, ...options });
}

export async function modeNotice(context: Context, repeat?: boolean): Promise<string | undefined> {
  return dispatch(context, { type: "mode_loaded", mode: (await currentMode(context)).mode, repeat });
}

/** A session with no open task has nowhere to save its findings, and is left in peace. */
export async function contextWarning(context: Context, task: Task | undefined): Promise<string | undefined> {
  return task && isOpen(task)
    ? dispatch(context, { type: "context_checked", config: context.config }, task)
    : undefined;
}

async function loadSnapshot(
  context: Pick<Context, "tx" | "m">,
  task: Task | undefined,
): Promise<TaskSnapshot | undefined> {
  return task && isOpen(task) ? snapshotOf(task, await readNotes(context, task)) : undefined;
}
