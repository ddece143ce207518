import { proofOf } from "../../proof/rules/proof.js";
import { isHeld, type Liveness } from "../../task/rules/claims.js";
import { Dependencies } from "../../task/rules/dependencies.js";
import type { Task } from "../../task/rules/task.js";
import type { StoredTodo } from "../../task/rules/todo.js";
import { type Consent, isConsented } from "./consent.js";

/** The steps that another worker is on. One that was only started, and not claimed, is the run's to take over. */
export function stepsUnderWay({ todos }: Task, liveness: Liveness): StoredTodo[] {
  return todos.filter((todo) => todo.status === "in_progress" && todo.worker !== undefined && isHeld(todo, liveness));
}

/** A step that was interrupted, else the first that is ready. A phase does not begin while an earlier one is under way. */
export function nextStep(task: Task, consent: Consent, liveness: Liveness): StoredTodo | undefined {
  const { todos } = task;
  const graph = new Dependencies(todos);
  const underWay = stepsUnderWay(task, liveness);
  const isFree = (todo: StoredTodo): boolean =>
    !underWay.includes(todo) &&
    isConsented(consent, todo) &&
    graph.waitsFor(todo).length === 0 &&
    !underWay.some((other) => other.phase !== todo.phase && todos.indexOf(other) < todos.indexOf(todo));
  return (
    todos.find((todo) => todo.status === "in_progress" && isFree(todo)) ??
    todos.find((todo) => todo.status === "pending" && isFree(todo))
  );
}

/** A run does these again. */
export function brokenSteps({ todos }: Task): StoredTodo[] {
  return todos.filter((todo) => proofOf(todo) === "failing");
}
