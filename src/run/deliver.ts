import { mergeTrees } from "../git/snapshots/merge.js";
import type { StoredTodo } from "../task/rules/todo.js";
import { idLabel } from "../task/rules/todo-ids.js";
import { oneLine } from "../text/lines.js";
import { type Check, type Failure, failureOf, readable } from "./check.js";
import { hasWorktree, type Job } from "./job.js";
import type { Run } from "./run.js";
import { completeStep } from "./stored-steps.js";
import { moveWorktree, noteMerge, noteStep } from "./worktrees.js";

const MAX_SUBJECT = 72;

/** `base` is the code that the job's changes now stand on. */
export type Delivery =
  | { kind: "done"; verified: boolean }
  | { kind: "failed"; failure: Failure; base?: string }
  | { kind: "conflict"; base?: string };

/** Makes the work of a step whose check has passed part of the user's checkout, and completes the step. */
export function deliver(
  job: Job,
  step: StoredTodo,
  check: Check | undefined,
  base: string | undefined,
): Promise<Delivery> {
  return hasWorktree(job)
    ? job.checkoutQueue.run(() => merge(job, step, check, base))
    : commitAndComplete(job, step, check, base);
}

async function merge(job: Job, step: StoredTodo, check: Check | undefined, base = ""): Promise<Delivery> {
  const { run, copy } = job;
  const { checkout } = run;
  const [theirs = "", onto = ""] = await Promise.all([copy.snapshot(), checkout.snapshot()]);
  const merged = checkout.repository && (await mergeTrees(checkout.repository, { base, theirs, onto }));
  const moveTo = async (tree: string): Promise<void> => {
    await moveWorktree(checkout, copy, tree);
    noteStep(copy, { id: step.id, base: onto });
  };
  if (!merged) {
    const changes = await copy.changesBetween(base, theirs);
    if (changes) run.files.savePatch(step.id, changes.patch);
    await moveTo(onto);
    return { kind: "conflict", base: onto };
  }

  checkout.repository?.keep(run.task.id, onto);
  noteMerge(copy, { onto, merged });
  const leftAlone = new Set(await checkout.restore(merged, onto));
  copy.copyLeftOut(theirs, checkout);
  // Something of the user's may be in the way of a new file, even under another spelling of its name.
  const changes = leftAlone.size > 0 ? await copy.changesBetween(base, theirs) : undefined;
  if (changes?.files.some((path) => leftAlone.has(path)))
    run.emit({ type: "changes_recovered", patch: run.files.savePatch(step.id, changes.patch) });
  const failure = check && (await failureOf(run, check, checkout));
  noteMerge(copy);
  const delivery: Delivery = failure
    ? { kind: "failed", failure: { ...failure, reason: run.say.failure.afterMerge(failure.reason) } }
    : await commitAndComplete(job, step, check, onto);
  if (delivery.kind === "done") return delivery;

  await takeMergeBack(run, step.id, onto, merged);
  await moveTo(merged);
  return { ...delivery, base: onto };
}

/** What the user has saved meanwhile stays. If it builds on the merge, it goes into a patch. */
async function takeMergeBack({ checkout, files, emit }: Run, id: number, onto: string, merged: string): Promise<void> {
  const present = (await checkout.snapshot()) ?? "";
  const without =
    checkout.repository && (await mergeTrees(checkout.repository, { base: merged, theirs: onto, onto: present }));
  const changes = without ? undefined : await checkout.changesBetween(onto, present);
  if (changes) emit({ type: "changes_recovered", patch: files.savePatch(id, changes.patch) });
  await checkout.restore(without ?? onto, present);
}

async function commitAndComplete(
  job: Job,
  step: StoredTodo,
  check: Check | undefined,
  base?: string,
): Promise<Delivery> {
  const { run, worker } = job;
  const { commits, say, signal, watchdog, options } = run;
  // A commit hook may change the code after its check.
  const tree = commits && check ? await run.checkout.snapshot() : undefined;
  const message = `${oneLine(step.content, MAX_SUBJECT)}\n\n${say.commit.body(idLabel(step), run.task.slug, check?.check)}\n`;
  const refusal = await commits?.commit(message, { timeoutMs: options.checkTimeoutMs, signal, watchdog });
  if (refusal !== undefined)
    return { kind: "failed", failure: { reason: say.failure.commitFailed, output: await readable(refusal) }, base };

  const snapshots = new Map();
  const completion = { id: step.id, pass: check && { ...check, tree }, startTree: base };
  const done = await run.within(worker, (context) => completeStep(context, run.task, completion), snapshots);
  if (!hasWorktree(job)) job.leftBehind = snapshots;
  await commits?.addTick();
  if (check && done?.verified) run.passes.set(check.check, done.last_run?.tree);
  return { kind: "done", verified: done?.verified === true };
}
