import { Hono } from "hono";
import { processOf } from "../../agent-states/host-process.js";
import { isAgentRecord } from "../../agent-states/rules/record.js";
import { recentAgents, statusOf } from "../../agent-states/rules/status-of.js";
import { timeIn } from "../../archive/routes/archive.js";
import { searchTrails } from "../../archive/search-trails.js";
import { taskOf } from "../../brief/earlier-work.js";
import { loadBrief } from "../../brief/load-brief.js";
import { trailForBrief } from "../../brief/load-trail.js";
import { currentResults } from "../../brief/rules/test-runs.js";
import { TaskkeelError } from "../../errors/errors.js";
import { skipUnusable } from "../../errors/unusable.js";
import type { Env } from "../../http/request.js";
import { integer, readFields } from "../../schema/fields.js";
import type { Transaction } from "../../store/store.js";
import { oneLine } from "../../text/lines.js";
import type { PassageMatch } from "../../tools/rules/api.js";
import { readArguments } from "../../tools/rules/definitions.js";
import { readChain, readTrail } from "../../trail/lookup.js";
import { entriesOf, isTrailEntry, requestIn, saysLittle } from "../../trail/rules/entry.js";
import type { Context } from "../../workspace/context.js";
import { type KnownSession, listSessions, RECENT_SESSIONS, Session } from "../session.js";
import type { SessionMatch, SessionSummary, SessionView } from "./wire.js";

const LISTED = 6;
const MATCHED = 20;
const REQUEST_LENGTH = 160;
const DEFAULT_LIMIT = 200;

/** They name a session with `id`, and not as the caller, so that looking at one is no sign of its life. */
export function sessionPageRoutes(): Hono<Env> {
  return new Hono<Env>()
    .get("/sessions", async (c) => c.json(await c.var.workspace.within({}, recentSessions)))
    .get("/sessions/search", async (c) => {
      const { workspace } = c.var;
      const { keyword = "" } = readArguments("task_archive", { keyword: c.req.query("q") });
      const before = timeIn(c, "before");
      const found = await searchTrails(await workspace.runtime(), { keyword });
      const passages = found.filter(({ at }) => !before || Date.parse(at) < Date.parse(before));
      return c.json(await workspace.within({}, ({ tx }) => bySession(tx, passages)));
    })
    .get("/session", async (c) => {
      const { limit = DEFAULT_LIMIT } = readFields({ limit: integer(1) }, c.req.query()).values;
      const shown = { limit, from: timeIn(c, "from") };
      return c.json(await c.var.workspace.within({}, ({ tx }) => sessionView(tx, c.req.query("id"), shown)));
    })
    .get("/session/brief", async (c) =>
      c.text(await c.var.workspace.within({}, (context) => briefOf(context, c.req.query("id")))),
    );
}

async function recentSessions({ tx, now }: Pick<Context, "tx" | "now">): Promise<SessionSummary[]> {
  const known = (await listSessions(tx, { limit: RECENT_SESSIONS })).filter(({ state }) => state.trail ?? state.agent);
  const records = recentAgents(known.map(({ state }) => state.agent).filter(isAgentRecord), processOf, now);
  const atWork = records.filter((record) => statusOf(record, processOf(record)).state !== "ended");
  const listed = known.filter(({ id }, index) => index < LISTED || atWork.some(({ session }) => session === id));
  const summaries = await Promise.all(listed.map((each) => summaryOf(tx, each)));
  // This order holds while agents work, so that nothing moves under a person's hand.
  return summaries.sort((a, b) => b.started_at.localeCompare(a.started_at) || a.session.localeCompare(b.session));
}

async function summaryOf(tx: Transaction, { id, at, state }: KnownSession): Promise<SessionSummary> {
  const log = await tx.readSessionLog(id);
  let request = requestIn(log.filter(isTrailEntry));
  if (state.continues && (!request || saysLittle(request.text)))
    request = requestIn((await readChain(tx, id, state.continues)).filter(isTrailEntry));
  return {
    session: id,
    agent: state.trail?.agent ?? state.agent?.host,
    branch: state.trail?.branch,
    request: request && oneLine(request.text, REQUEST_LENGTH),
    started_at: log[0]?.at ?? at,
    updated_at: at,
    task: state.cleared ? undefined : state.task?.slug,
  };
}

async function bySession(tx: Transaction, found: readonly PassageMatch[]): Promise<SessionMatch[]> {
  const all = found.length > 0 ? await listSessions(tx) : [];
  const ids = [...new Set(found.map(({ session }) => session))].slice(0, MATCHED);
  const matches = ids
    .flatMap((id) => all.find((each) => each.id === id) ?? [])
    .map(async (known) => ({
      ...(await summaryOf(tx, known)),
      passages: found.flatMap(({ session, snippet, at, speaker }) =>
        session === known.id ? { snippet, at, speaker } : [],
      ),
    }));
  return Promise.all(matches);
}

function sessionNamed(all: readonly KnownSession[], id = ""): KnownSession {
  const found = id && all.find((each) => each.id === id);
  if (!found) throw new TaskkeelError("not_found", (m) => m.unknownSessionId(oneLine(id, 100)));
  return found;
}

async function sessionView(
  tx: Transaction,
  id: string | undefined,
  { limit, from }: { limit: number; from?: string },
): Promise<SessionView> {
  const all = await listSessions(tx);
  const own = sessionNamed(all, id);
  const entries = await readTrail(tx, own.id);
  // The task's own page reports one that cannot be read.
  const task = own.state.task && (await tx.findTask(own.state.task).catch(skipUnusable));
  const edited = entriesOf(entries, "edit").map(({ path }) => path);
  const before = all.find((each) => each.id === own.state.continues);
  const after = all.filter(({ state }) => state.continues === own.id);
  return {
    ...(await summaryOf(tx, own)),
    entries: entries.filter(({ at }, n) => n >= entries.length - limit || Date.parse(at) >= Date.parse(from ?? "")),
    total: entries.length,
    files: [...new Set(edited.reverse())],
    runs: currentResults(entriesOf(entries, "run")),
    task_title: task?.title,
    continues: before && (await summaryOf(tx, before)),
    continued_by: await Promise.all(after.map((each) => summaryOf(tx, each))),
  };
}

/** What a new session would get if it carried on from this one. */
async function briefOf(context: Context, id: string | undefined): Promise<string> {
  const work = sessionNamed(await listSessions(context.tx), id);
  const task = await taskOf(context, work);
  const reader = { ...context, session: new Session({ continues: work.id, task }) };
  return loadBrief(context, task, { trail: await trailForBrief(reader) });
}
