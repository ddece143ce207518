import type { Dialect } from "../../events/agent-event.js";
import { LONGEST_LINE } from "../syntax.js";
import { UNKNOWN } from "../words.js";

export type WindowsShell = Exclude<Dialect, "bash">;

export interface SimpleCommand {
  /** The program's name comes first, and a redirection is a command named `>`. Paths have forward slashes. */
  words: string[];
  source: string;
}

const HERE_STRING = /@'\r?\n.*?(?:\n'@|$)|@"\r?\n.*?(?:\n"@|$)/gs;
const TOKENS = {
  powershell: /#[^\n]*|[\d*]?>&\d|[\d*]?>>?|[;|&(){}\n]|(?:'[^']*'?|"(?:`.|[^"`])*"?|[^\s;|&(){}>'"])+/gs,
  cmd: /\d?>&\d|\d?>>?|[|&()\n]|(?:"[^"]*"?|[^\s|&()>"])+/g,
};

/** A program's name as the tables have it. */
export const programName = (word: string): string => word.toLowerCase().replace(/\.(exe|cmd)$/, "");

/**
 * The commands that any PowerShell or cmd line seems to hold. This is a guess, which is good enough to notice an edit or
 * a test run. Nothing is allowed or counted as a pass by it.
 */
export function roughCommands(line: string, dialect: WindowsShell): SimpleCommand[] {
  const text = line.replace(HERE_STRING, "''").slice(0, LONGEST_LINE);
  const commands: string[][] = [];
  let current: string[] = [];
  let redirected = false;
  for (const [token] of text.matchAll(TOKENS[dialect])) {
    if (/^#|^[\d*]?>&/.test(token)) continue;
    const redirects = /^[\d*]?>/.test(token);
    if (/^[;|&(){}\n]$/.test(token)) current = [];
    else if (redirected) commands.push([">", token]);
    else if (!redirects) {
      if (current.length === 0) commands.push(current);
      current.push(token);
    }
    redirected = redirects;
  }
  return commands.map((tokens) => {
    const own = tokens.slice(tokens[1] === "=" ? 2 : 0);
    const [name = "", ...args] = own.map(wordOf);
    return { words: [programName(name), ...args], source: own.join(" ") };
  });
}

/** Each command as one text, so that two lines can be compared. */
export function roughSpelling(line: string, dialect: WindowsShell): string[] {
  return roughCommands(line, dialect).map(({ words }) => words.join(" "));
}

function wordOf(token: string): string {
  if (/^(\$null|nul)$/i.test(token)) return "/dev/null";
  const text = token.replace(/'([^']*)'|"([^"]*)"/g, "$1$2").replaceAll("\\", "/");
  return text.replace(/^(\$env:te?mp|%te?mp%)(?=\/)/i, "/tmp").replace(/\$[\w:]+|%\w+%/g, UNKNOWN);
}
