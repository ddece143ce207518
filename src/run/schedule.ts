import { EventEmitter, once } from "node:events";
import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import { currentMode } from "../plan-mode/mode.js";
import { runCommand } from "../process/run-command.js";
import { readable } from "./check.js";
import { commandOptions, type Job } from "./job.js";
import type { Run } from "./run.js";
import { StepWork } from "./step.js";
import { StepCopy } from "./step-copy.js";
import { type Claim, claimNextStep, loadTask } from "./stored-steps.js";

const POLL_MS = 1000;
const RENEWAL_MS = 60_000;

/** Has every job take ready steps until there are none, and nobody is at work who could make one ready. */
export async function workThroughSteps(run: Run, jobs: readonly Job[]): Promise<void> {
  const steps = new EventEmitter().setMaxListeners(0);
  let [busy, isWaiting] = [0, false];

  const work = async (job: Job): Promise<void> => {
    while (!run.stopped && !run.signal.aborted) {
      if (run.branch.hasBeenLeft()) return run.stop("branch");
      const claim = await run.checkoutQueue.run(() => claimStep(job));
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
        await enterCopy(job);
        await job.copy?.begin(run.journal.unfinishedWork(claim.step.id));
        await new StepWork(job, claim.step, claim.piece).run();
      } finally {
        clearInterval(renewal);
        busy--;
        steps.emit("ended");
      }
    }
  };

  // An open timer keeps the process alive while every job waits.
  const alive = setInterval(() => undefined, POLL_MS);
  const working = jobs.map((job) =>
    work(job).catch((error: unknown) => {
      run.abort();
      throw error;
    }),
  );
  const failed = (await Promise.allSettled(working)).find((each) => each.status === "rejected");
  clearInterval(alive);
  if (failed) throw failed.reason;
}

/** There is no claim in Plan mode. */
function claimStep({ run, worker }: Job): Promise<Claim | undefined> {
  return run.within(worker, async (context) =>
    (await currentMode(context)).mode === "plan" ? undefined : claimNextStep(context, run.task, run.consent),
  );
}

/** Gives the job a copy of what the user's checkout has now. */
export async function enterCopy(job: Job): Promise<void> {
  const { run } = job;
  const { checkout, options, signal, say, lock } = run;
  if (!checkout) return;
  const isNew = !job.copy;
  await run.checkoutQueue.run(async () => {
    const tree = await checkout.snapshot();
    job.copy ??= await StepCopy.open(checkout, tree);
    lock.noteCopy(job.copy.top, null);
    await job.copy.moveTo(tree);
  });
  if (!isNew || !options.setup) return;
  const { code, output } = await runCommand(["bash", "-c", "--", options.setup], commandOptions(job));
  if (code !== 0 && !signal.aborted) throw new Error(say.refusal.setupFailed(await readable(output.slice(-2000))));
}
