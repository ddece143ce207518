import { Hono } from "hono";
import type { Env } from "../../http/request.js";
import { pickedTask, within } from "../../http/request.js";
import type { ActivityItem, UsageView } from "../../http/wire.js";
import type { Logs } from "../../store/contract/logs.js";
import { namedTask } from "../../task/binding.js";
import { shownTask } from "../../task/routes/views.js";
import { isoTime } from "../../text/iso-time.js";
import { localTime } from "../../text/time.js";
import type { Context } from "../../workspace/context.js";
import type { Activity } from "../rules/activity.js";
import { ASSUMED_WINDOW, addTokens, contextLimit, NO_TOKENS, sumOf } from "../rules/usage.js";
import { Session } from "../session.js";
import { usageOf } from "../token-totals.js";

/** irmia's words for "working" and "replying", which its clients match on. */
const IRMIA_STATUS = { working: "执行中", replying: "回复中" };

export function sessionRoutes(): Hono<Env> {
  return new Hono<Env>()
    .get("/activity", async (c) => c.json(await within(c, activityView)))
    .get("/status", async (c) => c.json(await within(c, (context) => usageView(context, pickedTask(c)))));
}

async function activityView({ tx }: Context): Promise<ActivityItem[]> {
  // irmia's entries have a time of day for `ts`, and no kind.
  const entries: (Partial<Activity> & Partial<Pick<ActivityItem, "status" | "task_summary">>)[] =
    await tx.readLog("activity");
  return entries.map(
    ({
      ts = "",
      tool,
      kind = tool ? "tool" : "reply",
      detail = "",
      outcome,
      session,
      worker,
      status,
      task_summary,
    }) => {
      const at = Date.parse(ts) ? ts : undefined;
      return {
        kind,
        at,
        ts: at ? localTime(new Date(at)).slice(11, 19) : ts,
        tool: tool ?? null,
        detail: String(detail),
        outcome,
        session,
        worker,
        agent: "Agent",
        status: status ?? (kind === "reply" ? IRMIA_STATUS.replying : IRMIA_STATUS.working),
        task_summary: task_summary ?? (at && tool ? detail : null),
      };
    },
  );
}

/** The last session in `log` that has the task. Failing that, it is the last that is not at work on another. */
async function sessionToShow(context: Context, log: Logs["tokens"][], slug?: string): Promise<string | undefined> {
  const { tx } = context;
  const shown = await (slug ? namedTask(context, slug) : shownTask(context)).catch(() => undefined);
  const free: (string | undefined)[] = [];
  for (const session of new Set(log.map((entry) => entry.session).reverse())) {
    const own = session === undefined ? undefined : (await Session.load(tx, session)).state.task;
    if (own && own.id === shown?.id) return session;
    const other = own && (await tx.findOpen(own.slug).catch(() => undefined));
    if (!other || other.id !== own.id) free.push(session);
    if (!shown && free.length > 0) break;
  }
  return free[0];
}

async function usageView(context: Context, slug?: string): Promise<UsageView> {
  const { tx, config, caller } = context;
  const log = (await tx.readLog("tokens")).filter((entry) => !entry.subagent);
  const session = caller.session ?? (await sessionToShow(context, log, slug));
  const responses = log
    .filter((entry) => entry.session === session)
    .map(({ ts, i = 0, c = 0, o = 0, p, compacted = false }) => ({
      at: isoTime(ts) ?? ts,
      input: i,
      cached: c,
      output: o,
      model: p,
      compacted,
    }));

  // Of a session that irmia recorded, or one that has been forgotten, the log is all that there is.
  const usage = session === undefined ? undefined : (await Session.load(tx, session)).state.usage;
  const total = usage ?? responses.reduce(addTokens, NO_TOKENS);
  const last = responses.at(-1);
  return {
    session,
    provider: usage?.model ?? last?.model ?? "—",
    tokens: {
      context_limit: contextLimit(usage, config) ?? ASSUMED_WINDOW,
      ctx_size: usage?.context ?? (last ? sumOf(last) : 0),
      month_total: sumOf((await usageOf(context)).month),
      session_in: total.input,
      session_cached: total.cached,
      session_out: total.output,
      session_total: sumOf(total),
    },
    history: responses.map((response) => ({
      at: response.at,
      context: sumOf(response),
      compacted: response.compacted,
    })),
  };
}
