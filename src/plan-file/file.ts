import { accessSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { parsingFile, TaskkeelError } from "../errors/errors.js";
import { hasCode } from "../errors/expected.js";
import { LIMITS, tooLarge } from "../errors/limits.js";
import { replaceFile } from "../files/replace-file.js";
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
  } catch (error) {
    if (hasCode(error, "EACCES", "EPERM", "EROFS", "ENOENT", "ENOTDIR")) return false;
    throw error;
  }
}

/** Replaces the file in one step, unless an editor has saved it since it read `before`. Returns whether it did. */
export function replacePlanFile(file: string, before: string, after: string): boolean {
  const target = realpathSync(file);
  const onlyIf = (): boolean => readFileSync(target).equals(Buffer.from(before));
  return replaceFile(target, after, { flush: true, staged: `${target}.taskkeel-tmp`, onlyIf });
}
