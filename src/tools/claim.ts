import { invalid } from "../schema/fields.js";
import { logActivity } from "../session/log.js";
import { bind, taskToRead } from "../task/binding.js";
import { livenessAt } from "../task/catch-up.js";
import { changeTask } from "../task/lifecycle.js";
import { requireMayResume } from "../task/ownership.js";
import { claim } from "../task/rules/claims.js";
import { claimOf } from "../task/rules/in-progress.js";
import { todoLabel } from "../task/rules/labels.js";
import { headline, obstacles, stepInFull } from "../task/rules/position.js";
import { isOpen } from "../task/rules/task.js";
import { publicTodo } from "../task/rules/todo.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { joinLines } from "../text/lines.js";
import type { Context } from "../workspace/context.js";
import { type ActionResult, taskData } from "./replies.js";
import type { Arguments } from "./rules/definitions.js";

/** The store runs one transaction at a time, so no two workers get the same step. */
export async function claimStep(context: Context, args: Arguments<"task_list">): ActionResult<"claim"> {
  const { m, worker, caller } = context;
  if (!worker) throw invalid((say) => say.claimNeedsWorker);
  const before = await requireMayResume(context, await taskToRead(context, args.workspace_slug));
  if (!isOpen(before)) {
    const text = joinLines(headline(before, m), m.archivedAs(before.slug));
    return { text, ...taskData(before, m), action: "archived" };
  }

  if (caller.session && !caller.subagent) await bind(context, before);
  const claimed = claim(before, worker, livenessAt(context));
  const step = claimOf(claimed.todos, worker.name);
  const isNew = step && !claimOf(before.todos, worker.name);
  const { task } = isNew
    ? await changeTask(context, before, { ...claimed, mirror: undefined }, m.log.claimed(idLabel(step)))
    : { task: before };
  if (isNew) await logActivity(context, { action: "advance", detail: m.log.claimed(todoLabel(step)) });

  const text = joinLines(headline(task, m, worker.name), step ? stepInFull(task, step, m) : obstacles(task, m));
  return {
    text,
    ...taskData(task, m),
    ...(step ? { action: "claimed", todo: publicTodo(step) } : { action: "waiting" }),
  };
}
