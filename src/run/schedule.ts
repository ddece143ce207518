import { EventEmitter, once } from "node:events";
import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import { currentMode } from "../plan-mode/mode.js";
import { runCommand } from "../process/run-command.js";
import { Queue } from "../store/queue.js";
import { readable } from "./check.js";
import { hasWorktree, type Job } from "./job.js";
import type { Run } from "./run.js";
import { StepWork } from "./step.js";
import { type Claim, claimNextStep, loadTask } from "./stored-steps.js";
import { addWorktree, moveWorktree, noteStep } from "./worktrees.js";

const POLL_MS = 1000;
const RENEWAL_MS = 60_000;

/** Has every job take ready steps until there are none, and nobody is at work who could make one ready. */
export async function workThroughSteps(run: Run, name: string, worktrees: string | undefined): Promise<void> {
  const checkoutQueue = new Queue();
  const steps = new EventEmitter().setMaxListeners(0);
  let [busy, isWaiting] = [0, false];

  const work = async (number: number): Promise<void> => {
    const job: Job = { run, worker: `${name}.${number}`, copy: run.checkout, checkoutQueue };
    while (!run.stopped && !run.signal.aborted) {
      const claim = await checkoutQueue.run(() => claimStep(job));
      if (!claim) return run.stop("plan_mode");
      if (!claim.step) {
        if (!claim.othersAtWork && busy === 0) return;
        if (busy === 0 && !isWaiting) run.emit({ type: "waiting_for_others" });
        isWaiting ||= busy === 0;
        await once(steps, "ended", { signal: AbortSignal.timeout(POLL_MS) }).catch(ignoring("AbortError"));
        continue;
      }

      busy++;
      isWaiting = false;
      const renewal = setInterval(
        () => run.within(job.worker, (context) => loadTask(context, run.task)).catch(ignoring(TaskkeelError)),
        RENEWAL_MS,
      );
      try {
        const base = worktrees ? await enterWorktree(job, worktrees, number, claim.step.id) : claim.step.start_tree;
        await new StepWork(job, claim.step, base).run();
        if (hasWorktree(job)) noteStep(job.copy);
      } finally {
        clearInterval(renewal);
        busy--;
        steps.emit("ended");
      }
    }
  };

  // An open timer keeps the process alive while every job waits.
  const alive = setInterval(() => undefined, POLL_MS);
  const jobs = Array.from({ length: run.options.jobs }, (_, index) =>
    work(index + 1).catch((error: unknown) => {
      run.abort();
      throw error;
    }),
  );
  const failed = (await Promise.allSettled(jobs)).find((each) => each.status === "rejected");
  clearInterval(alive);
  if (failed) throw failed.reason;
}

/** There is no claim in Plan mode. */
function claimStep(job: Job): Promise<Claim | undefined> {
  const { run, worker, leftBehind } = job;
  const { leftByKilledRun } = run;
  job.leftBehind = undefined;
  run.leftByKilledRun = undefined;
  return run.within(
    worker,
    async (context) =>
      (await currentMode(context)).mode === "plan"
        ? undefined
        : claimNextStep(context, run.task, run.consent, leftByKilledRun),
    leftBehind,
  );
}

/** Returns the code that the job's step begins on, which is what the user's checkout has now. */
async function enterWorktree(job: Job, folder: string, number: number, id: number): Promise<string | undefined> {
  const { run, checkoutQueue } = job;
  const isNew = !hasWorktree(job);
  const base = await checkoutQueue.run(async () => {
    if (isNew) job.copy = await addWorktree(run.checkout, folder, number);
    const tree = await run.checkout.snapshot();
    if (tree) run.checkout.repository?.keep(run.task.id, tree);
    await moveWorktree(run.checkout, job.copy, tree);
    return tree;
  });
  const { setup, checkTimeoutMs: timeoutMs } = run.options;
  if (isNew && setup) {
    const { signal, watchdog } = run;
    const { code, output } = await runCommand(["bash", "-c", "--", setup], {
      cwd: job.copy.home,
      timeoutMs,
      signal,
      watchdog,
    });
    if (code !== 0 && !signal.aborted)
      throw new Error(run.say.refusal.setupFailed(await readable(output.slice(-2000))));
  }
  noteStep(job.copy, { id, base });
  return base;
}
