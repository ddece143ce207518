import { accessSync, chmodSync, constants, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parsingFile, TaskkeelError } from "../errors/errors.js";
import { LIMITS, tooLarge } from "../errors/limits.js";
import { rename } from "../files/rename.js";
import { readBytes } from "../files/text-file.js";

// A plan file is the user's, so its text is kept exactly: with its byte order mark, its line ends and its permissions.

export function readPlanFile(file: string): string {
  const stats = parsingFile(file, () => statSync(file, { throwIfNoEntry: false }), "storage_error");
  if (!stats) throw new TaskkeelError("not_found", (m) => m.plan.missing(file));
  if (!stats.isFile()) throw new TaskkeelError("invalid_argument", (m) => m.cannotRead(file, m.notAFile));
  if (stats.size > LIMITS.planFileBytes) throw tooLarge(file, LIMITS.planFileBytes);
  const bytes = readBytes(file);
  return parsingFile(file, () => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
}

export function isWritable(file: string): boolean {
  try {
    for (const path of [file, dirname(realpathSync(file))]) accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Replaces the file in one step, unless an editor has saved it since it read `before`. Returns whether it did. */
export function replacePlanFile(file: string, before: string, after: string): boolean {
  const target = realpathSync(file);
  const staged = `${target}.taskkeel-tmp`;
  try {
    rmSync(staged, { force: true });
    writeFileSync(staged, after, { flag: "wx", flush: true });
    chmodSync(staged, statSync(target).mode);
    if (!readFileSync(target).equals(Buffer.from(before))) return false;
    rename(staged, target);
    return true;
  } finally {
    rmSync(staged, { force: true });
  }
}
