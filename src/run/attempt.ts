import { setTimeout } from "node:timers/promises";
import { ignoring } from "../errors/expected.js";
import { maskSecrets } from "../secrets/mask.js";
import { oneLine } from "../text/lines.js";
import { type AgentResult, runAgent } from "./agent.js";
import type { StepName } from "./events.js";
import { agentEnvironment, type Job } from "./job.js";
import { keepPlanFile } from "./plan-file.js";
import { isAbout, type Obstacle } from "./rules/agent-error.js";

const FIRST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 15 * 60_000;
const SHORTEST_WAIT_MS = 1000;
const MAX_ACTIVITY = 200;

export interface Attempt {
  step: StepName;
  prompt: string;
  /** What the plan says of the step. */
  text: string;
  /** Whether any file has changed since the step began. */
  hasChanges(): Promise<boolean>;
}

/** Runs the agent once, and again after each rate limit. Whatever keeps any agent from working stops the run. */
export async function runAgentPatiently(job: Job, attempt: Attempt): Promise<AgentResult> {
  const { run } = job;
  const { step, prompt } = attempt;
  for (let waits = 0; ; waits++) {
    const result = await runOnce(job, step, prompt);
    if (result.obstacle && (await isPartOfTheWork(job, attempt, result.obstacle))) result.obstacle = undefined;
    const { obstacle, costUsd, lastWords } = result;
    if (costUsd !== undefined) run.costUsd = (run.costUsd ?? 0) + costUsd;
    if ((run.costUsd ?? 0) >= run.options.maxCostUsd) run.stop("cost");
    if (run.signal.aborted) return result;

    if (result.couldNotStart || obstacle?.kind === "login")
      run.stop(result.couldNotStart ? "no_agent" : "login", await maskSecrets(oneLine(lastWords, 500)));
    if (obstacle?.kind !== "rate_limit" || run.stopped) return result;

    const backOff = Math.min(FIRST_WAIT_MS * 2 ** waits, LONGEST_WAIT_MS);
    // The time that a host names may prove too short, so even that wait grows.
    const shortest = Math.min(SHORTEST_WAIT_MS * 2 ** waits, LONGEST_WAIT_MS);
    const waitMs = Math.min(Math.max(obstacle.retryInMs ?? backOff, shortest), run.options.maxTimeMs);
    run.emit({ type: "rate_limited", step, until: new Date(Date.now() + waitMs).toISOString() });
    await setTimeout(waitMs, undefined, { signal: run.signal }).catch(ignoring("AbortError"));
    if (run.stopped) return result;
  }
}

/** A known agent sets its errors apart. A command's last lines may be about the step that it has been working on. */
async function isPartOfTheWork({ run }: Job, { text, hasChanges }: Attempt, obstacle: Obstacle): Promise<boolean> {
  return !run.options.agent.headless && isAbout(obstacle, text) && (await hasChanges());
}

async function runOnce(job: Job, step: StepName, prompt: string): Promise<AgentResult> {
  const { options, signal, watchdog, costUsd = 0, emit } = job.run;
  // An agent may print faster than its lines can be masked, or read.
  let latest: string | undefined;
  const ticker = setInterval(async () => {
    const text = latest?.slice(0, 2000);
    latest = undefined;
    if (text) emit({ type: "agent_active", step, text: oneLine(await maskSecrets(text), MAX_ACTIVITY) });
  }, 250);
  const putPlanBack = keepPlanFile(job.run);
  return runAgent(options.agent, {
    cwd: job.copy.home,
    env: agentEnvironment(job),
    input: prompt,
    timeoutMs: options.stepTimeoutMs,
    costLimitUsd: options.maxCostUsd - costUsd,
    signal,
    watchdog,
    onActivity: (text) => {
      latest = text;
    },
  }).finally(() => {
    clearInterval(ticker);
    putPlanBack();
  });
}
