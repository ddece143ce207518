import { truncate } from "./truncate.js";

/** Text for a line that it shares with our own words, so that it cannot pose as a line of its own. */
export function oneLine(text: string, max: number = Number.POSITIVE_INFINITY): string {
  return truncate(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), max);
}

/** Joins the lines that there are. */
export function joinLines(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}
