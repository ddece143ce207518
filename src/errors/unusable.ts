import { TaskkeelError } from "./errors.js";
import { isSystemError, unless } from "./expected.js";

/** Whether the system refused, or a file is damaged, missing or a link that is not followed. Any other error is a fault of ours. */
function isUnusable(error: unknown): boolean {
  return isSystemError(error) || error instanceof TaskkeelError || error instanceof SyntaxError;
}

/** For data that the work can do without. Returns nothing if it is unusable, and throws any other error. */
export function unlessUnusable<T>(work: () => T): T | undefined {
  return unless(isUnusable, work);
}

/** The same for a promise: `await tx.findTask(ref).catch(skipUnusable)`. */
export function skipUnusable(error: unknown): undefined {
  if (!isUnusable(error)) throw error;
}
