import { type Invocation, report } from "../../cli/invocation.js";
import { printable } from "../../cli/terminal.js";
import { TaskkeelError } from "../../errors/errors.js";
import { namedTask, openTaskLines, summarise, taskToRead } from "../../task/binding.js";
import { ownOpenTasks } from "../../task/open-tasks.js";
import { describeChange, planFileLine } from "../../task/rules/labels.js";
import { progress } from "../../task/rules/recap.js";
import { isOpen, type Task } from "../../task/rules/task.js";
import { DETAIL_KEYS, type TodoPatch } from "../../task/rules/todo.js";
import { todoPatches } from "../../task/rules/todo-list-field.js";
import { todoRefs } from "../../task/rules/todo-schema.js";
import { joinLines, oneLine } from "../../text/lines.js";
import { checkName } from "../../text/names.js";
import { taskData } from "../../tools/replies.js";
import type { Context } from "../../workspace/context.js";
import { patchTask } from "../user-edits.js";

/** A todo's fields as they were typed. */
export type TypedFields = Record<string, string | undefined>;

export async function changeTodos(
  invocation: Invocation,
  typed: readonly TypedFields[],
  remove: readonly string[] = [],
): Promise<void> {
  const { workspace, m, say } = invocation;
  const patches = typed.flatMap(readPatch);
  const { slug } = await workspace.within(invocation.caller, (context) => chosenTask(invocation, context));
  // A person's change is never a session's own, so that every session hears of it.
  const { task, changes, undo } = await workspace.within({}, async (context) =>
    patchTask(context, await taskToRead(context, slug), patches, todoRefs.read(remove, "id")),
  );
  const text = joinLines(
    ...changes.map((change) => describeChange(change, m, 100)),
    changes.length === 0 && say.nothingToChange,
    undo && m.checkpointSaved(undo),
    task.plan_file?.problem && planFileLine(task.plan_file, m),
    `${oneLine(task.title)} [${progress(task.todos)}]`,
    task.kept_open && say.staysOpen(task.slug),
    !isOpen(task) && m.archivedAs(task.slug),
  );
  report(invocation, { ok: true, text, ...taskData(task, m) }, () => printable(text));
}

/** A flag that is given empty takes its field away. */
function readPatch(fields: TypedFields): TodoPatch[] {
  const clear = DETAIL_KEYS.filter((key) => fields[key] === "");
  return todoPatches.read([{ ...fields, content: fields.content ?? "" }], "todo").map((patch) => ({ ...patch, clear }));
}

/** An id means another step in each task, so among several the person has to say which. */
async function chosenTask({ flags, say }: Invocation, context: Context): Promise<Task> {
  if (flags.task) return namedTask(context, checkName("task", flags.task));
  if (context.session.state.task) return taskToRead(context);
  const open = summarise(context, await ownOpenTasks(context));
  if (open.length === 0) throw new TaskkeelError("no_task", () => say.noTask);
  if (open.length === 1) return taskToRead(context);
  throw new TaskkeelError("ambiguous_task", (m) => `${say.chooseTask}:\n${openTaskLines(open, open.length, m)}`);
}
