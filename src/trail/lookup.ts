import type { Trail } from "../brief/rules/trail-brief.js";
import type { LogEntry } from "../session/rules/log.js";
import { byTime, mergeLogs } from "../session/rules/log.js";
import { listSessions, Session } from "../session/session.js";
import type { SessionQuery } from "../store/contract/sessions.js";
import type { Transaction } from "../store/store.js";
import { newestFirst } from "../task/rules/idle.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { isTrailEntry, partForTask, type TrailEntry, type TrailInfo, trailSlug } from "./rules/entry.js";

const MAX_CHAIN = 20;

/** Newest first. */
export async function listTrails(tx: Transaction, query?: SessionQuery): Promise<TrailInfo[]> {
  const sessions = await listSessions(tx, query);
  return newestFirst(
    sessions.flatMap(({ id, state }) => (state.trail ? { slug: trailSlug(id), updated_at: state.trail.at } : [])),
  );
}

/** The session whose trail has this slug. */
export async function sessionWithSlug(tx: Transaction, slug: string): Promise<string | undefined> {
  return (await tx.listSessions()).find(({ id }) => trailSlug(id) === slug)?.id;
}

export async function readTrail(tx: Transaction, session: string | undefined): Promise<TrailEntry[]> {
  return session ? (await tx.readSessionLog(session)).filter(isTrailEntry).sort(byTime) : [];
}

/** The logs of a session and of those that it continues, oldest first. `continues` is the session's own link. */
export async function readChain(tx: Transaction, session: string, continues: string | undefined): Promise<LogEntry[]> {
  const chain = [session];
  for (
    let id = continues;
    id && !chain.includes(id) && chain.length < MAX_CHAIN;
    id = (await Session.load(tx, id)).state.continues
  )
    chain.unshift(id);
  return (await Promise.all(chain.map((id) => tx.readSessionLog(id)))).flat().sort(byTime);
}

/** With the sessions that it continues. */
export async function trailWithSlug(tx: Transaction, slug: string): Promise<TrailEntry[]> {
  const id = await sessionWithSlug(tx, slug);
  return id ? (await readChain(tx, id, (await Session.load(tx, id)).state.continues)).filter(isTrailEntry) : [];
}

/** The caller's own. */
export async function sessionTrail({ tx, caller }: Pick<Context, "tx" | "caller">): Promise<Trail> {
  const slug = trailSlug(caller.session ?? "");
  return { slug, entries: await readTrail(tx, caller.session) };
}

/** The caller's own if it has a session, else the one that was added to last. */
export async function defaultTrail(context: Pick<Context, "caller" | "tx">): Promise<Trail> {
  const [newest] = context.caller.session ? [] : await listTrails(context.tx);
  return newest ? { slug: newest.slug, entries: await trailWithSlug(context.tx, newest.slug) } : sessionTrail(context);
}

/** A task's part of every session's trail. */
export async function taskTrail(
  { tx, caller, session }: Pick<Context, "tx" | "caller" | "session">,
  task: Task,
): Promise<Trail> {
  const parts: TrailEntry[][] = [await tx.readTaskTrail(task)];
  for (const { id, state } of isOpen(task) ? await listSessions(tx, { since: task.created_at }) : []) {
    const { trail, continues } = id === caller.session ? session.state : state;
    if (trail) parts.push(partForTask((await readChain(tx, id, continues)).filter(isTrailEntry), task.id));
  }
  return { slug: task.slug, file: "trail", entries: mergeLogs(parts) };
}
