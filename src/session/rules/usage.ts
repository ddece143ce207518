import type { Config } from "../../config/rules/config.js";
import type { ResponseUsage, UsageReport } from "../../events/agent-event.js";
import { localDate } from "../../text/time.js";

/** Shares of the limit at which the model is told to save its findings. */
export const WARNING_LEVELS = [0.7, 0.85];
const REMEMBERED_RESPONSES = 40;
/** For display where nobody has given a limit. No warning rests on it. */
export const ASSUMED_WINDOW = 200_000;

export interface Tokens {
  input: number;
  cached: number;
  output: number;
}

export const NO_TOKENS: Tokens = { input: 0, cached: 0, output: 0 };

/** One session's tokens, and how full its context is. */
export interface SessionUsage extends Tokens {
  /** Ids of the latest responses that were counted. */
  counted: string[];
  context: number;
  model?: string;
  /** Where the host said it compacts, or else its window. */
  hostLimit?: number;
  compactedAt?: string;
  /** The highest level that was warned of since the last compaction. */
  warned?: number;
}

export const NO_USAGE: SessionUsage = { ...NO_TOKENS, counted: [], context: 0 };

export function addTokens(total: Tokens, { input, cached = 0, output }: ResponseUsage): Tokens {
  return { input: total.input + input, cached: total.cached + cached, output: total.output + output };
}

export function sumOf({ input, cached = 0, output }: ResponseUsage): number {
  return input + cached + output;
}

export function uncounted(usage: SessionUsage, { responses }: UsageReport): ResponseUsage[] {
  return responses.filter(({ id }) => id === undefined || !usage.counted.includes(id));
}

export function countResponse(usage: SessionUsage, response: ResponseUsage): SessionUsage {
  const counted =
    response.id === undefined ? usage.counted : [...usage.counted, response.id].slice(-REMEMBERED_RESPONSES);
  return { ...usage, ...addTokens(usage, response), counted };
}

/** Takes the size of the context from the newest response. */
export function measureContext(usage: SessionUsage, report: UsageReport, response: ResponseUsage): SessionUsage {
  // A transcript lags, and may still end with a response from before the compaction.
  if (Date.parse(response.at ?? "") <= Date.parse(usage.compactedAt ?? "")) return usage;
  const context = sumOf(response);
  // Not every host announces a compaction, but nothing else halves a context.
  const warned = context < usage.context / 2 ? undefined : usage.warned;
  const hostLimit = report.compact_at ?? report.window ?? usage.hostLimit;
  return { ...usage, context, warned, hostLimit, model: response.model ?? usage.model };
}

export function afterCompaction(usage: SessionUsage, now: string): SessionUsage {
  return { ...usage, context: 0, warned: undefined, compactedAt: now };
}

/** The size at which the host will compact, if anybody has said. */
export function contextLimit(usage: SessionUsage | undefined, config: Config): number | undefined {
  return config.compact_at ?? usage?.hostLimit ?? config.context_limit;
}

/** The level that the context has passed without a warning, if any. */
export function dueWarning(usage: SessionUsage, config: Config): number | undefined {
  const share = usage.context / (contextLimit(usage, config) ?? Number.POSITIVE_INFINITY);
  return WARNING_LEVELS.findLast((level) => share >= level && level > (usage.warned ?? 0));
}

export function monthOf(time: string): string {
  return localDate(new Date(time)).slice(0, 7);
}
