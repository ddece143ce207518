import { Hono } from "hono";
import { skipUnusable } from "../../errors/unusable.js";
import { type Env, pickedTask, within } from "../../http/request.js";
import type { ActivityItem, UsageView } from "../../http/wire.js";
import { namedTask } from "../../task/binding.js";
import { shownTask } from "../../task/routes/views.js";
import { isoTime, localTime } from "../../text/time.js";
import type { Context } from "../../workspace/context.js";
import { recentActivity } from "../log.js";
import { type ActivityEntry, activityIn, tokensIn } from "../rules/log.js";
import { ASSUMED_WINDOW, addTokens, contextLimit, NO_TOKENS, sumOf } from "../rules/usage.js";
import { listSessions, RECENT_SESSIONS, Session } from "../session.js";
import { usageOf } from "../token-totals.js";

/** irmia's words for "working" and "replying", which its clients match on. */
const IRMIA_STATUS = { working: "执行中", replying: "回复中" };

export function sessionRoutes(): Hono<Env> {
  return new Hono<Env>()
    .get("/activity", async (c) => c.json(await within(c, (context) => activityView(context, c.req.query("of")))))
    .get("/status", async (c) => c.json(await within(c, (context) => usageView(context, pickedTask(c)))));
}

async function activityView({ tx, config }: Pick<Context, "tx" | "config">, of?: string): Promise<ActivityItem[]> {
  const entries: (ActivityEntry & Partial<Pick<ActivityItem, "session" | "status" | "task_summary">>)[] = of
    ? activityIn(await tx.readSessionLog(of))
        .slice(-config.activity_max_lines)
        .map((entry) => ({ ...entry, session: of }))
    : await recentActivity(tx, config.activity_max_lines);
  return entries.map(
    ({ at: time, action: kind, tool, detail = "", outcome, session, worker, status, task_summary }) => {
      const at = Date.parse(time) ? time : undefined;
      return {
        kind,
        at,
        ts: at ? localTime(new Date(at)).slice(11, 19) : time,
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

/** The newest session with tokens that has the task. Only if no task is named may it be one that is not at work on any. */
async function sessionToShow(context: Context, slug?: string): Promise<string | undefined> {
  const { tx } = context;
  const shown = await (slug ? namedTask(context, slug) : shownTask(context)).catch(skipUnusable);
  let free: string | undefined;
  for (const { id, state } of await listSessions(tx, { limit: RECENT_SESSIONS })) {
    if (!state.usage) continue;
    if (state.task && state.task.id === shown?.id && !state.cleared) return id;
    if (slug) continue;
    const other = state.task && (await tx.findOpen(state.task.slug).catch(skipUnusable));
    if (!other || other.id !== state.task?.id) free ??= id;
  }
  return free;
}

async function usageView(context: Context, slug?: string): Promise<UsageView> {
  const { tx, config, caller } = context;
  const session = caller.session ?? (await sessionToShow(context, slug));
  const responses = tokensIn(await tx.readSessionLog(session ?? ""))
    .filter((entry) => !entry.subagent)
    .slice(-config.tokens_max_lines);

  // Of callers with no session, the log is all that there is.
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
      at: isoTime(response.at) ?? response.at,
      context: sumOf(response),
      compacted: response.compacted ?? false,
    })),
  };
}
