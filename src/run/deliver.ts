import { headCommit } from "../git/git.js";
import { changedPaths } from "../git/snapshots/compare.js";
import type { WorkingCopy } from "../git/working-copy.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { addTicks, draftCommit, publish } from "./commits.js";
import type { StepEnd } from "./events.js";
import { commandOptions, readable, runCheckOn } from "./job.js";
import type { Landing } from "./lock.js";
import { commitMessages } from "./rules/commit-message.js";
import { lastWordIn } from "./rules/last-word.js";
import type { Run } from "./run.js";
import { type Completion, completeStep } from "./stored-steps.js";
import { checksOf, type Failure, failureOf, nameOf, type Work } from "./work.js";

/**
 * Merges, commits and checks `tree` in the job's copy. Only work that has passed there reaches the user's checkout.
 * After a failure, the copy is ready for the next attempt.
 */
export async function deliver(work: Work, completion: Completion, tree?: string): Promise<StepEnd | Failure> {
  const { run, worker, copy } = work;
  const done = { outcome: completion.proof.outcome, edited_tests: completion.proof.editedTests };
  if (!copy || !tree) {
    await run.within(worker, (context) => completeStep(context, run.task, completion));
    return done;
  }

  for (const { base, original: checkout } = copy; ; await copy.reset(base, tree)) {
    const onto = await checkout.snapshot();
    const together = await checkout.merge(base, tree, onto);
    if (!together) {
      await run.journal.savePatch(completion.id, copy, base, tree);
      await copy.reset(onto);
      return { why: (say) => say.failure.conflict, isConflict: true };
    }
    const messages = run.options.commit ? await messagesFor(work, completion, checkout) : undefined;
    const draft = messages && (await draftCommit(copy, tree, messages, commandOptions(work)));
    if (draft?.kind === "objection") {
      await copy.reset(base, tree);
      return { why: (say) => say.failure.commitFailed, output: await readable(draft.output) };
    }

    // A commit hook may have changed the code, and so may another step or the user.
    const made = draft?.kind === "made" ? draft : undefined;
    const merged = (made && (await checkout.merge(made.given, made.left, together))) ?? together;
    const checks = merged === tree ? [] : checksOf(work);
    if (checks.length > 0) await copy.reset(onto, merged);
    for (const check of checks) {
      const result = await runCheckOn(work, check, merged);
      if (result.passed) continue;
      await copy.restore(merged);
      const { why, output } = failureOf(run, result);
      return { why: (say) => say.failure.afterMerge(why(say)), output };
    }
    if (run.hasLeftBranch()) {
      run.stop("branch");
      await copy.reset(base, tree);
      return { outcome: "interrupted" };
    }
    if (made && made.commit.after !== (await headCommit(checkout.top))) continue;

    const landing = { ...completion, worker, trees: { start_tree: onto, end_tree: merged }, commit: made?.commit };
    const landed = await land(run, checkout, landing);
    if (!landed) continue;
    copy.handOverLeftOut(tree);
    if (!draft || landed.isCommitted) return done;
    const { refused, entangled } = run.say.commit;
    return { ...done, uncommitted: draft.kind === "refused" ? refused(await readable(draft.output)) : entangled };
  }
}

async function messagesFor(work: Work, { proof, check }: Completion, checkout: WorkingCopy): Promise<string[]> {
  const { say, task } = work.run;
  const body = say.commit.body(idLabel(work.step), task.slug, proof.outcome, check?.check);
  const recent = await checkout.git("log", "-20", "--no-merges", "--no-show-signature", "--format=%s");
  return commitMessages(nameOf(work).content, body, recent.split("\n"), lastWordIn(work.said ?? "").subject);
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
  const changed = leftAlone.length > 0 ? await changedPaths(checkout.repository, start_tree, end_tree) : [];
  const isHindered = changed.some((path) => leftAlone.includes(path));
  const patch = isHindered && (await run.journal.savePatch(id, checkout, start_tree, end_tree));
  if (patch) run.emit({ type: "changes_recovered", patch });
  const isCommitted = !!commit && !!run.options.commit && (await publish(checkout, commit));
  await run.within(worker, (context) => completeStep(context, run.task, landing));
  if (isCommitted && run.planFile) await addTicks(checkout, commit, run.planFile);
  run.lock.update({ landing: undefined });
  return { isCommitted };
}
