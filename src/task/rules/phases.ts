import { LIMITS } from "../../errors/limits.js";
import type { Task } from "./task.js";
import type { Todo } from "./todo.js";

export interface Phase<T> {
  name?: string;
  todos: T[];
}

/** The list in its own order, cut wherever the phase changes. */
export function phasesOf<T extends Pick<Todo, "phase">>(todos: readonly T[]): Phase<T>[] {
  const phases: Phase<T>[] = [];
  for (const todo of todos) {
    const last = phases.at(-1);
    if (last && last.name === todo.phase) last.todos.push(todo);
    else phases.push({ name: todo.phase, todos: [todo] });
  }
  return phases;
}

/** A model is shown such a task one step at a time. */
export function isLongPlan({ todos, plan_file }: Task): boolean {
  return todos.length > LIMITS.shortList || plan_file !== undefined || todos.some(({ worker }) => worker);
}
