import type { CheckRun } from "../check-run.js";
import type { CheckShape } from "../check-shape.js";
import { listed } from "../flags.js";
import { LONGEST_LINE } from "../syntax.js";
import { COPYING_CMDLETS, FOR_EACH, MOVING_CMDLETS, READING_CMDLETS, WRITING_CMDLETS } from "./cmdlets.js";
import { roughSpelling, type WindowsShell } from "./rough-commands.js";

// In PowerShell and cmd a check counts only as a plain line: programs with literal words, each of which ends the line
// if it fails, perhaps after a `cd`.

interface PlainCommand {
  words: string[];
  source: string;
  /** What follows it. A `guard` ends the line if the command has failed. */
  joint: "&&" | "guard" | ";" | "";
}

/** Windows PowerShell has no `&&`, and this works in every version. */
const GUARD = "; if (-not $?) { exit 1 }";

const BARE = String.raw`[\p{L}\p{N}_./\\:=+*~-][\p{L}\p{N}_./\\:=+*~@,-]*`;
const QUOTABLE = String.raw`[^"\p{Cc}\u2018-\u201e]`;
const WORDS = {
  powershell: String.raw`(?:${BARE})?(?:'(?:(?!')${QUOTABLE})+'|"(?:(?![$\x60])${QUOTABLE})+")|${BARE}`,
  cmd: `(?:${BARE})?"(?:(?![%!^])${QUOTABLE})+"|${BARE}`,
};
const JOINTS = {
  powershell: String.raw`&&|;\s*if ?\((?:-not |!)\$\?\) ?\{ ?exit 1 ?\}\s*;?|;|$`,
  cmd: "&&|$",
};

/** A cmdlet reports by what it prints: `Test-Path` and `diff` exit with 0 whatever they find. */
const CMDLET = /^(get|set|test|invoke|start|select|compare|measure|write|out|new|import|find|wait|assert|resolve)-/;
const NO_EXIT_CODE = {
  powershell: `${READING_CMDLETS} ${FOR_EACH} ${WRITING_CMDLETS} ${MOVING_CMDLETS} ${COPYING_CMDLETS}
    fc iex icm ii start saps sajb return exit break continue .`,
  cmd: "start if for rem echo set exit goto cd chdir pushd popd",
};

/** What the exit code of a PowerShell or cmd line says about a check. */
export function checkRunIn(dialect: WindowsShell, line: string, check: string): CheckRun {
  const [ran, wanted] = [plainCommands(line, dialect), plainCommands(check, dialect)];
  if (ran && wanted) {
    const start = ran.length - wanted.length;
    const cds = ran.slice(0, Math.max(start, 0)).map((command) => folderOf(command, dialect));
    const own = ran.slice(cds.length);
    if (spelling(own) === spelling(wanted) && cds.every((cd) => cd !== undefined) && showsFailure(own, dialect))
      return { kind: "decisive", rest: "", ...(cds.length > 0 && { cds }) };
  }
  const [seen, parts] = [roughSpelling(line, dialect), roughSpelling(check, dialect)];
  return { kind: parts.length > 0 && parts.every((part) => seen.includes(part)) ? "masked" : "absent" };
}

/** A check that is not plain never counts in this shell. */
export function shapeIn(dialect: WindowsShell, check: string): CheckShape {
  const commands = plainCommands(check, dialect) ?? [];
  const [first, ...others] = commands;
  const folder = first && others.length > 0 ? folderOf(first, dialect) : undefined;
  const own = folder === undefined ? commands : others;
  if (!eachCanFail(own, dialect)) return { command: check, hidesFailure: true };
  return { folder, command: own.map(({ source }) => source).join(" && ") };
}

/** A line that runs a plain check, in `folder` if one is given, so that it counts. */
export function countingLine(dialect: WindowsShell, check: string, folder?: string): string {
  const sources = plainCommands(check, dialect)?.map(({ source }) => source) ?? [check];
  if (dialect === "cmd") return [...(folder ? [`cd /d "${folder}"`] : []), ...sources].join(" && ");
  const line = sources.length > 1 ? sources.map((source) => source + GUARD).join("; ") : sources.join("");
  return folder ? `cd "${folder}"; ${line}` : line;
}

function plainCommands(line: string, dialect: WindowsShell): PlainCommand[] | undefined {
  const text = line.trim();
  if (text.length > LONGEST_LINE) return undefined;
  const word = `(?:${WORDS[dialect]})`;
  // Without the call operator, PowerShell only prints a quoted name.
  const start = dialect === "powershell" ? `(?:& +${word}|${BARE})` : word;
  const command = new RegExp(`(${start}(?: +${word})*)(?: +2>&1)? *(${JOINTS[dialect]}) *`, "guy");
  const found = [...text.matchAll(command)];
  if (found.length === 0 || found.map(([whole]) => whole).join("") !== text) return undefined;
  return found.map(([, source = "", joint = ""]) => ({
    source,
    words: [...source.matchAll(new RegExp(word, "gu"))].map(([each]) => each.replace(/(['"])(.*)\1$/, "$2")),
    joint: joint === "&&" || joint === ";" || joint === "" ? joint : "guard",
  }));
}

/** Where a `cd` leads. In cmd it changes to another drive only with `/d`. */
function folderOf({ words: [name = "", ...args] }: PlainCommand, dialect: WindowsShell): string | undefined {
  const [names, flag] = dialect === "cmd" ? ["cd chdir", /^\/d$/i] : ["cd chdir sl set-location", /^-(literal)?path$/i];
  const hasFlag = flag.test(args[0] ?? "");
  const [folder, ...more] = args.slice(hasFlag ? 1 : 0);
  if (!listed(names, name.toLowerCase()) || !folder || more.length > 0 || /^[-+]|[*?[]/.test(folder)) return undefined;
  return dialect === "cmd" && !hasFlag && folder.includes(":") ? undefined : folder.replaceAll("\\", "/");
}

/** Whether they all have exit codes, and none is followed by the next whatever its code is. */
function eachCanFail(commands: readonly PlainCommand[], dialect: WindowsShell): boolean {
  const names = commands.map(({ words: [name = ""] }) => name.toLowerCase());
  // PowerShell prints a number, and a block of comments in cmd begins with a colon.
  const lacksCode = (name: string): boolean =>
    listed(NO_EXIT_CODE[dialect], name) || CMDLET.test(name) || /^[-+:]|^[\d.]+$/.test(name);
  return commands.length > 0 && !names.some(lacksCode) && commands.slice(0, -1).every(({ joint }) => joint !== ";");
}

/**
 * Claude Code reports the exit code of the last program that PowerShell started. So in `a && b`, a `b` that is not
 * installed leaves the success of `a`, unless the two are one program or a guard follows.
 */
function showsFailure(commands: readonly PlainCommand[], dialect: WindowsShell): boolean {
  const programs = commands.filter((command, at) => at > 0 || folderOf(command, dialect) === undefined);
  const last = commands.at(-1);
  if (!last || last.joint === "&&" || !eachCanFail(programs, dialect)) return false;
  return dialect === "cmd" || last.joint === "guard" || new Set(programs.map(({ words }) => words[0])).size === 1;
}

const spelling = (commands: readonly PlainCommand[]): string => JSON.stringify(commands.map(({ words }) => words));
