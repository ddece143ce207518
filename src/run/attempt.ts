import { setTimeout } from "node:timers/promises";
import { ignoring } from "../errors/expected.js";
import { maskSecrets } from "../secrets/mask.js";
import { joinLines, oneLine } from "../text/lines.js";
import { type AgentResult, runAgent } from "./agent.js";
import { commandOptions } from "./job.js";
import { isAboutObstacles, type Obstacle, waitFor } from "./rules/agent-error.js";
import { RUN_VARIABLE } from "./rules/runner-name.js";
import type { Run } from "./run.js";
import { nameOf, type Work } from "./work.js";

const LINGER_MS = 30_000;
const MAX_ACTIVITY = 200;

/**
 * Runs the agent until it has made an attempt, which one that ends in an error has not. If the result still has an
 * `obstacle`, the run has been stopped.
 */
export async function runAgentPatiently(work: Work, attempt: number, prompt: string): Promise<AgentResult> {
  const { run } = work;
  const step = nameOf(work);
  const earlier: Obstacle[] = [];
  for (;;) {
    run.emit({ type: "attempt_started", step, attempt });
    work.found = await work.copy?.snapshot();
    const result = await runOnce(work, prompt);
    if (result.costUsd !== undefined) run.costUsd = (run.costUsd ?? 0) + result.costUsd;
    if ((run.costUsd ?? 0) >= run.options.maxCostUsd) run.stop("cost");
    if (run.signal.aborted) return result;
    if (result.obstacle && (await mayBeAboutTheWork(work, result)))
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
async function mayBeAboutTheWork({ run, piece, copy }: Work, { hasFailed }: AgentResult): Promise<boolean> {
  const text = joinLines(...piece.steps.flatMap(({ content, detail, check }) => [content, detail, check]));
  return !(run.options.agent.headless && hasFailed) && isAboutObstacles(text) && !!(await copy?.hasChanges());
}

async function runOnce(work: Work, prompt: string): Promise<AgentResult> {
  const { options, costUsd = 0, emit, workspace, trust } = work.run;
  const { root, scope } = workspace;
  const command = commandOptions(work);
  // An agent may print faster than its lines can be masked, or read.
  let latest: string | undefined;
  const ticker = setInterval(async () => {
    const text = latest?.slice(0, 2000);
    latest = undefined;
    if (text) emit({ type: "agent_active", step: nameOf(work), text: oneLine(await maskSecrets(text), MAX_ACTIVITY) });
  }, 250);
  return runAgent(options.agent, {
    ...command,
    // The agent's own hooks and tools must reach the workspace that the run uses.
    env: {
      ...command.env,
      ...(work.copy && trust),
      [RUN_VARIABLE]: work.worker,
      ...((!root.project || work.copy) && { TASKKEEL_ROOT: root.path }),
      ...(scope && { TASKKEEL_SCOPE: scope }),
    },
    input: prompt,
    timeoutMs: options.stepTimeoutMs,
    costLimitUsd: options.maxCostUsd - costUsd,
    lingerMs: LINGER_MS,
    onActivity: (text) => {
      latest = text;
    },
  }).finally(() => clearInterval(ticker));
}
