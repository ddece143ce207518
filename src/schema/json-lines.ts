import { jsonIn } from "../text/json-in.js";
import { isRecord } from "./fields.js";

export function toJsonLines(entries: readonly object[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

/** Logs and trails are written without a flush, so a line may be torn. Such a line is skipped. */
export function fromJsonLines(bytes: Uint8Array | undefined): object[] {
  return new TextDecoder().decode(bytes).split("\n").filter(Boolean).map(jsonIn).filter(isRecord);
}
