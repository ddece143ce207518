import type { Decision, EventOf } from "../events/agent-event.js";
import { currentMode, switchMode } from "../plan-mode/mode.js";
import { MODES, type Mode } from "../plan-mode/rules/mode.js";
import { dispatch } from "../session/dispatch.js";
import { contextWarning, modeNotice, taskNotice } from "../session/notices.js";
import { mayRemind } from "../session/rules/reducer.js";
import { archiveAbandoned } from "../task/abandoned.js";
import { freshBoundTask, readableTask, refreshProof } from "../task/catch-up.js";
import { nextReady } from "../task/rules/dependencies.js";
import { currentTodo } from "../task/rules/in-progress.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Todo } from "../task/rules/todo.js";
import { joinLines } from "../text/lines.js";
import { asksUser } from "../trail/rules/question.js";
import type { Context } from "../workspace/context.js";
import { saysHowFarToGo } from "./rules/turn-limit.js";

// The two ends of a turn.

export async function promptSubmitted(context: Context, event: EventOf<"prompt_submitted">): Promise<Decision> {
  const mode = modeAskedFor(context, event);
  if (mode) await switchMode(context, mode);
  await archiveAbandoned(context); // Not every host announces a new session.
  const stored = await readableTask(context);
  const task = stored && (await refreshProof(context, stored));
  const text = joinLines(
    await modeNotice(context),
    await taskNotice(context, task),
    await contextWarning(context, task),
  );
  await dispatch(context, { type: "turn_started", isLimited: saysHowFarToGo(event.text ?? "") });
  return text ? { context: text } : {};
}

/** A message that is only `taskkeel plan`, or a host's slash command for that prompt, is the user's own switch. */
export function modeAskedFor(
  { isPersonal }: Pick<Context, "isPersonal">,
  { text = "", subagent }: EventOf<"prompt_submitted">,
): Mode | undefined {
  const word =
    /^\s*(?:\/?(?:plugin:taskkeel:)?taskkeel(?: mode |[ :])|\/mcp__(?:plugin_taskkeel_)?taskkeel__)(plan|build)(?: \(mcp\))?\s*$/.exec(
      text.toLowerCase(),
    )?.[1];
  return isPersonal && !subagent ? MODES.find((mode) => mode === word) : undefined;
}

/** Asks only when stopping looks like a slip. */
export async function stopRequested(
  context: Context,
  { reply = "", background, planning }: EventOf<"stop_requested">,
): Promise<Decision> {
  const { session, config } = context;
  if (!config.stop_reminder || !mayRemind(session.state) || background || planning || asksUser(reply)) return {};
  const task = await freshBoundTask(context);
  const todo = task && isOpen(task) && !task.mirror && unfinishedStep(context, task);
  if (!todo || (await currentMode(context)).mode === "plan") return {};

  const reminder = joinLines(
    await taskNotice(context, task),
    await dispatch(context, { type: "stop_requested", todo }),
  );
  return { keep_going: reminder };
}

/** An agent that has only drawn up a list may be waiting to hear that it can begin. */
function unfinishedStep({ worker, session }: Pick<Context, "worker" | "session">, { todos }: Task): Todo | undefined {
  const goesOn = session.state.endedStepThisTurn && !todos.some((todo) => todo.worker);
  return currentTodo(todos, worker?.name) ?? (goesOn ? nextReady(todos) : undefined);
}
