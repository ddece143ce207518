import { EventEmitter, once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { TaskkeelError } from "../errors/errors.js";
import { ignoring } from "../errors/expected.js";
import { currentMode } from "../plan-mode/mode.js";
import { enterCopy, type Job } from "./job.js";
import type { Run } from "./run.js";
import { doStep } from "./step.js";
import { claimNextStep } from "./stored-steps.js";

const POLL_MS = 1000;
const RENEWAL_MS = 60_000;

/** Has every job take ready steps until there are none, and nobody is at work who could make one ready. */
export async function workThroughSteps(run: Run, jobs: readonly Job[]): Promise<void> {
  const steps = new EventEmitter().setMaxListeners(0);
  let [busy, isWaiting] = [0, false];

  const work = async (job: Job): Promise<void> => {
    while (!run.stopped && !run.signal.aborted) {
      if (run.hasLeftBranch()) return run.stop("branch");
      const claim = await run.checkoutQueue.run(() =>
        run.within(job.worker, async (context) =>
          (await currentMode(context)).mode === "plan" ? undefined : claimNextStep(context, run.task, run.consent),
        ),
      );
      if (!claim) return run.stop("plan_mode");
      if (!claim.step) {
        if (!claim.othersAtWork && busy === 0) return;
        if (busy === 0 && !isWaiting) run.emit({ type: "waiting_for_others" });
        isWaiting ||= busy === 0;
        const woken = new AbortController();
        await Promise.race([once(steps, "ended", woken), setTimeout(POLL_MS, undefined, woken)]);
        woken.abort();
        continue;
      }

      busy++;
      isWaiting = false;
      const renewal = setInterval(() => run.loadTask(job.worker).catch(ignoring(TaskkeelError)), RENEWAL_MS);
      try {
        await enterCopy(job);
        await doStep({ ...job, ...claim, runsBefore: new Map() });
      } finally {
        clearInterval(renewal);
        busy--;
        steps.emit("ended");
      }
    }
  };

  const working = jobs.map(work);
  await Promise.all(working).catch(async (error: unknown) => {
    run.abort();
    await Promise.allSettled(working);
    throw error;
  });
}
