import type { Dialect } from "../events/agent-event.js";
import { firstWritingPart } from "./read-only.js";
import { LONGEST_LINE, orElse } from "./syntax.js";
import { firstWritingCmdPart, firstWritingPowerShellPart } from "./windows/read-only.js";

const READERS = { bash: firstWritingPart, powershell: firstWritingPowerShellPart, cmd: firstWritingCmdPart };

/** The first part of a line that is not known to be read-only in its own shell, or undefined if there is none. Never throws. */
export function writingPartOf(line: string, dialect: Dialect = "bash"): string | undefined {
  return line.length > LONGEST_LINE ? line : orElse(line, () => READERS[dialect](line));
}
