import type { Headless } from "../hosts/headless.js";
import { type CommandOptions, type CommandResult, runCommand } from "../process/run-command.js";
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

export interface AgentResult extends Pick<CommandResult, "code" | "killedBy"> {
  hasFailed: boolean;
  timedOut: boolean;
  /** It was ended at a bound on its time, its cost or its turns, so its work may be half done. */
  wasCutOff: boolean;
  /** It is missing, or has refused its arguments or the folder. */
  couldNotStart: boolean;
  /** It ended in an error, so it has not made an attempt. */
  obstacle?: Obstacle;
  /** Its error if it failed, and otherwise its last reply. */
  lastWords: string;
  /** The whole of its last reply, or of what a command of the user's printed on its standard output. */
  lastMessage: string;
  wasDenied: boolean;
  costUsd?: number;
  log: string;
}

interface AgentOptions extends Omit<CommandOptions, "onOutput"> {
  costLimitUsd: number;
  /** How long a host gets to exit once its turn is over. */
  lingerMs: number;
  onActivity(text: string): void;
}

/** The prompt is `input`, so it never passes through a shell. */
export async function runAgent(
  { name, headless, args }: Agent,
  { costLimitUsd, lingerMs, timeoutMs, onActivity, signal, ...options }: AgentOptions,
): Promise<AgentResult> {
  const command = headless
    ? [name, ...headless.arguments({ costUsd: costLimitUsd }), ...args]
    : ["bash", "-c", "--", args.length > 0 ? `${name} "$@"` : name, "taskkeel", ...args];
  const output = new AgentOutputReader(headless, onActivity);
  const ending = new AbortController();
  const timeout = AbortSignal.timeout(Math.ceil(timeoutMs));
  const ended = AbortSignal.any([ending.signal, timeout, ...(signal ? [signal] : [])]);
  ended.addEventListener("abort", () => output.ignoreFarewell());
  const isOverBudget = () => (output.costUsd ?? 0) >= costLimitUsd;
  let lingering: NodeJS.Timeout | undefined;
  const { code, killedBy, error } = await runCommand(command, {
    ...options,
    timeoutMs: Number.POSITIVE_INFINITY,
    signal: ended,
    endSignal: headless?.endSignal,
    onOutput(text, stream) {
      output.add(text, stream);
      if (output.error?.obstacle?.kind === "login" || isOverBudget()) ending.abort();
      if (output.isTurnOver) lingering ??= setTimeout(() => ending.abort(), lingerMs);
      else {
        clearTimeout(lingering);
        lingering = undefined;
      }
    },
  });
  clearTimeout(lingering);
  const log = output.end();

  // A host that had to be ended after its turn has no exit code, and has done its work all the same.
  const hasFinished = code === undefined ? output.isTurnOver : code === 0;
  const timedOut = timeout.aborted && ended.reason === timeout.reason && !hasFinished;
  const wasCutOff = output.wasCutOff || timedOut || (isOverBudget() && !hasFinished);
  const hasFailed = !hasFinished || wasCutOff || output.error !== undefined;
  const lastWords = output.lastWords(hasFailed);
  // One that ran out of time while its requests were failing has met an outage too.
  const endedInError =
    output.error !== undefined || (hasFailed ? !wasCutOff && !signal?.aborted : output.endsInNotice());
  const obstacle = endedInError ? output.obstacle(lastWords, code) : undefined;
  const neverBegan = headless ? !!code && !output.hasStarted : NOT_STARTED.includes(code ?? 0);
  const couldNotStart = obstacle?.kind === "error" && (error !== undefined || neverBegan);
  const { lastMessage, wasDenied, costUsd } = output;
  const end = { code, killedBy, hasFailed, timedOut, wasCutOff, couldNotStart, obstacle };
  return { ...end, lastWords, lastMessage, wasDenied, costUsd, log };
}
