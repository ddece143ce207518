import { taskArchive } from "../archive/task-archive.js";
import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import { missedSnapshot } from "../proof/snapshots.js";
import { refuseAgentOfRun, refuseWhileRunning } from "../run/guard.js";
import { required } from "../schema/fields.js";
import { dispatch } from "../session/dispatch.js";
import { markFileSeen, markTaskSent } from "../session/notices.js";
import { findTaskToRead, refuseSubagent } from "../task/binding.js";
import { catchUp, refreshProof } from "../task/catch-up.js";
import { syncExternalEdits } from "../task/lifecycle.js";
import { TASK_FILES, type Task } from "../task/rules/task.js";
import { joinLines, oneLine } from "../text/lines.js";
import type { Context, Runtime } from "../workspace/context.js";
import { withTransaction } from "../workspace/transaction.js";
import { runAndReportChanges, type ToolText, withKnowledgeOf } from "./others-changes.js";
import { type Caller, TOOL_NAMES } from "./rules/api.js";
import { type Arguments, type ListArguments, readArguments } from "./rules/definitions.js";
import { ACTIONS } from "./task-list.js";
import { taskNote } from "./task-note.js";

export async function callTool(runtime: Runtime, caller: Caller, tool: string, given: unknown): Promise<ToolText> {
  switch (tool) {
    case "task_list":
      return callTaskList(runtime, caller, readArguments(tool, given));
    case "task_note":
      return callTaskNote(runtime, caller, readArguments(tool, given));
    case "task_archive": {
      const args = readArguments(tool, given);
      await syncBeforeRead(runtime, caller, args.slug);
      return taskArchive(runtime, caller, args);
    }
    default:
      throw new TaskkeelError("unknown_tool", (m) => m.mustBeOneOf("tool", TOOL_NAMES, oneLine(tool, 60)));
  }
}

async function callTaskList(runtime: Runtime, caller: Caller, args: ListArguments): Promise<ToolText> {
  const action = required(args.action, "action");
  const { readOnly, forSubagents, syncs } = ACTIONS[action];
  const slug = action === "start" ? undefined : args.workspace_slug;
  if (!syncs) await syncBeforeRead(runtime, caller, slug, action === "status" ? aboutToShow : undefined);

  const run = (context: Context): Promise<ToolText> => ACTIONS[action].run(context, args);
  return withTransaction(runtime, caller, async (context) => {
    if (readOnly) return run(context);
    const stored = action === "start" ? undefined : await findIfReadable(context, slug);
    await refuseAgentOfRun(context);
    if (action !== "checkpoint") refuseWhileRunning(context, stored);
    if (!forSubagents) refuseSubagent(context);
    const task = stored && syncs ? await catchUp(context, stored) : stored;
    const list = syncs && args.todos;
    const reply = await runAndReportChanges(context, { ...ACTIONS[action], run, stored, task, list });
    return { ...reply, text: joinLines(reply.text, await missedSnapshot(context)) };
  });
}

async function callTaskNote(runtime: Runtime, caller: Caller, args: Arguments<"task_note">): Promise<ToolText> {
  const { workspace_slug: slug, file } = args;
  const run = (context: Context): Promise<ToolText> => taskNote(context, args);
  const reply = await withTransaction(runtime, caller, async (context) => {
    if (args.text === undefined) return run(context);
    const task = await findIfReadable(context, slug);
    return runAndReportChanges(context, { run, stored: task, task });
  });
  const isReadToItsEnd = file && "truncated" in reply && !reply.truncated;
  await syncBeforeRead(runtime, caller, slug, async (context, task) => {
    if (isReadToItsEnd) await withKnowledgeOf(context, task, (own) => markFileSeen(own, task, TASK_FILES[file]));
  });
  return reply;
}

/** The action reports a task that cannot be found or read. */
function findIfReadable(context: Context, slug?: string): Promise<Task | undefined> {
  return findTaskToRead(context, slug).catch(ignoring(TaskkeelError));
}

/** Best effort and on its own, so that a read still works on a read-only disk. The call reports any damage. */
async function syncBeforeRead(
  runtime: Runtime,
  caller: Caller,
  slug?: string,
  then?: (context: Context, task: Task) => Promise<void>,
): Promise<void> {
  await withTransaction(runtime, caller, async (context) => {
    const task = await findTaskToRead(context, slug);
    if (task) await syncExternalEdits(context, await catchUp(context, task)).then((synced) => then?.(context, synced));
  }).catch(() => undefined);
}

async function aboutToShow(context: Context, task: Task): Promise<void> {
  await refreshProof(context, task);
  // A person's `status` has no worker, and must not use up the changes that a script has yet to hear of.
  if (!context.worker || context.session.state.reportsResults) return;
  await withKnowledgeOf(context, task, async (own) => {
    if (own.session.state.lastSent?.task === task.id && !task.plan_file) return;
    // From here on, its ids are those that it is about to be shown.
    await markTaskSent(own, task);
    await dispatch(own, { type: "model_read" });
  });
}
