import { listed } from "../flags.js";
import { actionReads } from "../read-only.js";
import { isLiteral, NAME } from "../words.js";

/** No argument can make these write. */
const WINDOWS_READERS = "findstr where fc tasklist";

/** Programs that take the same arguments on every system. Windows has a `sort` and a `date` of its own, which do not. */
const EXECUTABLES = "git gh rg fd jq grep head tail wc find tree whoami hostname node go cargo rustc rustup dotnet uv";

/** On Windows these may be batch files, whose arguments cmd reads a second time. */
const SCRIPTS = `npm npx pnpm yarn bun deno tsc taskkeel python python3 pip pip3 poetry pytest ruff mypy java javac mvn
  gradle ruby gem bundle php composer docker podman kubectl`;

/** A program's name as the tables have it. */
export const programName = (word: string): string => word.toLowerCase().replace(/\.(exe|cmd)$/, "");

/** Whether a program that PowerShell or cmd starts is known to change nothing. */
export function programReads(program: string, args: readonly string[]): boolean {
  const name = programName(program);
  const isScript = listed(SCRIPTS, name) || /\.cmd$/i.test(program);
  if (isScript && !args.every(survivesBatchFile)) return false;
  if (listed(WINDOWS_READERS, name)) return true;
  if (!listed(SCRIPTS, name) && !listed(EXECUTABLES, name)) return false;
  return args.every(arrivesWhole) && readsAsOnUnix(name, args);
}

/** Judges by the table that bash commands are judged by. A wildcard may become several words. */
export function readsAsOnUnix(name: string, args: readonly string[]): boolean {
  return actionReads({ kind: "program", name, args: args.flatMap((arg) => (arg.includes(NAME) ? [arg, arg] : arg)) });
}

/**
 * On Windows a program splits its own command line. Windows PowerShell drops an empty word from that line, does not
 * escape a quote or a last backslash, and cuts a short flag in two at a dot or a colon.
 */
function arrivesWhole(arg: string): boolean {
  return arg !== "" && !arg.includes('"') && !(/\s/.test(arg) && arg.endsWith("\\")) && !/^-(?!-).*[.:]/s.test(arg);
}

/** PowerShell keeps `--` from a script. */
function survivesBatchFile(arg: string): boolean {
  return isLiteral(arg) && arg !== "--" && !/["&|<>^%!()\n]/.test(arg);
}
