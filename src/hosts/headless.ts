import { type Obstacle, obstacleOfStatus } from "../run/rules/agent-error.js";

/** How `taskkeel run` starts a host for one prompt, which goes to its standard input, and reads what it prints. */
export interface Headless<Line = never> {
  /** What follows the host's name, before the user's own arguments. It holds no flag that gives a permission. */
  arguments(limits: { costUsd: number }): string[];
  /** The arguments with which a user lets it edit files unattended, if it needs any. They are only ever shown. */
  permissionHint?: string;
  /** Whether its output has the cost in US dollars. */
  reportsCost: boolean;
  /** What one line of its standard output, which is JSON, says. If this throws, the line is logged as it is. */
  read(line: Line): AgentOutput[];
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
  /** When a usage limit that has been reached ends, in milliseconds since 1970. */
  | { type: "limit_ends"; at: number }
  /** It is added to what was reported before. */
  | { type: "cost"; usd: number };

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
