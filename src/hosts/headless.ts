import { type Obstacle, obstacleOfStatus } from "../run/rules/agent-error.js";

/** How `taskkeel run` starts a host for one prompt, which goes to its standard input, and reads what it prints. */
export interface Headless<Line = never> {
  /** What follows the host's name, before the user's own arguments. It holds no flag that gives a permission. */
  arguments(limits: { costUsd: number }): string[];
  /** The arguments with which a user lets it edit files unattended, if it needs any. They are only ever shown. */
  permissionHint?: string;
  /** Whether its output has the cost in US dollars. */
  reportsCost: boolean;
  /** The signal at which it still reports its cost, if SIGTERM is not one. */
  endSignal?: NodeJS.Signals;
  /** What one line of its standard output, which is JSON, says. If this throws, the line is logged as it is. */
  read(line: Line): AgentOutput[];
  /** For a host that reports a failed request only in its log, which is on its standard error. */
  readLog?(line: string): AgentOutput[] | undefined;
  /** For a host that trusts by path: the variables that have it trust a copy of `folder`, if it trusts that folder. */
  trustOf?(folder: string): Promise<Record<string, string>>;
  /** For a host that gives the cause of a failure only in its exit code. */
  obstacleOfExit?(code: number): Obstacle | undefined;
}

export type AgentOutput =
  /** A call or a sentence, for the log and the progress line. A `fragment` of a reply continues the one before it. */
  | { type: "activity" | "reply" | "fragment"; text: string }
  /** The host has refused the agent a tool. */
  | { type: "denial"; text: string }
  /** A request has failed. Without an `obstacle`, the text is searched for one. A failed login ends the agent. */
  | { type: "error"; text: string; obstacle?: Obstacle }
  /** When the usage limit ends, in milliseconds since 1970. There is no time if none is in the way any longer. */
  | { type: "limit_ends"; at?: number }
  /** The host has ended the turn at a bound on its cost or its length, which is no error. */
  | { type: "cut_off" }
  /** Once its turn is over, a host has only to exit. */
  | { type: "turn"; isOver: boolean }
  /** A `cost` is added to what was reported before, and a `total_cost` replaces it. */
  | { type: "cost" | "total_cost"; usd: number };

export const TURN_BEGAN: AgentOutput = { type: "turn", isOver: false };
export const TURN_ENDED: AgentOutput = { type: "turn", isOver: true };

/** Such as `Bash npm test`. */
export function toolActivity(tool = "", input: Record<string, unknown> = {}): AgentOutput {
  const subject = [input.command, input.file_path, input.filePath, input.path, input.pattern].find(
    (value) => typeof value === "string",
  );
  return { type: "activity", text: subject ? `${tool} ${subject}` : tool };
}

export function requestError(text = "", status?: number): AgentOutput {
  return { type: "error", text, obstacle: obstacleOfStatus(status) };
}
