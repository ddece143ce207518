import { historySince, type LaterCommit } from "../git/commit-history.js";
import { hasTrees, pathsBetween } from "../git/snapshots/compare.js";
import { fromRaw, type SnapshotRepository } from "../git/snapshots/repository.js";
import { listSessions, RECENT_SESSIONS } from "../session/session.js";
import { belongsHere } from "../task/checkout.js";
import { readableOpenTasks } from "../task/open-tasks.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Todo } from "../task/rules/todo.js";
import type { Context } from "../workspace/context.js";
import { isOnlyTicked } from "./rules/step-trees.js";

/** A reason why a rewind would restore more than its own. `name` is the task's branch, the other task or the commit. */
export interface RewindConflict {
  kind: "branch" | "task" | "commit";
  name: string;
  files: string[];
}

interface RewindSpan {
  repository: SnapshotRepository;
  /** When `tree`, the snapshot to go back to, was taken. */
  since: string;
  tree: string;
  /** The branch that has to be checked out. */
  branch?: string;
  present: string;
  /** The files whose present content would be lost. */
  paths: readonly string[];
  /** The steps that have ended since, and are taken back. */
  steps: readonly Todo[];
}

export async function rewindConflicts(
  context: Pick<Context, "tx" | "root">,
  task: Task,
  span: RewindSpan,
): Promise<RewindConflict[]> {
  const { branch, leftBranch, commits } = await historySince(span.repository.checkout, span.since);
  const own = span.branch && span.branch !== branch ? span.branch : leftBranch;
  const conflicts: RewindConflict[] = [];
  const sessions = (await listSessions(context.tx, { limit: RECENT_SESSIONS })).filter(({ at }) => at > span.since);
  const wasAtWork = (other: Task): boolean =>
    (other.updated_at ?? "") > span.since || sessions.some(({ state }) => state.task?.id === other.id);
  for (const other of await tasksSince(context, span.since))
    if (other.id !== task.id && belongsHere(context, other) && wasAtWork(other))
      conflicts.push({ kind: "task", name: other.slug, files: await filesOfTask(other, span) });
  conflicts.push(...(await commitConflicts(commits, span)));
  return [
    ...(own ? [{ kind: "branch" as const, name: own, files: [] }] : []),
    ...conflicts.filter(({ files }) => files.length > 0).map((each) => ({ ...each, files: each.files.map(fromRaw) })),
  ];
}

/** The open tasks, and those that have been archived since. */
async function tasksSince({ tx }: Pick<Context, "tx">, since: string): Promise<Task[]> {
  const tasks = await readableOpenTasks(tx);
  for (const { slug, ts } of await tx.readLog("summary")) {
    const archived = ts > since && (await tx.findArchived(slug));
    if (archived && !tasks.some(({ id }) => id === archived.id)) tasks.push(archived);
  }
  return tasks;
}

/** Snapshots tell when a file changed and not who changed it, so all that changed while a task was at work may be its. */
async function filesOfTask(other: Task, span: RewindSpan): Promise<string[]> {
  const { repository, since, tree, present, paths, steps } = span;
  const kept = async (id?: string): Promise<string | undefined> => ((await hasTrees(repository, id)) ? id : undefined);
  // Closing a task takes no snapshot, so its work reaches to the next one that the rewound task took.
  const [afterClose] = steps
    .filter(({ finished_at = "" }) => finished_at > (other.finished_at ?? ""))
    .sort((a, b) => (a.finished_at ?? "").localeCompare(b.finished_at ?? ""));
  const end = isOpen(other) ? present : other.left_unfinished ? afterClose?.end_tree : other.last_tree;
  const start = (other.created_at ?? "") > since ? other.start_tree : tree;
  const files = new Set(await pathsBetween(repository, (await kept(start)) ?? tree, (await kept(end)) ?? present));
  return paths.filter((path) => files.has(path));
}

/**
 * A commit loses nothing in a file that it left as the target has it. One that was made here holds the steps' own work
 * in a file that it left as one of them did, or that changed only while they ran.
 */
async function commitConflicts(commits: readonly LaterCommit[], span: RewindSpan): Promise<RewindConflict[]> {
  const { repository, tree, steps } = span;
  const paths = new Set(span.paths);
  if (!commits.some(({ files }) => files.some(({ path }) => paths.has(path)))) return [];
  const outside = await changedOutsideSteps(span);
  const target = await repository.filesOf(tree);
  const results: (typeof target)[] = [];
  for (const { end_tree = "" } of steps)
    if (await hasTrees(repository, end_tree)) results.push(await repository.filesOf(end_tree));

  return commits.map(({ label, hasArrived, files }) => {
    const lost = files.filter(({ path, blob }) => paths.has(path) && target.get(path)?.blob !== blob);
    const foreign = lost.filter(
      ({ path, blob }) =>
        hasArrived || (outside.has(path) && !results.some((result) => result.get(path)?.blob === blob)),
    );
    return { kind: "commit", name: label, files: foreign.map(({ path }) => path) };
  });
}

async function changedOutsideSteps({ repository, since, tree, present, steps }: RewindSpan): Promise<Set<string>> {
  const ended = (todo: Todo): string => todo.finished_at ?? todo.started_at ?? "";
  const gaps: string[][] = [];
  let from: string | undefined = tree;
  for (const step of steps.filter((each) => !isOnlyTicked(each)).toSorted((a, b) => ended(a).localeCompare(ended(b)))) {
    if ((step.started_at ?? since) >= since) gaps.push(await pathsBetween(repository, from, step.start_tree));
    from = step.end_tree;
  }
  return new Set([...gaps.flat(), ...(await pathsBetween(repository, from, present))]);
}
