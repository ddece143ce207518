import { join, relative, resolve, sep } from "node:path";
import type { Folder } from "../files/folder.js";
import { realPath } from "../files/paths.js";
import { headCommit } from "../git/git.js";
import { WorkingCopy } from "../git/working-copy.js";
import { currentMode, planModeHint } from "../plan-mode/mode.js";
import { machineName } from "../process/process-mark.js";
import { homesOf } from "../proof/check-runs.js";
import { PERSONS_SNAPSHOT_MS } from "../proof/reviewed-task.js";
import { excludedPaths, repositoryOf } from "../proof/snapshots.js";
import { invalid } from "../schema/fields.js";
import { encodeKey } from "../store/encoding.js";
import type { Task } from "../task/rules/task.js";
import type { WorkspaceService } from "../workspace/service.js";
import type { Agent } from "./agent.js";
import { refuseAgentOfRun } from "./guard.js";
import { refuseSecondRun } from "./lock.js";
import type { RunMessages } from "./messages/index.js";
import { runsFolder } from "./recorded-runs.js";
import { type Consent, consentTo } from "./rules/consent.js";
import { runnersAt } from "./rules/runner-name.js";
import { findTaskToRun, type TaskChoice } from "./task-to-run.js";

export interface RunOptions {
  agent: Agent;
  attempts: number;
  stepTimeoutMs: number;
  checkTimeoutMs: number;
  maxTimeMs: number;
  maxCostUsd: number;
  jobs: number;
  commit?: boolean;
  /** For the steps that have none. */
  check?: string;
  /** A command that gets a new copy ready. */
  setup?: string;
}

/** What a run would do, for a person to agree to. Nothing has been run yet, and a plan's task is not stored yet. */
export interface Proposal {
  choice: TaskChoice;
  options: RunOptions;
  task: Task;
  warnings: string[];
  consent: Consent;
  /** The user's own folder. */
  home: string;
  /** Its checkout, where finished work ends up. There is none outside git. */
  checkout?: WorkingCopy;
  /** From the checkout's top. */
  planFile?: string;
  /** What the names of this checkout's runs begin with. */
  runners: string;
  /** Where the logs of all tasks are kept. */
  runs: Folder;
  /** Where the runs in this checkout leave their marks. */
  locks: string;
}

/** Throws an error that names the cause if the run could not go ahead. */
export async function propose(
  workspace: WorkspaceService,
  choice: TaskChoice,
  options: RunOptions,
  say: RunMessages,
): Promise<Proposal> {
  const proposal = await workspace.within({}, async (given) => {
    const context = { ...given, snapshotMs: PERSONS_SNAPSHOT_MS };
    await refuseAgentOfRun(context);
    const mode = await currentMode(context);
    if (mode.mode === "plan") throw invalid((m) => `${m.nothingCompletesInPlan} ${planModeHint(context, mode, m)}`);
    const { task, plan } = await findTaskToRun(context, choice);
    const home = realPath(homesOf(context, task)[0] ?? context.cwd);
    const repository = repositoryOf(context, task);
    const checkout = repository && new WorkingCopy(repository, excludedPaths(context, task));

    const top = realPath(checkout?.top ?? home);
    const runners = runnersAt(machineName(), top);
    const runs = runsFolder(context);
    const locks = repository
      ? join(repository.checkout.gitDir, "taskkeel.runs")
      : runs.describe(`locks-${encodeKey(runners)}`);
    const file = task.plan_file && realPath(resolve(context.project ?? home, task.plan_file.path));
    const planFile = file && relative(top, file).replaceAll(sep, "/");
    const consent = consentTo(task.todos, options.check);
    const warnings = plan?.warnings ?? [];
    return { choice, options, task, warnings, consent, home, checkout, planFile, runners, runs, locks };
  });

  const { checkout, locks } = proposal;
  refuseSecondRun(locks, say);
  if (!checkout && (options.commit || options.jobs > 1)) throw invalid(() => say.refusal.needsGit);
  if (checkout && options.commit) {
    if (!(await headCommit(checkout.top))) throw invalid(() => say.refusal.needsCommit);
    // It fails in git's own words if it does not know who commits.
    for (const role of ["AUTHOR", "COMMITTER"]) await checkout.git("var", `GIT_${role}_IDENT`);
  }
  return proposal;
}
