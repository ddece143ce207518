import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { hasCode } from "../errors/expected.js";
import { userStatePath } from "../files/user-files.js";
import { invalid } from "../schema/fields.js";

export function randomToken(): string {
  return randomBytes(32).toString("hex");
}

/** The token of every `serve` that is given none. It is made on first use, and kept so that it outlasts a restart. */
export function defaultToken(home: string): string {
  const file = userStatePath(home, "token");
  const { token, mode } = readOrCreate(file);
  // Windows has no such modes. There the access list of the user's profile keeps others out.
  if (process.platform !== "win32" && mode & 0o077) throw invalid((m) => m.token.exposed(file));
  if (!/^[\da-f]{64}$/.test(token)) throw invalid((m) => m.token.damaged(file));
  return token;
}

function readOrCreate(file: string): { token: string; mode: number } {
  try {
    if (!existsSync(file)) create(file);
    return { token: readFileSync(file, "utf8").trim(), mode: statSync(file).mode };
  } catch (error) {
    throw invalid((m) => m.token.unavailable(file, (error as Error).message));
  }
}

/** A link never replaces a file, so servers that start at the same moment all read the token of the first. */
function create(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const staged = `${file}.${process.pid}`;
  try {
    writeFileSync(staged, `${randomToken()}\n`, { mode: 0o600, flush: true });
    linkSync(staged, file);
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  } finally {
    rmSync(staged, { force: true });
  }
}
