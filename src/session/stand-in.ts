import { isOpen, locationOf, type Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { markTaskSent } from "./notices.js";
import { decodeSession, encodeSession } from "./rules/records.js";
import type { SessionState } from "./rules/state.js";
import { Session } from "./session.js";

// A caller with no session, such as a plain MCP client or a script, also has to hear what others do to a task. So does a
// session that names another task than its own. A stand-in for a session remembers what each knows of that one task.

/** A worker that is new to the task, as a restarted MCP server is, begins with what the last sender of a list knew. */
export async function loadStandIn(context: Context, task: Task): Promise<Context> {
  for (const key of keysOf(context, task)) {
    const state = decodeSession({ memories: await context.tx.readRecord("memories", key) });
    if (state.lastSent?.task === task.id) return withState(context, state);
  }
  return withState(context, {});
}

export async function saveStandIn(context: Context, task: Task, sentList: boolean): Promise<void> {
  const { lastSent, lastRead, mergeBase, unreadNotes } = context.session.state;
  const record = encodeSession({ lastSent, lastRead, mergeBase, unreadNotes }, "memories");
  for (const key of keysOf(context, task).slice(0, sentList ? undefined : 1)) {
    if (JSON.stringify(await context.tx.readRecord("memories", key)) !== JSON.stringify(record))
      await context.tx.writeRecord("memories", key, record);
  }
}

function withState(context: Context, state: SessionState): Context {
  const { task, reportsResults } = context.session.state;
  return { ...context, session: new Session({ ...state, task, reportsResults }) };
}

/** The caller's own key, and then the one that all callers with no session share. */
function keysOf({ worker, caller }: Context, task: Task): string[] {
  const shared = `stand-in ${locationOf(task)}`;
  return [...(worker ? [`${shared} ${worker.name}`] : []), ...(caller.session ? [] : [shared])];
}

/** A script's reads store nothing, so the first change by a person notes what such a script may have seen. */
export async function rememberBeforeEdit(context: Context, task: Task | undefined): Promise<void> {
  if (!task || !isOpen(task)) return;
  const standIn = await loadStandIn(context, task);
  if (standIn.session.state.lastSent) return;
  await markTaskSent(standIn, task);
  await saveStandIn(standIn, task, true);
}
