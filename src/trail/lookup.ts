import { bestSnippet, holdsEveryTerm, type Term } from "../archive/rules/search.js";
import type { Trail } from "../brief/rules/trail-brief.js";
import { isOpen, type Task } from "../task/rules/task.js";
import { localMinute } from "../text/time.js";
import type { SearchMatch } from "../tools/rules/api.js";
import type { Context } from "../workspace/context.js";
import {
  mergeTrails,
  partForTask,
  searchedText,
  TRAIL_FILE,
  type TrailEntry,
  type TrailInfo,
  trailSlug,
} from "./rules/entry.js";

const RECENT_MS = 7 * 24 * 60 * 60 * 1000;
const RECENT_TRAILS = 3;

/** The newest few of the last week. */
export async function recentTrails({ tx, now }: Context): Promise<TrailInfo[]> {
  const isRecent = ({ updated_at }: TrailInfo): boolean => Date.parse(now) - Date.parse(updated_at) < RECENT_MS;
  return (await tx.listTrails()).filter(isRecent).slice(0, RECENT_TRAILS);
}

/** The caller's own. */
export async function sessionTrail({ tx, caller }: Context): Promise<Trail> {
  const slug = trailSlug(caller.session ?? "");
  return { slug, entries: caller.session ? await tx.readTrail(slug) : [] };
}

/** The caller's own if it has a session, else the one that was added to last. */
export async function defaultTrail(context: Context): Promise<Trail> {
  const [newest] = context.caller.session ? [] : await context.tx.listTrails();
  return newest ? { slug: newest.slug, entries: await context.tx.readTrail(newest.slug) } : sessionTrail(context);
}

/** A task's part of every session's trail. */
export async function taskTrail({ tx }: Context, task: Task): Promise<Trail> {
  const parts: TrailEntry[][] = [await tx.readTaskTrail(task)];
  for (const { slug, updated_at } of isOpen(task) ? await tx.listTrails() : []) {
    if (Date.parse(updated_at) < Date.parse(task.created_at ?? "")) break;
    parts.push(partForTask(await tx.readTrail(slug), task.id));
  }
  return { slug: task.slug, file: "trail", entries: mergeTrails(parts) };
}

/** What a brief gives back: the caller's own trail, and what other sessions did on the task that it works on. */
export async function trailForBrief(context: Context): Promise<Trail> {
  const own = await sessionTrail(context);
  const { task: bound, cleared } = context.session.state;
  const task = bound && !cleared ? await context.tx.findTask(bound).catch(() => undefined) : undefined;
  if (!task || !isOpen(task)) return own;
  const shared = await taskTrail(context, task);
  const others = shared.entries.filter(({ session }) => session !== context.caller.session);
  return others.length > 0 ? { ...shared, entries: mergeTrails([own.entries, others]) } : own;
}

/** Newest first. Trails are few and expire, so they are read through, and no index holds their words. */
export async function searchTrails({ tx, m }: Context, terms: readonly Term[]): Promise<SearchMatch[]> {
  const matches: SearchMatch[] = [];
  for (const { slug, updated_at } of await tx.listTrails()) {
    const text = searchedText(await tx.readTrail(slug));
    if (!holdsEveryTerm([text], terms)) continue;
    const found = bestSnippet({ title: "", todos: "", notes: { [TRAIL_FILE]: text } }, terms);
    matches.push({ slug, title: m.trail.title(localMinute(updated_at)), ...found });
  }
  return matches;
}
