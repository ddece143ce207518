import { proofOf } from "../../proof/rules/proof.js";
import { isHeld, type Liveness } from "../../task/rules/claims.js";
import { Dependencies } from "../../task/rules/dependencies.js";
import type { Task } from "../../task/rules/task.js";
import { isFinished, type StoredTodo } from "../../task/rules/todo.js";
import { type Consent, isConsented } from "./consent.js";
import { doableTogether, type Piece, piecesOf } from "./pieces.js";
import { isRunner } from "./runner-name.js";

/** The steps that another worker is on. One that was only started, and not claimed, is the run's to take over. */
export function stepsUnderWay({ todos }: Task, liveness: Liveness): StoredTodo[] {
  return todos.filter((todo) => todo.status === "in_progress" && todo.worker !== undefined && isHeld(todo, liveness));
}

/**
 * What can be done now of the piece whose step was interrupted, else of the first that has a ready step. A phase does not
 * begin while an earlier one is under way, and the rest of a piece waits for a step of it that a run has blocked.
 */
export function nextPiece(task: Task, consent: Consent, liveness: Liveness): Piece<StoredTodo> | undefined {
  const { todos } = task;
  const graph = new Dependencies(todos);
  const underWay = stepsUnderWay(task, liveness);
  const isHalted = (todo: StoredTodo): boolean =>
    underWay.includes(todo) || (todo.status === "blocked" && (isRunner(todo.worker) || todo.end_tree !== undefined));
  const pieces = piecesOf(todos).filter(({ steps }) => !steps.some(isHalted));
  const pieceOf = new Map(pieces.flatMap((piece) => piece.steps.map((step) => [step, piece])));
  const isFree = (todo: StoredTodo): boolean =>
    pieceOf.has(todo) &&
    isConsented(consent, todo) &&
    graph.waitsFor(todo).length === 0 &&
    !underWay.some((other) => other.phase !== todo.phase && todos.indexOf(other) < todos.indexOf(todo));
  const first =
    todos.find((todo) => todo.status === "in_progress" && isFree(todo)) ??
    todos.find((todo) => todo.status === "pending" && isFree(todo));
  const piece = first && pieceOf.get(first);
  if (!piece) return undefined;
  const open = piece.steps.filter(
    (todo) => !isFinished(todo) && todo.status !== "blocked" && isConsented(consent, todo),
  );
  return { ...piece, steps: doableTogether(open, todos) };
}

/** A run does these again. */
export function brokenSteps({ todos }: Task): StoredTodo[] {
  return todos.filter((todo) => proofOf(todo) === "failing");
}
