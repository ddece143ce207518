import { isRecord } from "./fields.js";

/** The value that `text` spells in JSON, or nothing if it is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export function toJsonLines(entries: readonly object[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

/** Logs and trails are written without a flush, so a line may be torn. Such a line is skipped. */
export function fromJsonLines(bytes: Uint8Array | undefined): object[] {
  return new TextDecoder().decode(bytes).split("\n").filter(Boolean).map(jsonIn).filter(isRecord);
}
