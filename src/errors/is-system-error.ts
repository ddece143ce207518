import { TaskkeelError } from "./errors.js";

/** Whether the operating system refused a call, as on a full or read-only disk. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

/** For what is worth doing but need not succeed. Returns nothing if the system refuses, and throws any other error. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}

/** The same for bookkeeping, whose file may also be damaged, or be a link that is not followed. */
export function unlessUnusable<T>(work: () => T): T | undefined {
  try {
    return unlessRefused(work);
  } catch (error) {
    if (error instanceof TaskkeelError || error instanceof SyntaxError) return undefined;
    throw error;
  }
}
