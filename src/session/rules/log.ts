import type { Config } from "../../config/rules/config.js";
import type { Outcome } from "../../events/agent-event.js";
import { isTrailEntry, type TrailEntry } from "../../trail/rules/entry.js";
import { trimTrail } from "../../trail/rules/trim.js";
import type { Tokens } from "./usage.js";

/** A line of a session's log. The trail, the activity and the tokens are all read from there. */
export type LogEntry = TrailEntry | ActivityEntry | TokenEntry;

export interface ActivityEntry {
  kind: "activity";
  at: string;
  action: "tool" | "reply" | "advance" | "denial" | "mode";
  detail: string;
  /** The worker, if that is not the session itself. */
  worker?: string;
  tool?: string;
  outcome?: Outcome;
}

/** One response of the model. */
export interface TokenEntry extends Tokens {
  kind: "tokens";
  at: string;
  model?: string;
  subagent?: boolean;
  /** It is the first after a compaction. */
  compacted?: boolean;
}

/** A log is trimmed whenever it grows past a multiple of this, so nearly every entry costs only an append. */
export const LOG_STEP_BYTES = 1024 * 1024;

export function activityIn(log: readonly LogEntry[]): ActivityEntry[] {
  return log.filter((entry) => entry.kind === "activity");
}

export function tokensIn(log: readonly LogEntry[]): TokenEntry[] {
  return log.filter((entry) => entry.kind === "tokens");
}

export function trimLog(log: readonly LogEntry[], config: Config): LogEntry[] {
  const kept = new Set<LogEntry>([
    ...trimTrail(log.filter(isTrailEntry), LOG_STEP_BYTES / 2),
    ...activityIn(log).slice(-config.activity_max_lines),
    ...tokensIn(log).slice(-config.tokens_max_lines),
  ]);
  return log.filter((entry) => kept.has(entry));
}

/** Oldest first. An entry that an earlier part has already is left out. */
export function mergeLogs<Entry extends { at: string }>(parts: readonly (readonly Entry[])[]): Entry[] {
  const known = new Set<string>();
  const added = parts.flatMap((part) => {
    const fresh = part.filter((entry) => !known.has(JSON.stringify(entry)));
    for (const entry of fresh) known.add(JSON.stringify(entry));
    return fresh;
  });
  return added.sort(byTime);
}

/** An entry whose time cannot be read counts as old. */
export function byTime(a: { at: string }, b: { at: string }): number {
  return (Date.parse(a.at) || 0) - (Date.parse(b.at) || 0);
}
