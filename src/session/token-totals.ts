import type { ResponseUsage } from "../events/agent-event.js";
import { localDate } from "../text/time.js";
import type { Context } from "../workspace/context.js";
import { ASSUMED_WINDOW, addTokens, contextLimit, NO_TOKENS, type Tokens } from "./rules/usage.js";

/** Adds responses to the month's total and to the token log. */
export async function countTokens(
  context: Context,
  responses: readonly (ResponseUsage & { compacted: boolean })[],
): Promise<void> {
  const { tx, caller, config, now } = context;
  await tx.writeRecord("months", monthOf(now), responses.reduce<Tokens>(addTokens, await tokensThisMonth(context)));
  for (const { input: i, cached: c = 0, output: o, model: p, compacted } of responses) {
    const marks = { subagent: caller.subagent || undefined, compacted: compacted || undefined };
    tx.appendLog("tokens", { ts: now, i, c, o, p, session: caller.session, ...marks }, config.tokens_max_lines);
  }
}

export interface Usage {
  month: Tokens;
  /** The caller's session, if anything is known of it. `limit` is where the host compacts. */
  session?: Tokens & { context: number; limit: number };
}

export async function usageOf(context: Context): Promise<Usage> {
  const month = await tokensThisMonth(context);
  const { usage } = context.session.state;
  if (!usage) return { month };
  const { input, cached, output } = usage;
  return {
    month,
    session: {
      input,
      cached,
      output,
      context: usage.context,
      limit: contextLimit(usage, context.config) ?? ASSUMED_WINDOW,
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
