import { TaskkeelError } from "../../errors/errors.js";
import { LIMITS } from "../../errors/limits.js";

// Only a parser can tell the steps from the rest, and it needs memory for each line or value. So those are counted first.

/** Lines of text, or values of JSON: a hundred for each step of the longest plan. */
const MAX_PIECES = 100 * LIMITS.todos;

/** `lineEnd` has the `g` flag. Nothing past the limit is read. */
export function limitLines(text: string, lineEnd: RegExp): void {
  let lines = 0;
  for (const _ of text.matchAll(lineEnd)) limitPieces(++lines);
}

export function limitPieces(count: number): void {
  if (count > MAX_PIECES) throw new TaskkeelError("limit_exceeded", (m) => m.plan.tooLong(MAX_PIECES, LIMITS.todos));
}

export function limitSteps(count: number): void {
  if (count > LIMITS.todos) throw new TaskkeelError("limit_exceeded", (m) => m.plan.tooManySteps(count, LIMITS.todos));
}

/** For a list that is still being read, whose full length is not known. */
export function limitTodosSoFar(name: string, count: number): void {
  if (count > LIMITS.todos) throw new TaskkeelError("limit_exceeded", (m) => m.plan.tooManyTodos(name, LIMITS.todos));
}
