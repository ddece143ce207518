import { listed } from "../flags.js";
import { LONGEST_LINE, orElse } from "../syntax.js";
import { ALSO_PROGRAMS, FOR_EACH, READING_CMDLETS } from "./cmdlets.js";
import { type PowerShellCommand, parsePowerShell } from "./powershell-syntax.js";
import { programReads, readsAsOnUnix } from "./programs.js";

/** Every cmdlet has parameters such as `-OutVariable`, which set any variable and can be abbreviated. */
const SETS_VARIABLE = /^-(?:(?:out|error|warning|information)v|pi|[oewip]v\b)/i;

/** The first part of a PowerShell line that is not known to be read-only, or undefined if there is none. Never throws. */
export function firstWritingPowerShellPart(line: string): string | undefined {
  return orElse(line, () => {
    const commands = line.length > LONGEST_LINE ? undefined : parsePowerShell(line);
    return commands ? commands.find((command) => !commandReads(command))?.source : line;
  });
}

function commandReads(command: PowerShellCommand): boolean {
  const name = command.name.toLowerCase();
  const words = command.args.map(({ text }) => text);
  if (listed(FOR_EACH, name)) return command.args.every(({ isBlock }) => isBlock) || namesProperty(words);
  if (!listed(READING_CMDLETS, name)) return programReads(name, words);
  if (listed(ALSO_PROGRAMS, name) && !readsAsOnUnix(name, words)) return false;
  return !words.some((word) => SETS_VARIABLE.test(word));
}

function namesProperty(words: readonly string[]): boolean {
  return /^(name|fullname|basename|extension|length|path|line|linenumber|value)$/i.test(words.join(" "));
}
