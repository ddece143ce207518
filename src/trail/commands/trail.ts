import { confirm, isInteractive } from "../../cli/confirm.js";
import { type GlobalFlags, type Invocation, report } from "../../cli/invocation.js";
import { printable, table } from "../../cli/terminal.js";
import { skipUnusable } from "../../errors/unusable.js";
import { eraseSnapshots } from "../../git/snapshots/repository.js";
import { eraseRunFiles } from "../../run/logs.js";
import { joinLines } from "../../text/lines.js";
import { checkName } from "../../text/names.js";
import { localMinute } from "../../text/time.js";
import { eraseTrails } from "../erase.js";
import { chosenTrail, listTrails } from "../lookup.js";
import { expireSessions } from "../retention.js";
import { isTrailSlug, trailSlug } from "../rules/entry.js";
import { renderTrail } from "../rules/render.js";

const LISTED_TRAILS = 5;

export async function showTrail(invocation: Invocation): Promise<void> {
  const { workspace, flags, m, say, paint } = invocation;
  await workspace.within({}, expireSessions).catch(skipUnusable); // A read has to work on a read-only disk.
  const choice = flags.task ? { task: checkName("task", flags.task) } : { slug: namedSlug(flags) };
  const { slug, entries, trails } = await workspace.within({}, async (context) => ({
    ...(await chosenTrail(context, choice)),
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

/** `trail clear`. With no `--session` it erases all that was captured, which includes the snapshots. */
export async function clearTrail(invocation: Invocation, yes = false): Promise<void> {
  const { workspace, flags, say } = invocation;
  const slug = namedSlug(flags);
  const runtime = await workspace.runtime();
  const question = `${slug ? "" : `${say.trail.codeGoesToo}\n`}${say.trail.confirm(slug, runtime.store.location)}`;
  if (!yes && isInteractive(flags) && !(await confirm(question, false))) return;

  const erased = await eraseTrails(runtime, slug);
  if (!slug) eraseRunFiles(runtime);
  if (!slug && runtime.code) eraseSnapshots(runtime.code);
  const text = joinLines(say.trail.erased(erased.trails, erased.tasks), !slug && say.trail.codeGoesToo);
  report(invocation, { ok: true, text, ...erased });
}

/** `--session` takes the host's id for a session, or the slug of its trail. */
function namedSlug({ session }: GlobalFlags): string | undefined {
  return session === undefined || isTrailSlug(session) ? session : trailSlug(session);
}
