import { join, relative, resolve, sep } from "node:path";
import { ignoring } from "../errors/expected.js";
import { realPath } from "../files/paths.js";
import { GitError, git } from "../git/git.js";
import { currentMode, planModeHint } from "../plan-mode/mode.js";
import { machineName } from "../process/process-mark.js";
import { homesOf } from "../proof/check-runs.js";
import { PERSONS_SNAPSHOT_MS } from "../proof/reviewed-task.js";
import { excludedPaths, repositoryOf } from "../proof/snapshots.js";
import { invalid } from "../schema/fields.js";
import { shapeOf } from "../shell/check-shape.js";
import { encodeKey } from "../store/encoding.js";
import type { Task } from "../task/rules/task.js";
import type { WorkspaceService } from "../workspace/service.js";
import { Commits } from "./commits.js";
import { refuseAgentOfRun } from "./guard.js";
import { type KilledRun, killedRuns, otherRun } from "./lock.js";
import type { RunMessages } from "./messages/index.js";
import { type Consent, consentTo } from "./rules/consent.js";
import { runnersAt } from "./rules/runner-name.js";
import type { RunOptions } from "./run.js";
import { resumesWork } from "./stored-steps.js";
import { findTaskToRun, type TaskChoice } from "./stored-task.js";
import { WorkingCopy } from "./working-copy.js";
import { unfinishedMerge } from "./worktrees.js";

/** What a run would do, for a person to agree to. Nothing has been run yet, and a plan's task is not stored yet. */
export interface Proposal {
  choice: TaskChoice;
  task: Task;
  warnings: string[];
  consent: Consent;
  checkout: WorkingCopy;
  planFile?: string;
  commits?: Commits;
  /** The user's uncommitted files, where an agent is to work among them. */
  exposedFiles: string[];
  /** Files that an interrupted step has changed, which will count as its work. */
  resumedFiles: string[];
  /** What the names of this checkout's runs begin with. */
  runners: string;
  /** Where the logs of all tasks are kept, and where runs in this checkout leave their marks. */
  folders: { logs: string; locks: string };
}

/** Throws an error that names the cause if the run could not go ahead. */
export async function propose(
  workspace: WorkspaceService,
  choice: TaskChoice,
  options: Pick<RunOptions, "commit" | "jobs"> & { check?: string },
  say: RunMessages,
): Promise<Proposal> {
  if (options.check !== undefined && (options.check.trim() === "" || shapeOf(options.check).hidesFailure))
    throw invalid(() => say.refusal.checkHidesFailure);
  const { task, warnings, checkout, logs, planFile } = await workspace.within({}, async (given) => {
    const context = { ...given, snapshotMs: PERSONS_SNAPSHOT_MS };
    await refuseAgentOfRun(context);
    const mode = await currentMode(context);
    if (mode.mode === "plan") throw invalid((m) => `${m.nothingCompletesInPlan} ${planModeHint(context, mode, m)}`);
    const { task, plan } = await findTaskToRun(context, choice);
    const home = realPath(homesOf(context, task)[0] ?? context.cwd);
    return {
      task,
      warnings: plan?.warnings ?? [],
      checkout: new WorkingCopy(home, repositoryOf(context, task), excludedPaths(context, task)),
      logs: join(context.dataRoot, "state", "runs", context.scope && `scope-${encodeKey(context.scope)}`),
      planFile: task.plan_file && realPath(resolve(context.project ?? home, task.plan_file.path)),
    };
  });

  const { top = checkout.home, gitDir } = checkout.repository?.checkout ?? {};
  const runners = runnersAt(machineName(), realPath(top));
  const locks = gitDir ? join(gitDir, "taskkeel.runs") : join(logs, `locks-${encodeKey(runners)}`);
  const other = otherRun(locks);
  if (other) throw invalid(() => say.refusal.otherRun(other));
  if (!gitDir && (options.commit || options.jobs > 1)) throw invalid(() => say.refusal.needsGit);
  if (options.jobs > 1 && git(top, ["rev-parse", "--verify", "HEAD"]) === undefined)
    throw invalid(() => say.refusal.needsCommit);

  const resumedFiles = await interruptedWork(task, checkout, await killedRuns(locks));
  const inGit = checkout.repository && new Commits(checkout.repository, checkout.excluded);
  const commits = options.commit ? inGit : undefined;
  await commits?.requireIdentity();
  const uncommitted = (await inGit?.uncommitted()) ?? [];
  const usersFiles = uncommitted.filter((path) => !resumedFiles.includes(path));
  if (commits && usersFiles.length > 0) throw invalid(() => say.refusal.uncommitted(usersFiles));
  if (planFile) await commits?.followPlan(relative(realPath(top), planFile).replaceAll(sep, "/"));

  const consent = consentTo(task.todos, options.check);
  const exposedFiles = options.jobs > 1 ? [] : usersFiles;
  return {
    choice,
    task,
    warnings,
    consent,
    checkout,
    planFile,
    commits,
    exposedFiles,
    resumedFiles,
    runners,
    folders: { logs, locks },
  };
}

async function interruptedWork(task: Task, checkout: WorkingCopy, killed: readonly KilledRun[]): Promise<string[]> {
  const started = task.todos.filter(({ status }) => status === "in_progress");
  const present = started.length > 0 ? await checkout.snapshot() : undefined;
  const step = started.find((todo) => resumesWork(task, todo, present, killed.find(({ tree }) => tree)?.tree));
  const merge = killed.map(({ worktrees }) => unfinishedMerge(worktrees)).find((each) => each?.merged === present);
  // The snapshot is missing if the step was begun on another machine.
  return (
    (await checkout.changesBetween(merge?.onto ?? step?.start_tree, present).catch(ignoring(GitError)))?.files ?? []
  );
}
