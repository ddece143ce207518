import { invalid } from "../schema/fields.js";
import { closeTask } from "../task/abandoned.js";
import { boundTask, findTaskToRead } from "../task/binding.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { normalised } from "../text/lines.js";
import type { Caller, Reply } from "../tools/rules/api.js";
import type { WorkspaceService } from "../workspace/service.js";
import { AGENT_MESSAGES } from "./messages.js";
import { readCall } from "./todo-write.js";

/**
 * A call of TodoWrite, carried out on the caller's task in place of HelloAgents' files, so that the list is in the brief,
 * on the dashboard and in the archive. Never rejects.
 */
export function callTodoWrite(workspace: WorkspaceService, args: unknown, caller: Caller): Promise<Reply<object>> {
  return writeList(workspace, args, caller).catch((error: unknown) => workspace.failure(error));
}

async function writeList(workspace: WorkspaceService, args: unknown, caller: Caller): Promise<Reply<object>> {
  const say = AGENT_MESSAGES[await workspace.language()];
  const { summary: title, todos } = readCall(args);
  if (!todos) throw invalid(() => say.todosRequired);
  const own = await workspace.within(caller, (context) => (caller.session ? boundTask : findTaskToRead)(context));
  if (todos.length === 0) {
    await putAway(workspace, own);
    return { ok: true, text: say.cleared };
  }

  // Models say `create` for every change, and `update` for new work, so a list goes on only if it shares a todo.
  const known = new Set(own?.todos.map(({ content }) => normalised(content)));
  const kept = todos.filter(({ content }) => known.has(normalised(content)));
  const repeatsLastCall = kept.filter(({ status }) => status === "completed").length === todos.length;
  if (own && (isOpen(own) ? kept.length > 0 : repeatsLastCall && !own.left_unfinished))
    return workspace.call("task_list", { action: "update", title, todos }, caller);

  // The old list goes only once the new one has been accepted.
  const reply = await workspace.call("task_list", { action: "start", title, todos, parallel: true }, caller);
  if (reply.ok) await putAway(workspace, own);
  return reply;
}

function putAway(workspace: WorkspaceService, task: Task | undefined): Promise<void> {
  return workspace.within({}, async (context) => {
    const latest = task && (await context.tx.findTask(task));
    if (latest && isOpen(latest)) await closeTask(context, latest);
  });
}
