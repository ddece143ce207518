import type { Dialect } from "../events/agent-event.js";
import { shellWord } from "../text/shell-word.js";
import { type CheckRun, checkRun } from "./check-run.js";
import { type CheckShape, shapeOf } from "./check-shape.js";
import { editsIn } from "./edits.js";
import { orElse } from "./syntax.js";
import { checkRunIn, countingLine, shapeIn } from "./windows/check-run.js";

/** What is asked of a command that has run, answered by the rules of its own shell. None of these throws. */
export interface Reading {
  /** `isProjectFile` gets the `path` of an `Edit`. */
  editsFiles(line: string, options: { checks: readonly string[]; isProjectFile(path: string): boolean }): boolean;
  shapeOf(check: string): CheckShape;
  checkRun(line: string, check: string, needsPipefail?: boolean): CheckRun;
  /** A line that runs the check, in `folder` if one is given, so that it counts. */
  countingLine(shape: CheckShape, folder?: string): string;
}

const BASH: Omit<Reading, "editsFiles"> = {
  shapeOf,
  checkRun,
  countingLine: ({ command, needsPipefail }, folder) =>
    `${needsPipefail ? "set -o pipefail; " : ""}${folder ? `cd ${shellWord(folder)} && ` : ""}${command}`,
};

export function readingOf(dialect: Dialect = "bash"): Reading {
  const editsFiles: Reading["editsFiles"] = (line, { checks, isProjectFile }) =>
    orElse(false, () => editsIn(line, checks, dialect).some(({ path }) => path === undefined || isProjectFile(path)));
  if (dialect === "bash") return { ...BASH, editsFiles };
  return {
    editsFiles,
    shapeOf: (check) => orElse({ command: check, hidesFailure: true }, () => shapeIn(dialect, check)),
    checkRun: (line, check) => orElse({ kind: "absent" }, () => checkRunIn(dialect, line, check)),
    countingLine: ({ command }, folder) => orElse(command, () => countingLine(dialect, command, folder)),
  };
}
