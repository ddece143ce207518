import { trailSlug } from "../rules/entry.js";
import { eraseSnapshots } from "../../git/snapshots/repository.js";
import { eraseAgentDetails } from "../../agent-states/follow.js";
import { eraseRunLogs } from "../../run/logs.js";
import { eraseTrails } from "../erase.js";
import { confirm, isInteractive } from "../../cli/confirm.js";
import { type Invocation, report } from "../../cli/invocation.js";

const SNAPSHOTS_GO_TOO = {
  en: "The snapshots of the code and the logs of runs go too, which ends diff and rewind for the past.",
  zh: "代码快照和运行日志也会一并删除，之前的步骤将无法再 diff 或 rewind。",
};

/** `trail clear`. With no `slug` it erases all that was captured, which includes the snapshots. */
export async function clearTrail(invocation: Invocation, slug: string | undefined, yes = false): Promise<void> {
  const { workspace, flags, say, language } = invocation;
  const runtime = await workspace.runtime();
  const question = `${slug ? "" : `${SNAPSHOTS_GO_TOO[language]}\n`}${say.trail.confirm(slug, runtime.store.location)}`;
  if (!yes && isInteractive(flags) && !(await confirm(question, false))) return;

  const erased = await eraseTrails(runtime, slug);
  await workspace.within({}, (context) =>
    eraseAgentDetails(context, (session) => !slug || trailSlug(session) === slug),
  );
  if (!slug) eraseRunLogs(runtime);
  if (!slug && runtime.code) eraseSnapshots(runtime.code);
  report(invocation, { ok: true, text: say.trail.erased(erased.trails, erased.tasks), ...erased }, ({ text }) => text);
}
