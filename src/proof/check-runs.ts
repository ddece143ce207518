import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import type { ToolCall } from "../events/agent-event.js";
import { isInside, realPath, resolvePath } from "../files/paths.js";
import { hasCommitHooks } from "../git/checkout.js";
import type { CheckRun } from "../shell/check-run.js";
import { holdsCheck, keepsCode } from "../shell/check-shape.js";
import { readingOf } from "../shell/readings.js";
import { isLiteral } from "../shell/words.js";
import type { Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";

/**
 * A run that is `masked` does not count. `advice` is then a command that would. `home` is the folder that one which
 * counts started from, if that is not the first of `homesOf`.
 */
export type JudgedRun = CheckRun & { advice?: string; home?: string };

/** How a shell command ran each of the task's checks, by the check's text. */
export function judgeRuns(
  context: Context,
  task: Task,
  tool: ToolCall,
  checks: readonly string[],
): Map<string, JudgedRun> {
  const { command: line = "" } = tool;
  const { shapeOf, checkRun, countingLine } = readingOf(tool.dialect);
  const start = context.session.state.startFolders?.find(([call]) => call === tool.id)?.[1] ?? tool.cwd;

  const folderAfter = (cds: readonly string[]): string =>
    realPath(cds.reduce((from, to) => resolvePath(from, to), start ?? "."));

  const judge = (check: string): JudgedRun => {
    const shape = shapeOf(check);
    // Where the folders are unknown, only the words can be compared.
    const knowsFolders = start !== undefined && isAboutProject(context, start);
    const run = checkRun(line, knowsFolders ? shape.command : check, shape.needsPipefail);
    if (run.kind === "absent" && !holdsCheck(line, shape.command)) return run;
    if (shape.hidesFailure) return { kind: "masked" };

    const homes = homesOf(context, task);
    const wanted = homes.map((home) => realPath(resolvePath(home, shape.folder ?? ".")));
    const isWanted = (cds: readonly string[]): boolean => {
      if (!knowsFolders) return true;
      const folder = cds.every(isLiteral) ? folderAfter(cds) : "";
      // In PowerShell's usual `cd app; npm test`, the check still runs if the folder is missing.
      return wanted.includes(folder) && (tool.dialect !== "powershell" || existsSync(folder));
    };
    // A snapshot is taken after the whole line, so what follows the check must not have changed the code.
    const isKept = (rest: string): boolean =>
      !context.code || keepsCode(rest, checks, rest.includes("commit") && hasCommitHooks(context.code));
    if (run.kind === "decisive" && isWanted(run.cds ?? []) && isKept(run.rest)) {
      const index = knowsFolders ? wanted.indexOf(folderAfter(run.cds ?? [])) : 0;
      return { ...run, home: index > 0 ? relative(homes[0] ?? "", homes[index] ?? "") : undefined };
    }
    const needsCd =
      knowsFolders && (shape.folder !== undefined || /\b(cd|pushd|set-location)\b/i.test(line) || !isWanted([]));
    return {
      kind: "masked",
      advice: countingLine(needsCd ? shape : { ...shape, command: check }, needsCd ? wanted[0] : undefined),
    };
  };
  return new Map(checks.map((check) => [check, judge(check)]));
}

/** With a root that was named, the project is only a guess from this process's folder, and the agent may work elsewhere. */
export function isAboutProject({ project, root }: Pick<Context, "project" | "root">, folder: string): boolean {
  return project !== undefined && (isInside(root.path, project) || isInside(folder, project));
}

/** The folders that a check may start from: the task's own, else the project's top or where the agent was started. */
export function homesOf({ project, root, cwd }: Pick<Context, "project" | "root" | "cwd">, task: Task): string[] {
  if (project === undefined) return [];
  const named = task.cwd && resolvePath(project, task.cwd);
  if (named && existsSync(named) && isInside(named, project)) return [named];
  return [project, ...[dirname(root.path), cwd].filter((folder) => isInside(folder, project))];
}
