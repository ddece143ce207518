import type { StoredTodo } from "../../task/rules/todo.js";
import { matchSteps } from "./match-steps.js";
import type { Plan, PlanStep, Reading } from "./plan.js";

/** The todos whose boxes have yet to be ticked or unticked. */
export function dueTicks(todos: readonly StoredTodo[]): StoredTodo[] {
  return todos.filter(({ plan_step, status }) => plan_step && plan_step.done !== (status === "completed"));
}

function stepsFor(todos: readonly StoredTodo[], steps: readonly PlanStep[]): Map<StoredTodo, PlanStep> {
  const linked = todos.filter(({ plan_step }) => plan_step);
  return matchSteps(steps, linked, false);
}

/**
 * Ties the todos of a link that names no reading to the one of `plans` that has most of them. Their places count the file's
 * checkboxes, if that is the one. A todo that it does not have stays in the task.
 */
export function withReading(
  todos: readonly StoredTodo[],
  plans: readonly Plan[],
): { reading?: Reading; todos: StoredTodo[] } {
  const [best] = plans
    .map((plan) => ({ ...plan, matches: stepsFor(todos, plan.steps) }))
    .sort((a, b) => b.matches.size - a.matches.size);
  if (!best || best.reading === "checkboxes" || best.reading === "json")
    return { reading: best?.reading, todos: [...todos] };
  const tied = todos.map(({ plan_step, ...todo }, at): StoredTodo => {
    const step = best.matches.get(todos[at] as StoredTodo);
    return step && plan_step ? { ...todo, plan_step: { ...plan_step, index: best.steps.indexOf(step) } } : todo;
  });
  return { reading: best.reading, todos: tied };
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
  const matches = stepsFor(restored, steps);
  const todos = restored.map((todo): StoredTodo => {
    const step = matches.get(todo);
    const same = present.find(({ id, content }) => id === todo.id && content === todo.content)?.plan_step;
    return { ...todo, plan_step: same ?? (step && { index: steps.indexOf(step), done: step.status === "completed" }) };
  });
  const isNew = ({ id, plan_step }: StoredTodo): boolean =>
    plan_step !== undefined && todos.every((todo) => todo.id !== id && todo.plan_step?.index !== plan_step.index);
  return [...todos, ...present.filter(isNew)];
}
