import { LIMITS, limitCharacters } from "../../errors/limits.js";
import { HOSTS, namesOf } from "../../hosts/registry.js";
import { isOnPath } from "../../process/on-path.js";
import { integer, invalid } from "../../schema/fields.js";
import { shapeOf } from "../../shell/check-shape.js";
import { parseDuration } from "../../text/time.js";
import type { Agent } from "../agent.js";
import type { RunMessages } from "../messages/index.js";
import type { RunOptions } from "../prepare.js";

const MAX_JOBS = 32;
/** A timer cannot wait much longer. */
const MAX_DURATION_MS = 500 * 60 * 60 * 1000;

export interface RunFlags {
  agent?: string;
  check?: string;
  attempts: string;
  stepTimeout: string;
  checkTimeout: string;
  maxTime: string;
  maxCost: string;
  jobs: string;
  setup?: string;
  commit?: boolean;
  yes?: boolean;
  dryRun?: boolean;
}

export async function readOptions(
  flags: RunFlags,
  args: readonly string[],
  { refusal }: RunMessages,
): Promise<RunOptions> {
  const duration = (given: string, flag: string): number => {
    const milliseconds = parseDuration(given);
    if (!milliseconds || milliseconds > MAX_DURATION_MS) throw invalid(() => refusal.mustBeDuration(flag, given));
    return milliseconds;
  };
  const maxCostUsd = Number(flags.maxCost.replace(/^\$/, ""));
  if (!Number.isFinite(maxCostUsd) || maxCostUsd <= 0) throw invalid(() => refusal.mustBeAmount(flags.maxCost));
  const jobs = integer(1).read(flags.jobs, "--jobs");
  if (jobs > MAX_JOBS) throw invalid(() => refusal.tooManyJobs(MAX_JOBS));
  const { check, setup, commit } = flags;
  limitCharacters("--check", check ?? "", LIMITS.check);
  if (check !== undefined && (check.trim() === "" || shapeOf(check).hidesFailure))
    throw invalid(() => refusal.checkHidesFailure);
  return {
    attempts: integer(1).read(flags.attempts, "--attempts"),
    stepTimeoutMs: duration(flags.stepTimeout, "--step-timeout"),
    checkTimeoutMs: duration(flags.checkTimeout, "--check-timeout"),
    maxTimeMs: duration(flags.maxTime, "--max-time"),
    maxCostUsd,
    jobs,
    check,
    setup,
    commit,
    agent: await agentNamed(flags.agent?.trim(), args, refusal),
  };
}

/** With no name, it is the only one that is installed. */
async function agentNamed(
  name: string | undefined,
  args: readonly string[],
  refusal: RunMessages["refusal"],
): Promise<Agent> {
  const known = HOSTS.filter((host) => host.headless);
  const found = known.filter((host) => isOnPath(host.name));
  const host = name ? known.find((each) => each.name === name) : found.length === 1 ? found[0] : undefined;
  if (host && !found.includes(host)) throw invalid(() => refusal.notInstalled(host.name));
  if (host) return { name: host.name, headless: await host.headless?.(), args };
  if (name) return { name, args };
  throw invalid(() => refusal.nameAnAgent(namesOf(found), namesOf(known)));
}
