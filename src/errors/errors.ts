import { type LocalizedText, MESSAGES, type Messages } from "../messages/index.js";
import type { ErrorCode } from "./error-codes.js";

/** A failure that the caller can act on. It is put into the caller's language once, at the edge. */
export class TaskkeelError extends Error {
  readonly code: ErrorCode;
  readonly phrase: LocalizedText;

  constructor(code: ErrorCode, phrase: LocalizedText, options?: ErrorOptions) {
    super(phrase(MESSAGES.en), options);
    this.name = "TaskkeelError";
    this.code = code;
    this.phrase = phrase;
  }
}

export function describeError(error: unknown, m: Messages): string {
  if (error instanceof TaskkeelError) return error.phrase(m);
  return error instanceof Error ? error.message : String(error);
}

/** Runs a parser over the text of `file`, and blames that file for whatever goes wrong. */
export function parsingFile<T>(file: string, parse: () => T, code: ErrorCode = "damaged_file"): T {
  try {
    return parse();
  } catch (cause) {
    const newer = cause instanceof TaskkeelError && cause.code === "newer_format";
    throw new TaskkeelError(newer ? cause.code : code, (m) => m.cannotRead(file, describeError(cause, m)), { cause });
  }
}
