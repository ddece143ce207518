import type { Dialect, Outcome } from "../events/agent-event.js";
import { editsIn } from "./edits.js";
import { ACTION_FAILED, actionIn, commitsIn, type Result } from "./git-work.js";
import { actionsOf } from "./launchers.js";
import { type Reading, readingOf } from "./readings.js";
import { nodesIn, orElse, parseLine, sourceOf } from "./syntax.js";
import { invocationOf, type Kind } from "./test-commands.js";
import { readTestOutput } from "./test-output.js";
import { roughCommands, type SimpleCommand } from "./windows/rough-commands.js";
import { wordsOf } from "./words.js";

/** What a shell line did that is worth remembering. */
export interface WorkDone {
  /** Files that it may have changed, as they were written. `folder` is where the `cd` commands before each had led. */
  edited: { folder: string; path: string }[];
  run?: { command: string; outcome: Outcome; test: boolean; program?: string };
  commits: { subject: string; hash?: string }[];
  action?: { command: string; outcome: Outcome };
}

interface Run {
  source: string;
  /** A todo's own check has none. */
  kind?: Kind;
}

/** A longer line holds a script or a file, so only the commands that test or build are named. */
const MAX_WHOLE_LINE = 160;
const MAX_RUNS = 5;
/** These may drop the end of a run's output, or the lines that tell of a failure. */
const FILTER = /^(?:head|[ef]?grep|rg|sed|awk|sort|cut|jq|findstr|select(?:-string|-object)?|sls)$/i;
/** The run may be stopped early or lose its errors, or the host says that it goes on. */
const LOSES_END = /(?:^|\s)g?timeout |2> ?(?:\/dev\/null|\$null|nul)/;
const GOES_ON = /^Process running with session|\b(?:still running|(?:running in|moved to) (?:the )?background)/im;

/** `checks` count as tests, whatever they run. Never throws. */
export function workDone(line: string, result: Result, checks: readonly string[], dialect: Dialect = "bash"): WorkDone {
  return orElse<WorkDone>({ edited: [], commits: [] }, () => {
    const reading = readingOf(dialect);
    const programs = dialect === "bash" ? programsIn(line) : roughCommands(line, dialect);
    const edited = editsIn(line, checks, dialect).flatMap(({ folder, path }) => (path ? { folder, path } : []));
    const action = actionIn(programs, result, (source) => reading.checkRun(line, source).kind === "decisive");
    // After `npm test && git push`, the exit code of a refused push says nothing of the tests.
    const wasRefused = action && result.outcome === "failure" && ACTION_FAILED.test(result.output);
    const run = runIn(line, programs, wasRefused ? { ...result, outcome: "unknown" } : result, checks, reading);
    return { edited, run, commits: commitsIn(programs, result), action };
  });
}

function programsIn(line: string): SimpleCommand[] {
  const script = parseLine(line);
  if (!script) return [];
  return nodesIn(script).flatMap((node) => {
    if (node.type !== "Command") return [];
    return actionsOf(wordsOf(node)).flatMap((action) => {
      if (action.kind === "script") return programsIn(action.text);
      return action.kind === "program" ? { words: action.words, source: sourceOf(node, script, line) } : [];
    });
  });
}

function runIn(
  line: string,
  programs: readonly SimpleCommand[],
  result: Result,
  checks: readonly string[],
  reading: Reading,
): WorkDone["run"] {
  const recognised = programs.flatMap((each) => {
    const invocation = invocationOf(each.words);
    return invocation ? { ...each, kind: invocation.kind, program: invocation.program.slice(0, 40) } : [];
  });
  const ranChecks = checks.filter((check) => reading.checkRun(line, check).kind !== "absent");
  const runs: Run[] = recognised.length > 0 ? recognised.slice(-MAX_RUNS) : ranChecks.map((source) => ({ source }));
  if (runs.length === 0) return undefined;

  const isRun = (source: string): boolean => runs.some((run) => run.source === source);
  const upToLastRun = programs.slice(0, programs.findLastIndex(({ source }) => isRun(source)) + 1);
  const named =
    recognised.length > 0 ? upToLastRun.filter((each) => each.words[0] === "cd" || isRun(each.source)) : runs;
  return {
    command:
      line.length <= MAX_WHOLE_LINE && !line.includes("\n") ? line : named.map(({ source }) => source).join("; "),
    outcome: outcomeOf(line, runs, { ...result, partial: isPartial(line, programs, result.output) }, reading),
    program: recognised.at(-1)?.program,
    test: ranChecks.length > 0 || recognised.some(({ kind }) => kind === "test"),
  };
}

/** The exit code decides where it is the runs' own. `npm test | tail` exits as `tail` does, so there the output decides. */
function outcomeOf(
  line: string,
  runs: readonly Run[],
  { outcome, output, partial }: Result & { partial: boolean },
  { checkRun }: Reading,
): Outcome {
  const decides = (text: string, { source }: Run): boolean => checkRun(text, source).kind === "decisive";
  const last = runs.at(-1);
  if (!last || (outcome === "failure" && decides(line, last))) return outcome;

  // In `a && b | tail`, a pass of `b` shows that `a` passed.
  const upToLast = line.slice(0, line.lastIndexOf(last.source) + last.source.length);
  const [hidden, ...moreHidden] = runs.filter(
    (run) => !(outcome === "success" && decides(line, run)) && (run === last || !decides(upToLast, run)),
  );
  const read = readTestOutput(output, { partial, kind: (hidden ?? last).kind });
  if (!hidden) return read.ranNothing ? "unknown" : "success";
  if (read.outcome === "failure") return "failure";

  // One total cannot speak for two runs.
  const hasRival = hidden.kind === "test" && runs.some((run) => run !== hidden && run.kind === "test");
  if (moreHidden.length > 0 || hasRival) return "unknown";
  // A compiler that has finished and said nothing has found nothing.
  const isSilent = outcome === "success" && !partial && output.trim() === "" && !/>(?!&)|&\s*$/.test(line);
  return isSilent && hidden.kind === "build" && line.includes(`${hidden.source} |`) ? "success" : read.outcome;
}

function isPartial(line: string, programs: readonly SimpleCommand[], output: string): boolean {
  const cuts = ({ words: [name = "", ...args] }: SimpleCommand): boolean => {
    if (name !== "head" || programs.some(({ words }) => words[0] === "tail")) return FILTER.test(name);
    // `head` has cut nothing if it had lines to spare. A host trims blank lines, so a few have to be left.
    const limit = args.length === 0 ? 10 : Number(/^-(?:n ?)?(\d+)$/.exec(args.join(" "))?.[1] ?? 0);
    return output.split("\n").length + 2 >= limit;
  };
  return programs.some(cuts) || LOSES_END.test(line) || GOES_ON.test(output);
}
