import { oneLine } from "../../text/lines.js";

const MAX_SUBJECT = 72;
const CONVENTIONAL = /^[a-z]+(\(.+\))?!?: /;

/** The messages to offer a repository's hooks, best first. `recent` are the subjects of its latest commits. */
export function commitMessages(step: string, body: string, recent: readonly string[], agents?: string): string[] {
  const conventional = CONVENTIONAL.test(step)
    ? step
    : `feat: ${step.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase()).replace(/\.$/, "")}`;
  const isConventional = recent.filter((subject) => CONVENTIONAL.test(subject)).length * 2 > recent.length;
  const own = isConventional ? [conventional, step] : [step, conventional];
  const subjects = [...new Set([agents ?? [], own].flat().map((subject) => oneLine(subject, MAX_SUBJECT)))];
  return [...subjects.map((subject) => `${subject}\n\n${body}\n`), ...subjects.map((subject) => `${subject}\n`)];
}
