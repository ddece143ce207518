import type { Trail } from "../../brief/rules/trail-brief.js";
import { type GlobalFlags, type Invocation, report } from "../../cli/invocation.js";
import { printable, table } from "../../cli/terminal.js";
import { namedTask } from "../../task/binding.js";
import { joinLines } from "../../text/lines.js";
import { checkName } from "../../text/names.js";
import { localMinute } from "../../text/time.js";
import type { Context } from "../../workspace/context.js";
import { defaultTrail, listTrails, taskTrail, trailWithSlug } from "../lookup.js";
import { expireSessions } from "../retention.js";
import { isTrailSlug, trailSlug } from "../rules/entry.js";
import { renderTrail } from "../rules/render.js";

const LISTED_TRAILS = 5;

export async function showTrail(invocation: Invocation): Promise<void> {
  const { workspace, flags, m, say, paint } = invocation;
  await workspace.within({}, expireSessions).catch(() => undefined); // A read has to work on a read-only disk.
  const { slug, entries, trails } = await workspace.within({}, async (context) => ({
    ...(await chosenTrail(context, flags)),
    trails: await listTrails(context.tx),
  }));

  const text = renderTrail(entries, m) || say.trail.none;
  const others = trails.filter((trail) => trail.slug !== slug).slice(0, LISTED_TRAILS);
  const listed = table(others.map((trail) => [[trail.slug, paint.cyan], localMinute(trail.updated_at)]));
  report(invocation, { ok: true, text, slug: entries.length > 0 ? slug : undefined, entries, trails }, () =>
    joinLines(
      entries.length > 0 && paint.cyan(printable(slug)),
      printable(text),
      listed && `\n${paint.bold(say.trail.others)}\n${listed}`,
    ),
  );
}

export async function clearTrail(invocation: Invocation, { yes }: { yes?: boolean }): Promise<void> {
  await (await import("./erase.js")).clearTrail(invocation, namedSlug(invocation.flags), yes);
}

async function chosenTrail(context: Pick<Context, "tx" | "caller" | "session">, flags: GlobalFlags): Promise<Trail> {
  if (flags.task) return taskTrail(context, await namedTask(context, checkName("task", flags.task)));
  const slug = namedSlug(flags);
  return slug ? { slug, entries: await trailWithSlug(context.tx, slug) } : defaultTrail(context);
}

/** `--session` takes the host's id for a session, or the slug of its trail. */
function namedSlug({ session }: GlobalFlags): string | undefined {
  return session === undefined || isTrailSlug(session) ? session : trailSlug(session);
}
