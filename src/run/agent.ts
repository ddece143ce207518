import type { Headless } from "../hosts/headless.js";
import { type CommandOptions, runCommand } from "../process/run-command.js";
import { AgentOutputReader } from "./agent-output.js";
import type { Obstacle } from "./rules/agent-error.js";

/** A shell's exit codes for a command that is missing or cannot be executed. */
const NOT_STARTED = [126, 127];

/** A coding agent that Taskkeel knows, or else a command line of the user's. `args` came after `--`. */
export interface Agent {
  name: string;
  headless?: Headless;
  args: readonly string[];
}

export interface AgentResult {
  hasFailed: boolean;
  timedOut: boolean;
  /** It is missing, or has refused its arguments or the folder. */
  couldNotStart: boolean;
  obstacle?: Obstacle;
  /** Its error if it failed, and otherwise its last reply. */
  lastWords: string;
  wasDenied: boolean;
  costUsd?: number;
  log: string;
}

interface AgentOptions extends Omit<CommandOptions, "onOutput"> {
  signal: AbortSignal;
  costLimitUsd: number;
  onActivity(text: string): void;
}

/** The prompt is `input`, so it never passes through a shell. */
export async function runAgent(
  { name, headless, args }: Agent,
  { costLimitUsd, onActivity, signal, ...options }: AgentOptions,
): Promise<AgentResult> {
  const command = headless
    ? [name, ...headless.arguments({ costUsd: costLimitUsd }), ...args]
    : ["bash", "-c", "--", args.length > 0 ? `${name} "$@"` : name, "taskkeel", ...args];
  const output = new AgentOutputReader(headless, onActivity);
  const hopeless = new AbortController();
  const { code, timedOut, error } = await runCommand(command, {
    ...options,
    signal: AbortSignal.any([signal, hopeless.signal]),
    onOutput(text, stream) {
      if (hopeless.signal.aborted) return; // Its complaint at being ended would hide the cause.
      output.add(text, stream);
      if (output.error?.obstacle?.kind === "login" || (output.costUsd ?? 0) >= costLimitUsd) hopeless.abort();
    },
  });
  const log = output.end();

  const hasFailed = code !== 0 || output.error !== undefined;
  const obstacle = hasFailed ? output.obstacle(code) : undefined;
  const neverBegan = headless ? !!code && !output.hasStarted : NOT_STARTED.includes(code ?? 0);
  const { wasDenied, costUsd } = output;
  const couldNotStart = !obstacle && (error !== undefined || neverBegan);
  return {
    hasFailed,
    timedOut,
    couldNotStart,
    obstacle,
    lastWords: output.lastWords(hasFailed),
    wasDenied,
    costUsd,
    log,
  };
}
