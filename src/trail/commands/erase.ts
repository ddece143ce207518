import { confirm, isInteractive } from "../../cli/confirm.js";
import { type Invocation, report } from "../../cli/invocation.js";
import { eraseSnapshots } from "../../git/snapshots/repository.js";
import { eraseRunFiles } from "../../run/logs.js";
import { joinLines } from "../../text/lines.js";
import { eraseTrails } from "../erase.js";

/** `trail clear`. With no `slug` it erases all that was captured, which includes the snapshots. */
export async function clearTrail(invocation: Invocation, slug: string | undefined, yes = false): Promise<void> {
  const { workspace, flags, say } = invocation;
  const runtime = await workspace.runtime();
  const question = `${slug ? "" : `${say.trail.codeGoesToo}\n`}${say.trail.confirm(slug, runtime.store.location)}`;
  if (!yes && isInteractive(flags) && !(await confirm(question, false))) return;

  const erased = await eraseTrails(runtime, slug);
  if (!slug) eraseRunFiles(runtime);
  if (!slug && runtime.code) eraseSnapshots(runtime.code);
  const text = joinLines(say.trail.erased(erased.trails, erased.tasks), !slug && say.trail.codeGoesToo);
  report(invocation, { ok: true, text, ...erased }, () => text);
}
