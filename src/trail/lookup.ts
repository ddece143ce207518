import type { Trail } from "../brief/rules/trail-brief.js";
import { mergeLogs } from "../session/rules/log.js";
import { listSessions, RECENT_SESSIONS } from "../session/session.js";
import type { SessionQuery } from "../store/contract/sessions.js";
import type { Transaction } from "../store/store.js";
import { newestFirst } from "../task/rules/idle.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { isTrailEntry, partForTask, type TrailEntry, type TrailInfo, trailSlug } from "./rules/entry.js";

const RECENT_MS = 7 * 24 * 60 * 60 * 1000;
const RECENT_TRAILS = 3;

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
  return session ? (await tx.readSessionLog(session)).filter(isTrailEntry) : [];
}

export async function trailWithSlug(tx: Transaction, slug: string): Promise<TrailEntry[]> {
  return readTrail(tx, await sessionWithSlug(tx, slug));
}

/** The newest few of the last week. */
export async function recentTrails({ tx, now }: Context): Promise<TrailInfo[]> {
  const isRecent = ({ updated_at }: TrailInfo): boolean => Date.parse(now) - Date.parse(updated_at) < RECENT_MS;
  return (await listTrails(tx, { limit: RECENT_SESSIONS })).filter(isRecent).slice(0, RECENT_TRAILS);
}

/** The caller's own. */
export async function sessionTrail({ tx, caller }: Context): Promise<Trail> {
  const slug = trailSlug(caller.session ?? "");
  return { slug, entries: await readTrail(tx, caller.session) };
}

/** The caller's own if it has a session, else the one that was added to last. */
export async function defaultTrail(context: Context): Promise<Trail> {
  const [newest] = context.caller.session ? [] : await listTrails(context.tx);
  return newest ? { slug: newest.slug, entries: await trailWithSlug(context.tx, newest.slug) } : sessionTrail(context);
}

/** A task's part of every session's trail. */
export async function taskTrail({ tx, caller }: Context, task: Task): Promise<Trail> {
  const parts: TrailEntry[][] = [await tx.readTaskTrail(task)];
  for (const { id, state } of isOpen(task) ? await listSessions(tx, { since: task.created_at }) : [])
    if (state.trail || id === caller.session) parts.push(partForTask(await readTrail(tx, id), task.id));
  return { slug: task.slug, file: "trail", entries: mergeLogs(parts) };
}

/** What a brief gives back: the caller's own trail, and what other sessions did on the task that it works on. */
export async function trailForBrief(context: Context): Promise<Trail> {
  const own = await sessionTrail(context);
  const { task: bound, cleared } = context.session.state;
  const task = bound && !cleared ? await context.tx.findTask(bound).catch(() => undefined) : undefined;
  if (!task || !isOpen(task)) return own;
  const shared = await taskTrail(context, task);
  const others = shared.entries.filter(({ session }) => session !== context.caller.session);
  return others.length > 0 ? { ...shared, entries: mergeLogs([own.entries, others]) } : own;
}
