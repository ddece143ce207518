import { setTimeout } from "node:timers/promises";
import { ignoring } from "../errors/expected.js";
import { maskSecrets } from "../secrets/mask.js";
import { oneLine } from "../text/lines.js";
import { type AgentResult, runAgent } from "./agent.js";
import type { StepName } from "./events.js";
import { agentEnvironment, commandOptions, type Job } from "./job.js";
import { isAboutObstacles, type Obstacle, waitFor } from "./rules/agent-error.js";
import type { Run } from "./run.js";

const LINGER_MS = 30_000;
const MAX_ACTIVITY = 200;

export interface Attempt {
  step: StepName;
  /** Counted from 1. */
  number: number;
  prompt: string;
  /** What the plan says of the step. */
  text: string;
  /** It is called before each start of the agent. */
  onStart(): Promise<void>;
  /** Whether any file has changed since the step began. */
  hasChanges(): Promise<boolean>;
}

/**
 * Runs the agent until it has made an attempt, which one that ends in an error has not. If the result still has an
 * `obstacle`, the run has been stopped.
 */
export async function runAgentPatiently(job: Job, attempt: Attempt): Promise<AgentResult> {
  const { run } = job;
  const { step, number, prompt } = attempt;
  const earlier: Obstacle[] = [];
  for (;;) {
    run.emit({ type: "attempt_started", step, attempt: number });
    await attempt.onStart();
    const result = await runOnce(job, step, prompt);
    if (result.costUsd !== undefined) run.costUsd = (run.costUsd ?? 0) + result.costUsd;
    if ((run.costUsd ?? 0) >= run.options.maxCostUsd) run.stop("cost");
    if (run.signal.aborted) return result;
    if (result.obstacle && (await mayBeAboutTheWork(job, attempt, result)))
      result.obstacle = result.hasFailed ? { kind: "error", retryInMs: result.obstacle.retryInMs } : undefined;
    const { obstacle, couldNotStart } = result;
    if (!obstacle || run.stopped) return result;

    const reason = await errorOf(run, result);
    const waitMs = couldNotStart ? undefined : waitFor(obstacle, earlier);
    if (waitMs === undefined || waitMs > run.options.maxTimeMs) {
      run.stop(couldNotStart ? "no_agent" : obstacle.kind === "login" ? "login" : "outage", reason);
      return result;
    }
    earlier.push(obstacle);
    run.emit({ type: "rate_limited", step, until: new Date(Date.now() + waitMs).toISOString(), reason });
    await setTimeout(waitMs, undefined, { signal: run.signal }).catch(ignoring("AbortError"));
    if (run.stopped) return result;
  }
}

/** Why an agent ended. One that is killed has no chance to say so, and a command's last words may be about anything. */
export async function errorOf({ say, options }: Run, { lastWords, code, killedBy }: AgentResult): Promise<string> {
  const words = await maskSecrets(lastWords);
  const isUnexplained = !words || (!!code && !options.agent.headless);
  const end = killedBy ? say.failure.agentKilled(killedBy) : isUnexplained && say.failure.agentEnded(code);
  return oneLine([end, words].filter(Boolean).join(": "), 500);
}

/** A known agent sets its errors apart. A reply, or a command's last lines, may be about the work on the step. */
async function mayBeAboutTheWork(
  { run }: Job,
  { text, hasChanges }: Attempt,
  { hasFailed }: AgentResult,
): Promise<boolean> {
  return !(run.options.agent.headless && hasFailed) && isAboutObstacles(text) && (await hasChanges());
}

async function runOnce(job: Job, step: StepName, prompt: string): Promise<AgentResult> {
  const { options, costUsd = 0, emit } = job.run;
  // An agent may print faster than its lines can be masked, or read.
  let latest: string | undefined;
  const ticker = setInterval(async () => {
    const text = latest?.slice(0, 2000);
    latest = undefined;
    if (text) emit({ type: "agent_active", step, text: oneLine(await maskSecrets(text), MAX_ACTIVITY) });
  }, 250);
  return runAgent(options.agent, {
    ...commandOptions(job),
    env: agentEnvironment(job),
    input: prompt,
    timeoutMs: options.stepTimeoutMs,
    costLimitUsd: options.maxCostUsd - costUsd,
    lingerMs: LINGER_MS,
    onActivity: (text) => {
      latest = text;
    },
  }).finally(() => clearInterval(ticker));
}
