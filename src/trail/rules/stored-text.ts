import { maskSecrets } from "../../secrets/mask.js";
import { lastLines, safeCut } from "../../text/lines.js";

// Text is cut before it is masked, so a paste of any size costs the same.

/** Masking reads this far past a cut, so that it still recognises a secret which the cut would split. */
const MARGIN = 3000;
/** This much at the far edge of the margin is never kept, since it may be part of a secret that cannot be recognised. */
const SPLIT_SECRET = 200;

/** `text` as it may be stored. If it is longer than `max`, that is its start and its end. */
export async function storedText(text: string, max: number): Promise<string> {
  if (text.length <= max) return (await cleaned(text)).trim();
  const headLength = Math.floor(max * 0.75);
  const head = await cleaned(text.slice(0, headLength + MARGIN));
  const start = head.slice(0, safeCut(head, Math.max(0, Math.min(headLength, head.length - SPLIT_SECRET))));
  return `${start.trim()}\n${await storedTail(text, max - headLength)}`;
}

/** The last lines of `text`, as they may be stored. They start with an ellipsis if there were more. */
export async function storedTail(text: string, max: number): Promise<string> {
  const window = text.trimEnd().slice(-(max + MARGIN));
  const masked = (await cleaned(window)).trim();
  return window.length < max + MARGIN
    ? lastLines(masked, max)
    : lastLines(masked, Math.min(max, masked.length - SPLIT_SECRET));
}

/** Without colours or other control codes, which could also hide a secret from the masking. */
function cleaned(text: string): Promise<string> {
  const plain = text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t](?:\[[\d;?]{0,20}[a-zA-Z])?/gu, "");
  return maskSecrets(plain.toWellFormed());
}
