import type { Trail } from "../brief/rules/trail-brief.js";
import { byTime, type LogEntry, mergeLogs } from "../session/rules/log.js";
import { listSessions, Session } from "../session/session.js";
import type { SessionQuery } from "../store/contract/sessions.js";
import type { Transaction } from "../store/store.js";
import { namedTask } from "../task/binding.js";
import { newestFirst } from "../task/rules/idle.js";
import { isOpen, type Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { isTrailEntry, isTrailSlug, partForTask, type TrailEntry, type TrailInfo, trailSlug } from "./rules/entry.js";

const MAX_CHAIN = 20;

type TrailReader = Pick<Context, "tx" | "caller" | "session">;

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

/** The logs of a session and of those that it continues, oldest first. With no `session`, the chain ends with `continues`. */
export async function readChain(tx: Transaction, session?: string, continues?: string): Promise<LogEntry[]> {
  const chain = session ? [session] : [];
  for (let id = continues; id && !chain.includes(id) && chain.length < MAX_CHAIN; ) {
    chain.unshift(id);
    id = (await Session.load(tx, id)).state.continues;
  }
  return (await Promise.all(chain.map((id) => tx.readSessionLog(id)))).flat().sort(byTime);
}

/** With the sessions that it continues. */
export async function trailWithSlug(tx: Transaction, slug: string): Promise<TrailEntry[]> {
  return (await readChain(tx, undefined, await sessionWithSlug(tx, slug))).filter(isTrailEntry);
}

/** The caller's own if it has a session, else the one that was added to last. */
export async function defaultTrail({ tx, caller }: Pick<Context, "caller" | "tx">): Promise<Trail> {
  const [newest] = caller.session ? [] : await listTrails(tx);
  if (newest) return { slug: newest.slug, entries: await trailWithSlug(tx, newest.slug) };
  return { slug: trailSlug(caller.session ?? ""), entries: await readTrail(tx, caller.session) };
}

/** The trail that a person asks for. `slug` is a trail's or a task's, and comes before `task`. */
export async function chosenTrail(
  context: TrailReader,
  { slug, task }: { slug?: string; task?: string },
): Promise<Trail> {
  const { tx } = context;
  if (slug && (await tx.isArchived(slug))) return { slug, entries: await tx.readTaskTrail({ place: "archive", slug }) };
  if (slug && isTrailSlug(slug)) return { slug, entries: await trailWithSlug(tx, slug) };
  const name = slug ?? task;
  return name ? taskTrail(context, await namedTask(context, name)) : defaultTrail(context);
}

/** A task's part of every session's trail. */
export async function taskTrail({ tx, caller, session }: TrailReader, task: Task): Promise<Trail> {
  const parts: TrailEntry[][] = [await tx.readTaskTrail(task)];
  for (const { id, state } of isOpen(task) ? await listSessions(tx, { since: task.created_at }) : []) {
    const { trail, continues } = id === caller.session ? session.state : state;
    if (trail) parts.push(partForTask((await readChain(tx, id, continues)).filter(isTrailEntry), task.id));
  }
  return { slug: task.slug, file: "trail", entries: mergeLogs(parts) };
}
