import type { Dialect } from "../events/agent-event.js";
import { firstWritingPart } from "./read-only.js";
import { firstWritingCmdPart } from "./windows/cmd-read-only.js";
import { firstWritingPowerShellPart } from "./windows/powershell-read-only.js";

const READERS = { bash: firstWritingPart, powershell: firstWritingPowerShellPart, cmd: firstWritingCmdPart };

/** The first part of a line that is not known to be read-only in its own shell, or undefined if there is none. */
export function writingPartOf(line: string, dialect: Dialect = "bash"): string | undefined {
  return READERS[dialect](line);
}
