import { isAbsolute, relative, resolve, sep } from "node:path";
import { isInside, realPath } from "../files/paths.js";
import { currentBranch, stashesIn } from "../git/checkout.js";
import { machineName } from "../process/process-mark.js";
import { belongsHere } from "../task/checkout.js";
import type { Task } from "../task/rules/task.js";
import { nameHash } from "../text/hash.js";
import type { Runtime } from "../workspace/context.js";

/** In a task's folder: the plan file as it was last read, against which a person's changes show. */
export const BASE_FILE = "plan_file.base";

/** Links are followed first, so one that leads out of the project does not count. Nor do git's own files. */
export function isInProject({ project }: Pick<Runtime, "project">, file: string): boolean {
  return (
    project !== undefined &&
    isInside(file, project) &&
    !pathInProject(project, file).toLowerCase().split("/").includes(".git")
  );
}

/** How a task names its plan file. A root that was named may serve many projects, each with a PLAN.md of its own. */
export function storedPath({ project, root }: Pick<Runtime, "project" | "root">, file: string): string {
  return project !== undefined && isInside(root.path, project) ? pathInProject(project, file) : realPath(file);
}

/** The task's plan file, if this process may touch it. A stored path is checked like any other, since tasks are handed on. */
export function linkedFile(runtime: Pick<Runtime, "project" | "root">, task: Task): string | undefined {
  const { project, root } = runtime;
  const path = task.plan_file?.path;
  if (path === undefined || project === undefined || !belongsHere(runtime, task)) return undefined;
  if (!isAbsolute(path) && !isInside(root.path, project)) return undefined;
  return isInProject(runtime, resolve(project, path)) ? resolve(project, path) : undefined;
}

/** Differs between two copies of a plan file: on two machines, in two checkouts, on two branches, or before and after `git stash`. */
export function copyDigest({ root }: Pick<Runtime, "root">, file: string): string {
  const branch = root.checkout && currentBranch(root.checkout);
  const stashes = root.checkout && stashesIn(root.checkout).join();
  return nameHash([machineName(), realPath(file), branch, stashes].join("\n"));
}

function pathInProject(project: string, file: string): string {
  return relative(realPath(project), realPath(file)).replaceAll(sep, "/");
}
