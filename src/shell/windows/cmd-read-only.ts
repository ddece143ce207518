import { listed } from "../flags.js";
import { LONGEST_LINE } from "../syntax.js";
import { isLiteral } from "../words.js";
import { programReads } from "./programs.js";

const BUILT_IN_READERS = "dir type cd chdir pushd popd echo ver vol";

/** A variable is filled in before the line is parsed, and a caret changes the meaning of what follows it. */
const UNREADABLE = /%.*%|[!^]|(?![ \t])[\p{Z}\p{Cc}]/su;
const TOKEN =
  /[ \t]+|(?<joint>&&?|\|\|?)|(?:2>&1|[12]?> ?nul)(?=[ \t&|]|$)|(?<word>(?:[^\s"&|<>()]+(?:"[^"]*")?|"[^"]*")(?=[ \t&|]|$))/giy;

/** The first part of a cmd line that is not known to be read-only, or undefined if there is none. Never throws. */
export function firstWritingCmdPart(line: string): string | undefined {
  const commands = commandsIn(line.trim());
  return commands ? commands.find((words) => !commandReads(words))?.join(" ") : line;
}

/** The words of each command, with their quotes. Undefined for a group, a variable or a redirection to a file. */
function commandsIn(line: string): string[][] | undefined {
  if (line.length > LONGEST_LINE || UNREADABLE.test(line) || !isLiteral(line)) return undefined;
  const commands: string[][] = [[]];
  let read = 0;
  for (const { 0: token, groups } of line.matchAll(TOKEN)) {
    read += token.length;
    if (groups?.joint) commands.push([]);
    if (groups?.word) commands.at(-1)?.push(groups.word);
  }
  return read === line.length ? commands.filter((words) => words.length > 0) : undefined;
}

function commandReads([name = "", ...args]: readonly string[]): boolean {
  if (listed(BUILT_IN_READERS, name.toLowerCase()) || /^echo\.$/i.test(name)) return true;
  // A program may see quotes where cmd does not, so no flag may hide in them, and none may be escaped.
  if (args.some((arg) => /\\"|\s-/.test(arg))) return false;
  const words = args.map((arg) => arg.replaceAll('"', ""));
  return programReads(name, words);
}
