import { closeTask } from "../../task/abandoned.js";
import { bind } from "../../task/binding.js";
import { logProgress } from "../../task/lifecycle.js";
import { recentOpenTasks } from "../../task/open-tasks.js";
import { mayChange } from "../../task/ownership.js";
import { isOpen, type Task } from "../../task/rules/task.js";
import { checkName } from "../../text/names.js";
import { addTask, replaceTask } from "../../transfer/store-copy.js";
import type { Context } from "../../workspace/context.js";
import { withTransaction } from "../../workspace/transaction.js";
import type { Chat } from "./chat.js";
import { ASTRBOT_MESSAGES } from "./messages.js";

// A change of the `tasks` setting leaves open tasks in a scope that the chat no longer uses.

export interface Stranded {
  task: Task;
  /** Whether the sender may move it. */
  isTheirs: boolean;
  /** Whether the sender was at work on it in this chat. */
  isBound: boolean;
}

/** The recent ones, and the one called `name` however old it is. */
export async function strandedTasks({ otherScope, caller }: Chat, name = ""): Promise<Stranded[]> {
  return withTransaction(await otherScope(), caller, async (context) => {
    const { tasks } = await recentOpenTasks(context);
    const named = name ? await context.tx.findOpen(checkName("task", name)) : undefined;
    const older = named && !tasks.some((task) => "id" in task && task.id === named.id) ? [named] : [];
    return [...tasks, ...older].flatMap((task) =>
      "error" in task
        ? []
        : { task, isTheirs: mayChange(context, task), isBound: context.session.state.task?.id === task.id },
    );
  });
}

/**
 * No transaction spans two scopes, so the task is stored in the new one first, and then archived in the old. A crash in
 * between leaves it open in both, and moving it again mends that.
 */
export async function moveTask(
  chat: Chat,
  { task: ref, isBound }: Stranded,
  { isAskedFor = false } = {},
): Promise<void> {
  const { workspace, caller, otherScope } = chat;
  const [from, to] = [await otherScope(), await workspace.lenientRuntime()];
  const say = ASTRBOT_MESSAGES[await workspace.language()];
  const stillOpen = async ({ tx }: Context): Promise<Task | undefined> => {
    const task = await tx.findTask(ref);
    return task && isOpen(task) ? task : undefined;
  };
  const source = await withTransaction(from, {}, async (context) => {
    const task = await stillOpen(context);
    return task && { task, files: await context.tx.readFolder(task) };
  });
  if (!source) return;

  await withTransaction(to, caller, async (context) => {
    const incoming = { ...source.task, updated_at: context.now };
    const there = await context.tx.findTask(ref);
    // One that was here before gives way, and is kept as a checkpoint. Only the move that a crash cut short finds its own copy.
    const isOwnCopy = there && isOpen(there) && !isAskedFor;
    const task = isOwnCopy
      ? there
      : await (there ? replaceTask(context, there, incoming, source.files) : addTask(context, incoming, source.files));
    if (isBound) await bind(context, task);
  });
  await withTransaction(from, {}, async (context) => {
    const task = await stillOpen(context);
    if (task) await logProgress(context, await closeTask(context, task), [say.movedTo(to.scope)]);
  });
}
