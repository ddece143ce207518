import { listed } from "../flags.js";
import { actionReads } from "../read-only.js";
import { isLiteral, NAME } from "../words.js";
import { ALSO_PROGRAMS, FOR_EACH, READING_CMDLETS } from "./cmdlets.js";
import { type PowerShellCommand, parsePowerShell } from "./powershell-syntax.js";
import { programName } from "./rough-commands.js";

/** No argument can make these write. */
const WINDOWS_READERS = "findstr where fc tasklist";

/** Programs that take the same arguments on every system. Windows has a `sort` and a `date` of its own, which do not. */
const EXECUTABLES = "git gh rg fd jq grep head tail wc find tree whoami hostname node go cargo rustc rustup dotnet uv";

/** On Windows these may be batch files, whose arguments cmd reads a second time. */
const SCRIPTS = `npm npx pnpm yarn bun deno tsc taskkeel python python3 pip pip3 poetry pytest ruff mypy java javac mvn
  gradle ruby gem bundle php composer docker podman kubectl`;

/** Every cmdlet has parameters such as `-OutVariable`, which set any variable and can be abbreviated. */
const SETS_VARIABLE = /^-(?:(?:out|error|warning|information)v|pi|[oewip]v\b)/i;
const PLAIN_PROPERTY = /^(name|fullname|basename|extension|length|path|line|linenumber|value)$/i;

const CMD_READERS = "dir type cd chdir pushd popd echo ver vol";

/** A variable is filled in before the line is parsed, and a caret changes the meaning of what follows it. */
const CMD_UNREADABLE = /%.*%|[!^]|(?![ \t])[\p{Z}\p{Cc}]/su;
const CMD_TOKEN =
  /[ \t]+|(?<joint>&&?|\|\|?)|(?:2>&1|[12]?> ?nul)(?=[ \t&|]|$)|(?<word>(?:[^\s"&|<>()]+(?:"[^"]*")?|"[^"]*")(?=[ \t&|]|$))/giy;

export function firstWritingPowerShellPart(line: string): string | undefined {
  const commands = parsePowerShell(line);
  return commands ? commands.find((command) => !powerShellReads(command))?.source : line;
}

function powerShellReads(command: PowerShellCommand): boolean {
  const name = command.name.toLowerCase();
  const words = command.args.map(({ text }) => text);
  if (listed(FOR_EACH, name))
    return command.args.every(({ isBlock }) => isBlock) || PLAIN_PROPERTY.test(words.join(" "));
  if (!listed(READING_CMDLETS, name)) return programReads(name, words);
  if (listed(ALSO_PROGRAMS, name) && !readsAsOnUnix(name, words)) return false;
  return !words.some((word) => SETS_VARIABLE.test(word));
}

/** A line with a group, a variable or a redirection to a file is given back whole. */
export function firstWritingCmdPart(line: string): string | undefined {
  const text = line.trim();
  if (CMD_UNREADABLE.test(text) || !isLiteral(text)) return line;
  const commands: string[][] = [[]];
  let read = 0;
  for (const { 0: token, groups } of text.matchAll(CMD_TOKEN)) {
    read += token.length;
    if (groups?.joint) commands.push([]);
    if (groups?.word) commands.at(-1)?.push(groups.word);
  }
  return read === text.length ? commands.find((words) => words.length > 0 && !cmdReads(words))?.join(" ") : line;
}

/** The words still have their quotes. */
function cmdReads([name = "", ...args]: readonly string[]): boolean {
  if (listed(CMD_READERS, name.toLowerCase()) || /^echo\.$/i.test(name)) return true;
  // A program may see quotes where cmd does not, so no flag may hide in them, and none may be escaped.
  if (args.some((arg) => /\\"|\s-/.test(arg))) return false;
  const words = args.map((arg) => arg.replaceAll('"', ""));
  return programReads(name, words);
}

/** Whether a program that PowerShell or cmd starts is known to change nothing. */
function programReads(program: string, args: readonly string[]): boolean {
  const name = programName(program);
  const isScript = listed(SCRIPTS, name) || /\.cmd$/i.test(program);
  if (isScript && !args.every(survivesBatchFile)) return false;
  if (listed(WINDOWS_READERS, name)) return true;
  if (!listed(SCRIPTS, name) && !listed(EXECUTABLES, name)) return false;
  return args.every(arrivesWhole) && readsAsOnUnix(name, args);
}

/** Judges by the table that bash commands are judged by. A wildcard may become several words. */
function readsAsOnUnix(name: string, args: readonly string[]): boolean {
  const words = args.flatMap((arg) => (arg.includes(NAME) ? [arg, arg] : arg));
  return actionReads({ kind: "program", words: [name, ...words] });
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
