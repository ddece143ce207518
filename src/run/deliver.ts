import { headCommit } from "../git/git.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { type Failure, failureOf, readable, runCheckOn } from "./check.js";
import type { Draft } from "./commits.js";
import type { StepName } from "./events.js";
import { commandOptions, type Job } from "./job.js";
import type { Landing } from "./lock.js";
import { commitMessages } from "./rules/commit-message.js";
import type { Proof } from "./rules/verdict.js";
import type { Run } from "./run.js";
import type { StepCopy } from "./step-copy.js";
import { type Companion, type Completion, completeStep } from "./stored-steps.js";
import type { WorkingCopy } from "./working-copy.js";

/** Work that has been accepted. */
export interface Finished extends Pick<Completion, "proof" | "check"> {
  step: StepName;
  others: Companion[];
  /** The code that the agent left. There is none outside git. */
  tree?: string;
  subject?: string;
}

/** If it is not done, the job's copy is ready for the next attempt. `uncommitted` says why there is no commit. */
export type Delivery = { proof: Proof; uncommitted?: string } | Failure | "interrupted";

/** Merges, commits and checks in the job's copy. Only work that has passed there reaches the user's checkout. */
export async function deliver(job: Job, work: Finished): Promise<Delivery> {
  const { run, worker, copy } = job;
  const { step, proof, check, tree, others } = work;
  const { checkout, say } = run;
  const completion = { id: step.id, proof, check, others };
  const checks = new Map([...others, work].flatMap((each) => (each.check ? [[each.check.check, each.check]] : [])));
  if (!checkout || !copy || !tree) {
    await run.within(worker, (context) => completeStep(context, run.task, completion));
    return { proof };
  }

  for (const { base } = copy; ; await copy.reset(base, tree)) {
    const onto = await checkout.snapshot();
    const together = await checkout.merge(base, tree, onto);
    if (!together) {
      const changes = await copy.changesBetween(base, tree);
      if (changes) run.files.savePatch(step.id, changes.patch);
      await copy.reset(onto);
      return { reason: (say) => say.failure.conflict, output: "", isConflict: true };
    }
    const draft = await draftCommit(job, copy, tree, work);
    if (draft?.kind === "objection") {
      await copy.reset(base, tree);
      return { reason: (say) => say.failure.commitFailed, output: await readable(draft.output) };
    }

    // A commit hook may have changed the code, and so may another step or the user.
    const made = draft?.kind === "made" ? draft : undefined;
    const merged = (made && (await checkout.merge(made.given, made.left, together))) ?? together;
    if (checks.size > 0 && merged !== tree) await copy.reset(onto, merged);
    for (const each of merged === tree ? [] : checks.values()) {
      const result = await runCheckOn(job, each, merged);
      if (result.passed) continue;
      await copy.restore(merged);
      const { reason, output } = failureOf(run, result);
      return { reason: (say) => say.failure.afterMerge(reason(say)), output };
    }
    if (run.branch.hasBeenLeft()) {
      run.stop("branch");
      await copy.reset(base, tree);
      return "interrupted";
    }
    if (made && made.commit.after !== (await headCommit(checkout.top))) continue;

    const landing = { ...completion, worker, trees: { start_tree: onto, end_tree: merged }, commit: made?.commit };
    const landed = await land(run, checkout, landing);
    if (!landed) continue;
    copy.handOverLeftOut(tree);
    if (!draft || landed.isCommitted) return { proof };
    const why = draft.kind === "refused" ? say.commit.refused(await readable(draft.output)) : say.commit.entangled;
    return { proof, uncommitted: why };
  }
}

async function draftCommit(job: Job, copy: StepCopy, tree: string, work: Finished): Promise<Draft | undefined> {
  const { commits, say, task } = job.run;
  if (!commits) return undefined;
  const { step, proof, check, subject } = work;
  const body = say.commit.body(idLabel(step), task.slug, proof.outcome, check?.check);
  const messages = commitMessages(step.content, body, await commits.recentSubjects(), subject);
  return commits.draft(copy, tree, messages, commandOptions(job));
}

/** The only place where a run writes to the user's files. It does nothing if they have just changed the same lines. */
export async function land(
  run: Run,
  checkout: WorkingCopy,
  landing: Landing,
): Promise<{ isCommitted: boolean } | undefined> {
  const { worker, trees, commit, id } = landing;
  const { start_tree, end_tree } = trees;
  for (const tree of [start_tree, end_tree]) checkout.repository.keep(run.task.id, tree);
  const present = await checkout.snapshot();
  const merged = await checkout.merge(start_tree, end_tree, present);
  if (!merged) return undefined;

  run.lock.update({ landing });
  const leftAlone = await checkout.restore(merged, present);
  // Something of the user's may be in the way of a new file, even under another spelling of its name.
  const changes = leftAlone.length > 0 ? await checkout.changesBetween(start_tree, end_tree) : undefined;
  if (changes?.files.some((path) => leftAlone.includes(path)))
    run.emit({ type: "changes_recovered", patch: run.files.savePatch(id, changes.patch) });
  const isCommitted = !!commit && !!(await run.commits?.publish(commit));
  await run.within(worker, (context) => completeStep(context, run.task, landing));
  const ticked = commit && isCommitted && (await run.commits?.withTicks(commit));
  if (ticked) await run.commits?.publish(ticked);
  run.lock.update({ landing: undefined });
  return { isCommitted };
}
