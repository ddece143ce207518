import { todoLabel } from "../../core/changes.js";
import type { Decision, EventOf } from "../../core/events.js";
import { lines } from "../../core/excerpt.js";
import { isOpen } from "../../core/task.js";
import { currentTodo } from "../../core/todos.js";
import { boundTask } from "../binding.js";
import type { Context } from "../context.js";
import { readableTask } from "../faults.js";
import { currentMode } from "../mode.js";
import { contextNews, markRead, modeNews, taskNews } from "../news.js";

// The two ends of a turn.

export async function promptSubmitted(context: Context): Promise<Decision> {
  const { memory } = context;
  const task = await readableTask(context);
  const text = lines(await modeNews(context), await taskNews(context, task), await contextNews(context, task));
  markRead(context);
  delete memory.changedThisTurn;
  return text ? { context: text } : {};
}

/** Asks once, and only when stopping looks like a slip. */
export async function stopRequested(
  context: Context,
  { reply = "", background }: EventOf<"stop_requested">,
): Promise<Decision> {
  const { memory, config, m } = context;
  if (!config.stop_reminder || !memory.changedThisTurn || memory.reminded || background || endsInQuestion(reply))
    return {};
  const task = await boundTask(context);
  const todo = task && isOpen(task) && !task.mirror && currentTodo(task.todos);
  if (!todo || (await currentMode(context)).mode === "plan") return {};

  const news = await taskNews(context, task);
  markRead(context);
  memory.reminded = true;
  return { keep_going: lines(news, m.news.stillInProgress(todoLabel(todo, 120))) };
}

/** Closing brackets, quotation marks, emphasis and emoji may follow the question mark. */
function endsInQuestion(reply: string): boolean {
  return /[?？][^\p{L}\p{N}]*$/u.test(reply.trimEnd().slice(-40));
}
