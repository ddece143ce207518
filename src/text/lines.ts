/** Text for a line that it shares with our own words, so that it cannot pose as a line of its own. */
export function oneLine(text: string, max: number = Number.POSITIVE_INFINITY): string {
  return truncate(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), max);
}

/** Joins the lines that there are. */
export function joinLines(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** Moves a cut that would split a surrogate pair to just before the pair. */
export function safeCut(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

/** At most `max` UTF-16 units of `text`, ending in an ellipsis if anything was cut. */
export function truncate(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, safeCut(text, max - 1)).trimEnd()}…`;
}

/** At most `max` of the end of `text`, from the start of a line if one is near. */
export function lastLines(text: string, max: number): string {
  if (text.length <= max) return text;
  const end = text.slice(safeCut(text, text.length - Math.max(0, max - 2)));
  const lineStart = end.indexOf("\n") + 1;
  return `…${lineStart < end.length / 2 ? end.slice(lineStart) : end}`;
}

/** The form in which two texts count as the same, whatever their case, width, spacing or full stop. */
export function normalised(text: string): string {
  return oneLine(text.normalize("NFKC").toLowerCase()).replace(/ ?[.。]$/, "");
}
