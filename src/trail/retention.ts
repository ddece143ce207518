import { toJsonLines } from "../schema/json-lines.js";
import { Session } from "../session/session.js";
import type { Task } from "../task/rules/task.js";
import type { Context } from "../workspace/context.js";
import { taskTrail } from "./lookup.js";
import { TRAIL_FILE, TRAIL_LIFETIME_DAYS, trailSlug } from "./rules/entry.js";
import { MAX_TRAIL_BYTES, trimTrail } from "./rules/trim.js";

const LIFETIME_MS = TRAIL_LIFETIME_DAYS * 24 * 60 * 60 * 1000;

/** Copies a task's part of the trail into its folder, with which it is about to be archived. */
export async function saveTaskTrail(context: Context, task: Task): Promise<void> {
  const entries = trimTrail((await taskTrail(context, task)).entries, 2 * MAX_TRAIL_BYTES);
  if (entries.length > 0) await context.tx.writeFile(task, TRAIL_FILE, toJsonLines(entries));
}

/** Deletes the trails that have been idle for too long, except the caller's and those that an open task still needs. */
export async function expireTrails(context: Context): Promise<void> {
  const { tx, now } = context;
  const own = context.caller.session && trailSlug(context.caller.session);
  const idle = (await tx.listTrails()).filter(
    ({ slug, updated_at }) => slug !== own && Date.parse(now) - Date.parse(updated_at) > LIFETIME_MS,
  );
  const open = idle.length > 0 ? await tx.openTasks() : [];
  // A task that cannot be read may be the one that a trail names.
  const mayBeOpen = (id: string): boolean => open.some((task) => "error" in task || task.id === id);
  for (const { slug } of idle) {
    const entries = await tx.readTrail(slug);
    if (entries.some(({ task }) => task && mayBeOpen(task))) continue;
    await tx.replaceTrail(slug, []);
    if (entries[0]) await forgetQuotes(context, entries[0].session);
    // The activity log has previews of the same session.
    const activity = await tx.readLog("activity");
    const kept = activity.filter(({ session = "" }) => trailSlug(session) !== slug);
    if (kept.length < activity.length) await tx.replaceLog("activity", kept);
  }
}

/** A session remembers the briefs that were added to its requests, and those may quote its trail. */
async function forgetQuotes({ tx, caller, session: own }: Context, id: string): Promise<void> {
  const session = id === caller.session ? own : await Session.load(tx, id);
  if (!session.state.sentRequests && !session.state.pendingPlan) return;
  session.apply({ type: "trail_erased" });
  await session.save(tx, id);
}
