/** For a promise's `catch`: it gives nothing for an error of one of these classes or names, and throws any other again. */
export function ignoring(...expected: (string | (new (...args: never[]) => Error))[]): (error: unknown) => undefined {
  return (error) => {
    const matches = (each: (typeof expected)[number]): boolean =>
      typeof each === "string" ? error instanceof Error && error.name === each : error instanceof each;
    if (expected.some(matches)) return undefined;
    throw error;
  };
}
