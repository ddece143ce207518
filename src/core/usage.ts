import type { Config } from "./config.js";
import type { ResponseUsage, UsageReport } from "./events.js";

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
export interface Meter extends Tokens {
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

export const NEW_METER: Meter = { ...NO_TOKENS, counted: [], context: 0 };

export function addTokens(total: Tokens, { input, cached = 0, output }: ResponseUsage): Tokens {
  return { input: total.input + input, cached: total.cached + cached, output: total.output + output };
}

export function sumOf({ input, cached = 0, output }: ResponseUsage): number {
  return input + cached + output;
}

export function uncounted(meter: Meter, { responses }: UsageReport): ResponseUsage[] {
  return responses.filter(({ id }) => id === undefined || !meter.counted.includes(id));
}

export function countResponse(meter: Meter, response: ResponseUsage): Meter {
  const counted =
    response.id === undefined ? meter.counted : [...meter.counted, response.id].slice(-REMEMBERED_RESPONSES);
  return { ...meter, ...addTokens(meter, response), counted };
}

/** Takes the size of the context from the newest response. */
export function measureContext(meter: Meter, report: UsageReport, response: ResponseUsage): Meter {
  // A transcript lags, and may still end with a response from before the compaction.
  if (Date.parse(response.at ?? "") <= Date.parse(meter.compactedAt ?? "")) return meter;
  const context = sumOf(response);
  // Not every host announces a compaction, but nothing else halves a context.
  const warned = context < meter.context / 2 ? undefined : meter.warned;
  const hostLimit = report.compact_at ?? report.window ?? meter.hostLimit;
  return { ...meter, context, warned, hostLimit, model: response.model ?? meter.model };
}

export function afterCompaction(meter: Meter, now: string): Meter {
  return { ...meter, context: 0, warned: undefined, compactedAt: now };
}

/** The size at which the host will compact, if anybody has said. */
export function contextLimit(meter: Meter | undefined, config: Config): number | undefined {
  return config.compact_at ?? meter?.hostLimit ?? config.context_limit;
}

/** The level that the context has passed without a warning, if any. */
export function dueWarning(meter: Meter, config: Config): number | undefined {
  const share = meter.context / (contextLimit(meter, config) ?? Number.POSITIVE_INFINITY);
  return WARNING_LEVELS.findLast((level) => share >= level && level > (meter.warned ?? 0));
}
