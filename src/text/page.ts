import { LIMITS } from "../errors/limits.js";
import { safeCut } from "./lines.js";

export interface Page {
  content: string;
  truncated: boolean;
  /** Where the next page starts, if there is one. */
  next_offset?: number;
}

export function pageOf(text: string, offset: number): Page {
  const end = safeCut(text, offset + LIMITS.page);
  const content = text.slice(safeCut(text, offset), end);
  return end < text.length ? { content, truncated: true, next_offset: end } : { content, truncated: false };
}
