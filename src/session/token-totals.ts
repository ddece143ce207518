import type { ResponseUsage } from "../events/agent-event.js";
import type { Context } from "../workspace/context.js";
import { appendToLog } from "./log.js";
import { ASSUMED_WINDOW, addTokens, contextLimit, monthOf, NO_TOKENS, type Tokens } from "./rules/usage.js";

/** Adds responses to the month's total and to the session's log. */
export async function countTokens(
  context: Pick<Context, "tx" | "caller" | "now" | "config">,
  responses: readonly (ResponseUsage & { compacted: boolean })[],
): Promise<void> {
  const { tx, caller, now } = context;
  await tx.writeRecord("months", monthOf(now), responses.reduce<Tokens>(addTokens, await tokensThisMonth(context)));
  const subagent = caller.subagent || undefined;
  await appendToLog(
    context,
    responses.map(({ input, cached = 0, output, model, compacted }) => {
      return { kind: "tokens", at: now, input, cached, output, model, subagent, compacted: compacted || undefined };
    }),
  );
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

/** The total belongs to the scope, and outlasts the sessions that are erased or expire. */
async function tokensThisMonth({ tx, now }: Pick<Context, "tx" | "now">): Promise<Tokens> {
  return (await tx.readRecord("months", monthOf(now))) ?? NO_TOKENS;
}
