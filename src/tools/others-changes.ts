import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import { saveCallerMemory, withCallerMemory } from "../session/caller-memory.js";
import { dispatch } from "../session/dispatch.js";
import { markTaskSent, markTaskWritten, savePendingPlan, taskNotice } from "../session/notices.js";
import { mergeBaseOf, outlineSeenByModel } from "../session/rules/state.js";
import { keptNotice } from "../supervision/rules/change-notice.js";
import { boundTask } from "../task/binding.js";
import { changesBetween } from "../task/rules/changes.js";
import { changesKept } from "../task/rules/merge.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { TodoDraft } from "../task/rules/todo.js";
import { joinLines } from "../text/lines.js";
import type { Context } from "../workspace/context.js";

// What others did to a task goes into the reply to a change, since from then on the model is taken to know the task.

export interface ToolText {
  text: string;
  slug?: string;
}

export interface WriteTraits {
  /** It may make its task the session's own. */
  binds?: true;
  /** It may have been held back by another's change, and is heeded if it is sent again. */
  isMerged?: true;
  /** What it undoes is not reported. */
  isRollback?: true;
}

interface Write extends WriteTraits {
  run(context: Context): Promise<ToolText>;
  /** The task that the call is about, before and after its plan file was read again. */
  stored?: Task;
  task?: Task;
  /** The whole list, if the call sends one. */
  list?: readonly TodoDraft[];
}

export async function runAndReportChanges(context: Context, write: Write): Promise<ToolText> {
  const { caller, session } = context;
  if (caller.subagent) return write.run(context);
  const isOwn = caller.session && (write.binds || !write.task || write.task.id === session.state.task?.id);
  return isOwn ? forSession(context, write) : forOtherCaller(context, write);
}

/** Runs `work` on what is remembered of the caller's knowledge of `task`. */
export async function withKnowledgeOf(
  context: Context,
  task: Task,
  work: (context: Context) => Promise<void>,
): Promise<void> {
  if (context.caller.subagent || !isOpen(task)) return;
  if (context.session.state.task?.id === task.id) return work(context);
  const remembered = await withCallerMemory(context, task);
  const before = remembered.session.state;
  await work(remembered);
  if (remembered.session.state !== before) await saveCallerMemory(remembered, task, !before.lastSent);
}

async function forSession(context: Context, write: Write): Promise<ToolText> {
  // If its own task is damaged, the action says so, unless it is about another.
  const ownTask = (): Promise<Task | undefined> => boundTask(context).catch(ignoring(TaskkeelError));
  const { task: bound } = context.session.state;
  const isRead = bound && write.task?.id === bound.id && write.task.slug === bound.slug;
  const before = isRead ? write.task : await ownTask();
  const { reply, after } = await runAndReport(context, write, before, async () => {
    const task = await ownTask();
    await savePendingPlan(context, task);
    return task;
  });
  if (after && (before?.id !== after.id || changesBetween(before, after).length > 0))
    await dispatch(context, {
      type: "work_done",
      onList: true,
      endedStep: before?.id === after.id && after.todos.some(({ finished_at }) => finished_at === context.now),
    });
  return reply;
}

async function forOtherCaller(given: Context, write: Write): Promise<ToolText> {
  const { stored, task } = write;
  if (task && !isOpen(task) && !write.binds) return write.run(given);
  const context = task ? await withCallerMemory(given, task) : given;
  if (!context.session.state.lastSent) await markTaskSent(context, stored);
  const { reply, after } = await runAndReport(context, write, task, async ({ slug }) =>
    task && isOpen(task) ? context.tx.findTask(task) : slug ? context.tx.findOpen(slug) : undefined,
  );
  if (after && isOpen(after)) await saveCallerMemory(context, after, write.list !== undefined || !task);
  return reply;
}

async function runAndReport(
  context: Context,
  { run, list, isMerged, isRollback }: Write,
  before: Task | undefined,
  findAfter: (reply: ToolText) => Promise<Task | undefined>,
): Promise<{ reply: ToolText; after?: Task }> {
  const { session, m } = context;
  // What the model was sent, but could not have read when it wrote this call, is said again.
  const since = before && isMerged ? outlineSeenByModel(session.state, before) : undefined;
  const notice = await taskNotice(context, before, { since });
  const isBehind = Boolean(session.state.mergeBase ?? session.state.lastRead);
  const base = before && isBehind ? mergeBaseOf(session.state, before) : undefined;

  const reply = await run(context);
  const after = await findAfter(reply);
  const isSameTask = after !== undefined && before?.id === after.id;
  await markTaskWritten(context, after, isSameTask ? list : undefined);
  // Without hooks, nothing else says that the model has read the reply.
  if (isMerged || !session.state.reportsResults) await dispatch(context, { type: "model_read" });

  const kept = base && list && isSameTask && isOpen(after) ? changesKept(base, after, list) : [];
  const reported = isSameTask && !isRollback && (notice ?? keptNotice(kept, m));
  return { reply: { ...reply, text: joinLines(reply.text, reported) }, after };
}
