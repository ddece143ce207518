import type Libsql from "libsql";

export type Database = Libsql.Database;

/** The native library is loaded on first use, so that a process which only reads never pays for it. */
export async function openDatabase(file: string): Promise<Database> {
  const { default: Sqlite } = await import("libsql");
  return new Sqlite(file);
}

export function hasSqliteCode(error: unknown, ...codes: string[]): boolean {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return codes.some((each) => code.startsWith(`SQLITE_${each}`));
}
