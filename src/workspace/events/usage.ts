import type { EventOf } from "../../core/events.js";
import { localDate } from "../../core/names.js";
import {
  ASSUMED_WINDOW,
  addTokens,
  contextLimit,
  countResponse,
  measureContext,
  NEW_METER,
  NO_TOKENS,
  type Tokens,
  uncounted,
} from "../../core/usage.js";
import type { Context } from "../context.js";

/** Only records. A warning waits for an event whose answer reaches the model. */
export async function recordUsage(context: Context, report: EventOf<"usage_reported">): Promise<void> {
  const { tx, memory, caller, config, now } = context;
  let meter = memory.meter ?? NEW_METER;
  const responses = uncounted(meter, report);
  if (responses.length === 0) return;

  await tx.writeRecord("months", monthOf(now), responses.reduce<Tokens>(addTokens, await tokensThisMonth(context)));
  for (const response of responses) {
    const { context: before, compactedAt } = meter;
    meter = countResponse(meter, response);
    if (!caller.subagent) meter = measureContext(meter, report, response);
    const compacted = before === 0 ? compactedAt !== undefined && meter.context > 0 : meter.context < before / 2;
    const { input: i, cached: c = 0, output: o, model: p } = response;
    tx.appendLog(
      "tokens",
      {
        ts: now,
        i,
        c,
        o,
        p,
        session: caller.session,
        subagent: caller.subagent || undefined,
        compacted: compacted || undefined,
      },
      config.tokens_max_lines,
    );
  }
  memory.meter = meter;
}

export interface Usage {
  month: Tokens;
  /** The caller's session, if anything is known of it. `limit` is where the host compacts. */
  session?: Tokens & { context: number; limit: number };
}

export async function usageOf(context: Context): Promise<Usage> {
  const month = await tokensThisMonth(context);
  const { meter } = context.memory;
  if (!meter) return { month };
  const { input, cached, output } = meter;
  return {
    month,
    session: {
      input,
      cached,
      output,
      context: meter.context,
      limit: contextLimit(meter, context.config) ?? ASSUMED_WINDOW,
    },
  };
}

/** The total is kept apart from the log, which gets trimmed. Only a month that irmia began has to be added up. */
async function tokensThisMonth({ tx, now }: Context): Promise<Tokens> {
  const month = monthOf(now);
  const stored = await tx.readRecord("months", month);
  if (stored) return stored;
  const logged = (await tx.readLog("tokens")).filter(({ ts }) => Date.parse(ts) && monthOf(ts) === month);
  return logged.reduce(
    (total, { i, c, o }) => addTokens(total, { input: i || 0, cached: c || 0, output: o || 0 }),
    NO_TOKENS,
  );
}

function monthOf(time: string): string {
  return localDate(new Date(time)).slice(0, 7);
}
