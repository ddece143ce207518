// The command's entry file needs these, so this file imports nothing: `errors.ts` would bring every message along.

/** For a promise's `catch`: it gives nothing for an error of one of these classes or names, and throws any other again. */
export function ignoring(...expected: (string | (new (...args: never[]) => Error))[]): (error: unknown) => undefined {
  return (error) => {
    const matches = (each: (typeof expected)[number]): boolean =>
      typeof each === "string" ? error instanceof Error && error.name === each : error instanceof each;
    if (expected.some(matches)) return undefined;
    throw error;
  };
}

/** Whether the operating system refused a call, as on a full or read-only disk. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

/** For what is worth doing but need not succeed. Returns nothing if the system refuses, and throws any other error. */
export function unlessRefused<T>(work: () => T): T | undefined {
  return unless(isSystemError, work);
}

/** Whether a system call failed with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}

/** What `work` returns, or nothing if it fails with one of these codes. */
export function unlessCode<T>(codes: readonly string[], work: () => T): T | undefined {
  return unless((error) => hasCode(error, ...codes), work);
}

export function unless<T>(isExpected: (error: unknown) => boolean, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isExpected(error)) return undefined;
    throw error;
  }
}
