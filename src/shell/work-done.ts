import type { Dialect, Outcome } from "../events/agent-event.js";
import { readArguments } from "./flags.js";
import { actionsOf } from "./launchers.js";
import { type Reading, readingOf } from "./readings.js";
import { nodesIn, orElse, parseLine, sourceOf } from "./syntax.js";
import { runKind } from "./test-commands.js";
import { roughCommands } from "./windows/rough-commands.js";
import { isLiteral, wordsOf } from "./words.js";

/** What a shell line did that is worth remembering. */
export interface WorkDone {
  /** Files that it may have changed, as they were written. `folder` is where the `cd` commands before each had led. */
  edited: { folder: string; path: string }[];
  run?: { command: string; outcome: Outcome; test: boolean; program?: string };
  commits: { subject: string; hash?: string }[];
}

interface Program {
  words: string[];
  source: string;
}

/** A longer line holds a script or a file, so only the commands that test or build are named. */
const MAX_WHOLE_LINE = 160;
const MAX_RUNS = 5;
const COMMIT_REPORT = /^\[[^\]\n]{1,200} ([\da-f]{7,40})\] (.+)$/gm;

/** `checks` count as tests, whatever they run. Never throws. */
export function workDone(
  line: string,
  result: { outcome: Outcome; output: string },
  checks: readonly string[],
  dialect: Dialect = "bash",
): WorkDone {
  return orElse<WorkDone>({ edited: [], commits: [] }, () => {
    const reading = readingOf(dialect);
    const programs = dialect === "bash" ? programsIn(line) : roughCommands(line, dialect);
    const edited: WorkDone["edited"] = [];
    let folder = "";
    const onCd = (to: string): void => {
      folder = folder === "" || /^([/~]|[a-z]:)/i.test(to) ? to : `${folder}/${to}`;
    };
    reading.editsFiles(line, { checks, onCd, isProjectFile: (path) => !edited.push({ folder, path }) });
    return {
      edited,
      run: runIn(line, programs, result.outcome, checks, reading),
      commits: commitsIn(programs, result),
    };
  });
}

function programsIn(line: string): Program[] {
  const script = parseLine(line);
  if (!script) return [];
  return nodesIn(script).flatMap((node) => {
    if (node.type !== "Command") return [];
    return actionsOf(wordsOf(node)).flatMap((action) => {
      if (action.kind === "export") return [];
      if (action.kind === "script") return programsIn(action.text);
      return {
        words: [action.name, ...action.args],
        source: line.includes("`") ? sourceOf(node, script, line) : line.slice(node.pos, node.end),
      };
    });
  });
}

function runIn(
  line: string,
  programs: readonly Program[],
  outcome: Outcome,
  checks: readonly string[],
  { checkRun }: Reading,
): WorkDone["run"] {
  const recognised = programs.flatMap(({ words, source }) => {
    const kind = runKind(words);
    return kind ? { source, kind, program: words[0]?.replace(/^.*\//, "").slice(0, 40) } : [];
  });
  const ranChecks = checks.filter((check) => checkRun(line, check).kind !== "absent");
  const sources = recognised.length > 0 ? recognised.slice(-MAX_RUNS).map(({ source }) => source) : ranChecks;
  if (sources.length === 0) return undefined;

  // `npm test | tail` exits as `tail` does. A failure needs only the last of the commands to have reached the exit code.
  const deciding = outcome === "failure" ? sources.slice(-1) : sources;
  return {
    command: line.length <= MAX_WHOLE_LINE ? line : sources.join("; "),
    outcome: deciding.every((source) => checkRun(line, source).kind === "decisive") ? outcome : "unknown",
    program: recognised.at(-1)?.program,
    test: ranChecks.length > 0 || recognised.some(({ kind }) => kind === "test"),
  };
}

/** Git's own report says that a commit was made. With `--quiet` there is none, and the exit code has to do. */
function commitsIn(
  programs: readonly Program[],
  { outcome, output }: { outcome: Outcome; output: string },
): WorkDone["commits"] {
  const commits = programs.filter(({ words: [name, ...args] }) => {
    const [subcommand] = readArguments(args, { valued: "-C -c --git-dir --work-tree", ordered: true }).operands;
    return name === "git" && subcommand === "commit" && !args.includes("--dry-run");
  });
  if (commits.length === 0) return [];
  const reported = [...output.matchAll(COMMIT_REPORT)].map(([, hash, subject = ""]) => ({ subject, hash }));
  if (reported.length > 0) return reported;
  if (outcome !== "success" || /^(?:nothing (?:added )?to commit|no changes added|fatal:|error:)/m.test(output))
    return [];

  return commits.flatMap(({ words, source }) => {
    const message = readArguments(words.slice(1), { valued: "-m --message" }).flags.find(({ value }) => value)?.value;
    const subject = message && isLiteral(message) ? message : /<<-? ?\S+\n\s*(.+)/.exec(source)?.[1];
    return subject ? { subject: subject.split("\n")[0] ?? "" } : [];
  });
}
