import { isOpen, locationOf, type Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { markTaskSent } from "./notices.js";
import { Session } from "./session.js";

// A caller with no session, such as a plain MCP client or a script, also has to hear what others do to a task. So does a
// session that names another task than its own. What each knows of that one task is kept in a record of its own.

/** A worker that is new to the task, as a restarted MCP server is, begins with what the last sender of a list knew. */
export async function withCallerMemory(context: Context, task: Task): Promise<Context> {
  const { task: own, reportsResults } = context.session.state;
  const records = await Promise.all(keysOf(context, task).map((key) => context.tx.readRecord("callers", key)));
  const known = records.find((record) => record?.lastSent?.task === task.id);
  return { ...context, session: new Session({ ...known, task: own, reportsResults }) };
}

export async function saveCallerMemory(
  context: Pick<Context, "session" | "tx" | "worker" | "caller">,
  task: Task,
  sentList: boolean,
): Promise<void> {
  const { lastSent, lastRead, mergeBase, unreadNotes } = context.session.state;
  const record = { lastSent, lastRead, mergeBase, unreadNotes };
  for (const key of keysOf(context, task).slice(0, sentList ? undefined : 1)) {
    if (JSON.stringify(await context.tx.readRecord("callers", key)) !== JSON.stringify(record))
      await context.tx.writeRecord("callers", key, record);
  }
}

/** The caller's own key, and then the one that all callers with no session share. */
function keysOf({ worker, caller }: Pick<Context, "worker" | "caller">, task: Task): string[] {
  const shared = locationOf(task);
  return [...(worker ? [`${shared} ${worker.name}`] : []), ...(caller.session ? [] : [shared])];
}

/** A script's reads store nothing, so the first change by a person notes what such a script may have seen. */
export async function rememberBeforeEdit(context: Context, task: Task | undefined): Promise<void> {
  if (!task || !isOpen(task)) return;
  const remembered = await withCallerMemory(context, task);
  if (remembered.session.state.lastSent) return;
  await markTaskSent(remembered, task);
  await saveCallerMemory(remembered, task, true);
}
