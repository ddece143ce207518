import type { StoredTodo } from "../../task/rules/todo.js";
import { matchSteps } from "./match-steps.js";
import type { PlanStep } from "./plan.js";

/** The todos whose boxes have yet to be ticked or unticked. */
export function dueTicks(todos: readonly StoredTodo[]): StoredTodo[] {
  return todos.filter(({ plan_step, status }) => plan_step && plan_step.done !== (status === "completed"));
}

/**
 * Todos from a checkpoint were tied to the file as it was then. This ties them to its `steps` as they are now, and keeps
 * those of the `present` todos that the file has gained since.
 */
export function relinked(
  restored: readonly StoredTodo[],
  present: readonly StoredTodo[],
  steps: readonly PlanStep[],
): StoredTodo[] {
  const matches = matchSteps(
    steps,
    restored.filter(({ plan_step }) => plan_step),
    false,
  );
  const todos = restored.map((todo): StoredTodo => {
    const step = matches.get(todo);
    const same = present.find(({ id, content }) => id === todo.id && content === todo.content)?.plan_step;
    return { ...todo, plan_step: same ?? (step && { index: steps.indexOf(step), done: step.status === "completed" }) };
  });
  const isNew = ({ id, plan_step }: StoredTodo): boolean =>
    plan_step !== undefined && todos.every((todo) => todo.id !== id && todo.plan_step?.index !== plan_step.index);
  return [...todos, ...present.filter(isNew)];
}
