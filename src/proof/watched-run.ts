import { fromRaw, nameFor, type SnapshotRepository } from "../git/snapshots/repository.js";
import { readableTask } from "../task/catch-up.js";
import type { Context } from "../workspace/context.js";
import { currentTree, repositoryOf } from "./snapshots.js";

// A pass says nothing of a file that changed while the check ran. A file that changes in two runs in a row is taken
// to be one that the check writes.

/** The latest run of a command line in a checkout. */
interface WatchedRun {
  start: string;
  /** What changed during the run before it. */
  known: string[];
  end?: string;
  changed?: string[];
}

const fileOf = ({ checkout }: SnapshotRepository, line: string): string => `runs/${nameFor(`${checkout.id} ${line}`)}`;

function latestRun(repository: SnapshotRepository, line: string): WatchedRun | undefined {
  const text = repository.read(fileOf(repository, line));
  return text && JSON.parse(text.toString());
}

export function noteStart(repository: SnapshotRepository, line: string, start: string): void {
  const last = latestRun(repository, line);
  const run: WatchedRun = { start, known: last?.changed ?? last?.known ?? [] };
  repository.write(fileOf(repository, line), JSON.stringify(run));
}

/** Notes the code before an agent's command, if that names a check of its task. */
export async function watchCommand(context: Context, line: string): Promise<void> {
  const task = await readableTask(context);
  if (!task?.todos.some(({ check }) => check && line.includes(check.replace(/^cd [^&]+&& */, "")))) return;
  const [repository, tree] = [repositoryOf(context, task), await currentTree(context, task)];
  if (repository && tree) noteStart(repository, line, tree);
}

/** The files that were there when the run started and differ at its `end`, but for those that the check writes. */
export async function changedDuring(repository: SnapshotRepository, line: string, end: string): Promise<string[]> {
  const { changedFiles, hasTrees } = await import("../git/snapshots/compare.js"); // Most hook processes compare nothing.
  const run = latestRun(repository, line);
  if (!run || (run.end ?? end) !== end || !(await hasTrees(repository, run.start))) return [];
  const changes = await changedFiles(repository, run.start, end);
  const changed = changes.flatMap(({ kind, path }) => (kind === "added" ? [] : fromRaw(path)));
  repository.write(fileOf(repository, line), JSON.stringify({ ...run, end, changed }));
  return changed.filter((path) => !run.known.includes(path));
}
