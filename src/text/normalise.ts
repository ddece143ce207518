import { oneLine } from "./lines.js";

/** The form in which two texts count as the same, whatever their case, width, spacing or full stop. */
export function normalised(text: string): string {
  return oneLine(text.normalize("NFKC").toLowerCase()).replace(/ ?[.。]$/, "");
}
