import { changedPaths } from "../git/snapshots/compare.js";
import { FILES_A_STEP } from "../proof/stamp.js";
import { joinLines, lastLines, oneLine } from "../text/lines.js";
import { failureLine, outputExcerpt } from "../trail/rules/run-output.js";
import type { AgentResult } from "./agent.js";
import { assess } from "./assess.js";
import { errorOf, runAgentPatiently } from "./attempt.js";
import { deliver } from "./deliver.js";
import type { StepEnd } from "./events.js";
import { readable, runCheckOn } from "./job.js";
import { RUN_MESSAGES } from "./messages/index.js";
import { missingFrom } from "./packages.js";
import { promptFor } from "./prompt.js";
import { isConsented } from "./rules/consent.js";
import { isDone } from "./rules/outcome.js";
import { blockStep, ownStep, releaseStep, type StepTrees } from "./stored-steps.js";
import { checksOf, type Failure, nameOf, type Work } from "./work.js";

/** Each conflict means that another step has got in, so only a person who keeps editing the same lines reaches this. */
const MAX_CONFLICTS = 10;
const IDLE_STEPS = 3;
const SHOWN_OUTPUT = 2000;

/** Takes the work from its first attempt to its end. What is not done by then is set aside. */
export async function doStep(work: Work): Promise<void> {
  const { run, worker, copy } = work;
  await copy?.begin(run.journal.unfinishedWork(work.step.id));
  for (const check of copy ? [] : checksOf(work)) work.runsBefore.set(check.check, await runCheckOn(work, check));
  const end = await makeAttempts(work);

  if (isDone(end.outcome)) {
    run.idleSteps = 0;
    const packages = await copy?.newPackages();
    if (packages?.length) end.installed = packages;
  } else {
    const { patch, trees } = await setAside(work);
    await run.checkoutQueue.run(() =>
      run.within(worker, (context) =>
        end.outcome === "blocked"
          ? blockStep(context, run.task, work.step.id, end.reason ?? "", trees)
          : releaseStep(context, run.task, work.step.id),
      ),
    );
    end.patch = patch;
    if (end.outcome === "blocked") run.idleSteps = patch ? 0 : run.idleSteps + 1;
    if (run.idleSteps >= IDLE_STEPS) run.stop("no_progress");
  }
  const reason = end.reason && oneLine(end.reason, 500);
  run.emit({ type: "step_ended", step: nameOf(work), ...end, reason, said: work.said || undefined });
  if (copy) run.lock.noteCopy(copy.top, null);
}

async function makeAttempts(work: Work): Promise<StepEnd> {
  const { run, copy } = work;
  let failure: Failure | undefined;
  let [conflicts, wasAlwaysDenied] = [0, true];
  for (let attempt = 1; ; ) {
    const missing = await missingFrom(copy, run.journal.installedPackages());
    const prompt = await run.within(work.worker, (context) => promptFor(context, work, failure, missing));
    if (prompt === undefined) return { outcome: "withdrawn" };
    noteWork(work);
    const agent = await runAgentPatiently(work, attempt, prompt);
    work.said = agent.hasFailed ? "" : lastLines(await readable(agent.lastMessage), SHOWN_OUTPUT);
    const verdict = await judge(work, agent);
    failure = "why" in verdict ? verdict : undefined;
    const cause = agent.obstacle ? await errorOf(run, agent) : joinLines(failure?.why(run.say), failure?.output);
    const log = await run.journal.saveLog(work.step.id, run.say.log(prompt, agent.log, cause));

    if ("outcome" in verdict) return verdict;
    // An agent that was cut short at the limit of the cost has had no fair attempt.
    if (run.signal.aborted || (run.stopped?.reason === "cost" && agent.wasCutOff)) return { outcome: "interrupted" };
    if (verdict.isConflict) {
      run.emit({ type: "merge_conflicted", step: nameOf(work) });
      if (++conflicts >= MAX_CONFLICTS) return blocked(work, verdict, attempt);
    } else {
      wasAlwaysDenied &&= agent.wasDenied;
      const output = outputExcerpt(verdict.output ?? "", SHOWN_OUTPUT);
      const reasons = { en: verdict.why(RUN_MESSAGES.en), zh: verdict.why(RUN_MESSAGES.zh) };
      const reason = reasons[run.say.language];
      run.emit({ type: "attempt_failed", step: nameOf(work), attempt, reason, reasons, output, log });
      if (attempt >= run.options.attempts || verdict.isFinal) {
        if (!wasAlwaysDenied || (await copy?.hasChanges())) return blocked(work, verdict, attempt);
        run.stop("permission");
      }
      attempt++;
    }
    if (run.stopped) return { outcome: "interrupted" };
  }
}

/** Nobody's tick on the step counts, and the check is the one that was agreed to. */
async function judge(work: Work, agent: AgentResult): Promise<StepEnd | Failure> {
  const { run, worker, copy } = work;
  if (run.signal.aborted || agent.obstacle) return { outcome: "interrupted" };
  const { id, check, last_run, evidence } = work.step;
  const task = await run.loadTask(worker);
  const own = ownStep(worker, task, id);
  if (!own) return { outcome: "withdrawn" };
  const hasConsent = isConsented(run.consent, { ...own, id });
  work.step = { ...own, check: hasConsent ? own.check : check, last_run, evidence };

  const tree = await copy?.collect();
  if (copy && !tree) {
    await setAside(work);
    await copy.reset(copy.base);
    return { why: (say) => say.failure.leftHistory };
  }
  noteWork(work, tree);
  const stepsFiles = task.todos.flatMap(({ files = [], status }) => (status === "completed" ? files : []));
  const lost = (tree ? await copy?.uncommittedDeletions(tree) : [])?.filter((path) => !stepsFiles.includes(path));

  const assessed = await assess(work, agent, tree);
  if (tree) await copy?.restore(tree);
  // A check that was ended has not failed.
  if (run.signal.aborted) return { outcome: "interrupted" };
  if ("why" in assessed) return hasConsent ? assessed : { outcome: "needs_consent" };
  if (lost?.length) {
    await copy?.putBack(lost);
    return { why: (say) => say.failure.deletedUsersFiles(lost) };
  }
  return run.checkoutQueue.run(() => deliver(work, assessed, tree));
}

function blocked({ run: { say }, said = "" }: Work, { why, output = "" }: Failure, attempts: number): StepEnd {
  const printed = said.endsWith(output.slice(-200)) ? "" : oneLine(failureLine(output), 200);
  return { outcome: "blocked", reason: say.blocked(why(say), attempts, printed, oneLine(said, 1000)) };
}

/** For the next run, if this one is killed. While checks move the copy about, the work is the `tree`. */
function noteWork({ run, copy, step }: Work, tree?: string): void {
  if (copy) run.lock.noteCopy(copy.top, { step: step.id, base: copy.base, tree });
}

/** Saves the step's changes as a patch. */
async function setAside({ run, copy, step }: Work): Promise<{ patch?: string; trees?: StepTrees }> {
  if (!copy) return {};
  const [start_tree, end_tree] = [copy.base, await copy.snapshot()];
  for (const tree of [start_tree, end_tree]) copy.repository.keep(run.task.id, tree);
  const patch = await run.journal.savePatch(step.id, copy, start_tree, end_tree);
  const files = patch ? await changedPaths(copy.repository, start_tree, end_tree) : undefined;
  return { patch, trees: { start_tree, end_tree, files: files?.slice(0, FILES_A_STEP) } };
}
