import { join, relative, resolve, sep } from "node:path";
import { realPath } from "../files/paths.js";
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
import { otherRun } from "./lock.js";
import type { RunMessages } from "./messages/index.js";
import { type Consent, consentTo } from "./rules/consent.js";
import { runnersAt } from "./rules/runner-name.js";
import type { RunOptions } from "./run.js";
import { findTaskToRun, type TaskChoice } from "./stored-task.js";
import { WorkingCopy } from "./working-copy.js";

/** What a run would do, for a person to agree to. Nothing has been run yet, and a plan's task is not stored yet. */
export interface Proposal {
  choice: TaskChoice;
  task: Task;
  warnings: string[];
  consent: Consent;
  home: string;
  /** There is none outside git. */
  checkout?: WorkingCopy;
  commits?: Commits;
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
  const { task, warnings, home, checkout, logs, planFile } = await workspace.within({}, async (given) => {
    const context = { ...given, snapshotMs: PERSONS_SNAPSHOT_MS };
    await refuseAgentOfRun(context);
    const mode = await currentMode(context);
    if (mode.mode === "plan") throw invalid((m) => `${m.nothingCompletesInPlan} ${planModeHint(context, mode, m)}`);
    const { task, plan } = await findTaskToRun(context, choice);
    const home = realPath(homesOf(context, task)[0] ?? context.cwd);
    const repository = repositoryOf(context, task);
    return {
      task,
      home,
      warnings: plan?.warnings ?? [],
      checkout: repository && new WorkingCopy(home, repository, excludedPaths(context, task)),
      logs: join(context.dataRoot, "state", "runs", context.scope && `scope-${encodeKey(context.scope)}`),
      planFile: task.plan_file && realPath(resolve(context.project ?? home, task.plan_file.path)),
    };
  });

  const { top = home, gitDir } = checkout?.repository.checkout ?? {};
  const runners = runnersAt(machineName(), realPath(top));
  const locks = gitDir ? join(gitDir, "taskkeel.runs") : join(logs, `locks-${encodeKey(runners)}`);
  const other = otherRun(locks);
  if (other) throw invalid(() => say.refusal.otherRun(other));
  if (!gitDir && (options.commit || options.jobs > 1)) throw invalid(() => say.refusal.needsGit);

  const plan = planFile && relative(realPath(top), planFile).replaceAll(sep, "/");
  const commits = options.commit && checkout ? new Commits(checkout.repository, plan) : undefined;
  if (commits && !(await commits.head())) throw invalid(() => say.refusal.needsCommit);
  await commits?.requireIdentity();

  const consent = consentTo(task.todos, options.check);
  return { choice, task, warnings, consent, home, checkout, commits, runners, folders: { logs, locks } };
}
